#pragma once

#include <span>
#include <string_view>

#include <vmkit/runtime/ports/library.hpp>

namespace vmkit::jdk {

/// A method of a boot class that the VM implements itself. It wins over bytecode, and over what JNI registers.
struct substitution {
    std::string_view class_name;
    std::string_view name;
    /// Empty matches every overload.
    std::string_view descriptor;
    builtin function = nullptr;
    intrinsic instructions = nullptr;
    /// What optimised code calls in its place. A row may have this alone.
    const leaf_function* leaf = nullptr;
};

// One table for each subject.

/// The natives of Object, and those of Reflection and Array that are too hot for JNI.
std::span<const substitution> object_builtins();
/// Unsafe, less what `intrinsics` has, and ScopedMemoryAccess.
std::span<const substitution> unsafe_builtins();
std::span<const substitution> method_handle_builtins();
/// Reference.get, if the collector has a barrier of its own for weak references.
std::span<const substitution> reference_builtins(const runtime& vm);
/// Perf, and the natives of the incubating vector and foreign APIs.
std::span<const substitution> service_builtins();
/// Methods that are a few instructions, which compilers inline: Unsafe's accesses, getClass, currentThread, sqrt.
std::span<const substitution> intrinsics();

// The tables of jdk/leaves.

/// Searching, comparing, hashing and coding of strings.
std::span<const substitution> text_primitives(bool uses_avx2);
std::span<const substitution> array_primitives(bool uses_avx2);
std::span<const substitution> checksum_primitives(bool uses_pclmul);
std::span<const substitution> digest_primitives(bool uses_sha);
/// Identity, questions about classes, atomic references and clocks.
std::span<const substitution> object_primitives();
/// Math and BigInteger.
std::span<const substitution> number_primitives();

/// The row of any of these tables for a method of a boot class, or null.
const substitution* find_substitution(const runtime& vm, const method& target);

}  // namespace vmkit::jdk
