#pragma once

#include <utility>

#include <vmkit/embed/binding/bound_callable.hpp>
#include <vmkit/embed/binding/interfaces.hpp>
#include <vmkit/embed/converter.hpp>

namespace vmkit::embed {

/// A lambda crosses as an instance of the functional interface that Java expects.
template <bindable Function>
struct converter<Function> {
    static constexpr auto descriptor = descriptor_for<"java.lang.Object">;

    static value to_java(thread& self, Function given, const destination& where) {
        if (where.type == nullptr) throw conversion_error{"No interface is named for this function: use implement"};
        return implement_interface(self, *where.type, make_bound(std::move(given)));
    }
};

}  // namespace vmkit::embed
