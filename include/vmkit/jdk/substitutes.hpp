#pragma once

#include <span>
#include <string_view>

#include <vmkit/runtime/library.hpp>

namespace vmkit::jdk {

/// A method of a boot class that the VM implements itself. It wins over bytecode, and over what JNI registers.
struct substitution {
    std::string_view class_name;
    std::string_view name;
    /// Empty matches every overload.
    std::string_view descriptor;
    builtin function = nullptr;
    intrinsic instructions = nullptr;
};

// One table for each subject.

/// The natives of Object, and those of System, Class, Thread, Reflection and Array that are too hot for JNI.
std::span<const substitution> object_builtins();
/// Unsafe, less what `intrinsics` has, and ScopedMemoryAccess.
std::span<const substitution> unsafe_builtins();
std::span<const substitution> method_handle_builtins();
/// Perf, and the natives of the incubating vector and foreign APIs.
std::span<const substitution> service_builtins();
/// Hot loops of the library: searching, comparing and coding of strings and arrays.
std::span<const substitution> library_builtins();
/// Methods that are a few instructions, which compilers inline: Unsafe's accesses, getClass, currentThread, sqrt.
std::span<const substitution> intrinsics();

}  // namespace vmkit::jdk
