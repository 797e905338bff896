#pragma once

#include <vmkit/embed/converter.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::embed {

/// A local variable for a Java value of any type. An object in it stays current across collections.
class held_value {
public:
    held_value(thread& self, value initial, basic_type type) : object_{self} { set(initial, type); }

    basic_type type() const { return type_; }
    value get() const { return type_ == basic_type::reference ? object_ : primitive_; }

    void set(value given, basic_type type) {
        type_ = type;
        primitive_ = given;
        object_ = type == basic_type::reference ? given.reference() : nullptr;
    }

private:
    rooted object_;
    value primitive_;
    basic_type type_{};
};

/// After a call: lets a view that was passed show what Java wrote into its array. Never collects.
template <class T>
void update_view(thread& self, const T& passed, const held_value& array) {
    if constexpr (requires { converter<T>::update_view(self, passed, array.get()); }) {
        converter<T>::update_view(self, passed, array.get());
    }
}

}  // namespace vmkit::embed
