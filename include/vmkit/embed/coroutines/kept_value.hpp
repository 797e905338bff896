#pragma once

#include <vmkit/embed/converter.hpp>
#include <vmkit/embed/core/root.hpp>

namespace vmkit::embed::detail {

/// A Java value of any type that can outlive an `entry`, and change threads.
class kept_value {
public:
    kept_value() = default;
    /// The thread is running. Never collects.
    kept_value(thread& self, value given, basic_type type)
        : object_{self, type == basic_type::reference ? given.reference() : nullptr}, primitive_{given}, type_{type} {}
    explicit kept_value(root held) : object_{std::move(held)}, type_{basic_type::reference} {}

    basic_type type() const { return type_; }
    value get(const thread&) const { return type_ == basic_type::reference ? value{object_.get()} : primitive_; }

private:
    root object_;
    value primitive_{};
    basic_type type_ = basic_type::void_;
};

}  // namespace vmkit::embed::detail
