#pragma once

#include <string_view>

#include <vmkit/runtime/fwd.hpp>

/// What `vm.compile` and `vm.revert` do.
namespace vmkit::jdk {

/// A method as a user names it, in UTF-8. The system class loader finds the class, which itself declares the method.
struct method_name {
    /// With dots or slashes.
    std::string_view class_name;
    std::string_view name;
    /// Such as "(I)V". It is needed only among overloads.
    std::string_view descriptor{};
};

// Any thread may call these. They throw std::invalid_argument unless the name stands for one method that has a body,
// and std::runtime_error if the VM has been shut down or is out of memory.

bool compile_method(runtime& vm, const method_name& named);
bool revert_method(runtime& vm, const method_name& named);

}  // namespace vmkit::jdk
