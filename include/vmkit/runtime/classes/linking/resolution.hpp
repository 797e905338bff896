#pragma once

#include <cstdint>
#include <string_view>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

// JVMS 5.4.3: symbolic references in the pool of `from`. Results are cached, and so are linkage errors.
// Nothing here initialises the class that it finds.

enum class invoke_kind : std::uint8_t { static_call, special_call, virtual_call, interface_call };

java_class& resolve_class(thread& self, java_class& from, std::uint16_t index);

/// Also makes the checks of the four field instructions in `user`: static or not, and who may store to a final field.
field& resolve_field(thread& self, method& user, std::uint16_t index, bool is_static, bool is_store);

/// Also makes the linking checks of the invoke instruction, and invokespecial's selection.
/// For invokeBasic and the linkTo methods the result is a direct call of `linker_method`.
call_target resolve_call(thread& self, java_class& from, std::uint16_t index, invoke_kind kind);

/// Any loadable constant (JVMS 4.4). A dynamic constant of primitive type is unboxed.
value resolve_constant(thread& self, java_class& from, std::uint16_t index);
/// Where a loadable constant of reference type stays for the life of `from`.
root_cell& resolve_reference_constant(thread& self, java_class& from, std::uint16_t index);

// The same rules by name, for reflection, JNI and method handles.

/// Who asks. A null class skips access checks and loader constraints.
struct accessor {
    java_class* from = nullptr;
    bool checks_access = true;
    bool checks_loader_constraints = true;
};

/// Links `named`. Throws NoSuchMethodError, IncompatibleClassChangeError, IllegalAccessError or LinkageError.
call_target resolve_call(thread& self, const accessor& asking, java_class& named, std::string_view name,
                         std::string_view descriptor, invoke_kind kind);
field& resolve_field(thread& self, const accessor& asking, java_class& named, std::string_view name,
                     std::string_view descriptor);

/// JVMS 5.4.3.2 to 5.4.3.4, the search alone. Null if there is none. Never collects.
field* find_field(const java_class& named, std::string_view name, std::string_view descriptor);
method* find_method(const java_class& named, std::string_view name, std::string_view descriptor);
/// As `find_field`, past the fields that `named` declares.
field* find_inherited_field(const java_class& named, std::string_view name, std::string_view descriptor);

/// How a virtual or interface call of `resolved`, named through `named`, is dispatched.
call_target virtual_target(thread& self, java_class& named, method& resolved);

/// JVMS 5.4.6. Throws IncompatibleClassChangeError, AbstractMethodError or IllegalAccessError.
/// A selector's answer is in the receiver's cache afterwards. Collects only if it throws.
method& select_method(thread& self, java_class& receiver, const call_target& target);

/// As `is_subtype_of`, and leaves the answer in the cache of `type` if that is where the tiers look.
bool cache_subtype_check(thread& self, java_class& type, java_class& other);

/// The method, with `is_linker` set, for MethodHandle's invokeBasic or a linkTo method at an erased `descriptor`.
method& linker_method(thread& self, std::string_view name, std::string_view descriptor);

}  // namespace vmkit
