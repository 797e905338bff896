#pragma once

#include <string_view>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/classes/method.hpp>

namespace vmkit::jdk {

/// Some methods of the library. An empty part matches all.
struct library_methods {
    std::string_view class_prefix;
    std::string_view name{};
    std::string_view descriptor_prefix{};

    bool matches(const method& asked) const {
        return (name.empty() || asked.name() == name) && asked.holder->name().starts_with(class_prefix) &&
               asked.descriptor().starts_with(descriptor_prefix);
    }
};

}  // namespace vmkit::jdk
