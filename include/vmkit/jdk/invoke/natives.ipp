#pragma once

#include <atomic>

#include <vmkit/jdk/boxing.hpp>
#include <vmkit/jdk/intrinsics/bodies/adapter.hpp>
#include <vmkit/jdk/invoke/member_name.hpp>
#include <vmkit/jdk/invoke/polymorphic.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/reflection/reflection.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/ports/speculation.hpp>

// The natives of java.lang.invoke.MethodHandleNatives.
namespace vmkit::jdk {

namespace invoke_natives {

/// `reflected` is a Field, a Method or a Constructor.
inline void init_from_reflection(thread& self, object* member_name, object* reflected) {
    const rooted described{self, require_non_null(self, member_name)};
    if (class_of(require_non_null(self, reflected)).name() == "java/lang/reflect/Field") {
        describe_field(self, described, field_of_reflected(self, reflected), false);
        return;
    }
    method& called = method_of_reflected(self, reflected);
    java_class& holder = *called.holder;
    if (polymorphic_method(holder, called.name()) == &called) return;

    link_class(self, holder);
    const bool is_direct = called.is_static() || called.is_private() || called.is_constructor();
    const call_target target = is_direct ? call_target{.resolved = &called} : virtual_target(self, holder, called);
    describe_call(self, described, holder, target);
}

inline const member& resolved_member(thread& self, object* member_name) {
    const member* resolved = member_of_member_name(self, require_non_null(self, member_name));
    if (resolved == nullptr) throw_new(self, "java/lang/InternalError", "MemberName is not resolved");
    return *resolved;
}

/// Fills in a missing name or type. Java turns the descriptor into a type.
inline void expand(thread& self, object* member_name) {
    const member& resolved = resolved_member(self, member_name);
    const known_fields& known = fields_of(self);
    const rooted expanded{self, member_name};
    if (load_reference(self, expanded, known.member_name_name) == nullptr) {
        object* name = intern(self, resolved.name());
        store_reference(self, expanded, known.member_name_name, name);
    }
    if (load_reference(self, expanded, known.member_name_type) == nullptr) {
        object* descriptor = new_string(self, resolved.descriptor());
        store_reference(self, expanded, known.member_name_type, descriptor);
    }
}

inline const field& resolved_field(thread& self, object* member_name, bool is_static) {
    const member& resolved = resolved_member(self, member_name);
    if (!flags_of_member_name(self, member_name).has(member_flags::is_field) || resolved.is_static() != is_static) {
        throw_new(self, "java/lang/InternalError", is_static ? "static field required" : "non-static field required");
    }
    return static_cast<const field&>(resolved);
}

template <bool IsStatic>
std::int64_t field_offset(thread& self, object* member_name) {
    return resolved_field(self, member_name, IsStatic).offset;
}

inline object* static_base(thread& self, object* member_name) {
    return resolved_field(self, member_name, true).holder->mirror();
}

/// For the library's assertions: a field's offset and class, or a method's dispatch index and the MemberName.
inline object* member_info(thread& self, object* member_name) {
    const member& resolved = resolved_member(self, member_name);
    const member_flags flags = flags_of_member_name(self, member_name);
    const bool is_field = flags.has(member_flags::is_field);
    std::int64_t index = method::not_virtual;
    if (is_field) {
        index = static_cast<const field&>(resolved).offset;
    } else if (flags.kind() == classfile::reference_kind::invoke_virtual ||
               flags.kind() == classfile::reference_kind::invoke_interface) {
        index = resolved.index;
    }

    const rooted target{self, is_field ? resolved.holder->mirror() : member_name};
    const rooted boxed_index{self, box(self, basic_type::long_, index)};
    object* info = allocate_array(self, *self.vm.core.object_array_class, 2);
    store_element(self, info, 0, boxed_index);
    store_element(self, info, 1, target);
    return info;
}

/// For the library's assertions, which compare its constants with those that the VM lists. We list none.
inline std::int32_t named_constant(thread&) { return 0; }

inline void set_call_site_target(thread& self, object* site, object* target) {
    const java_class* call_site = &class_of(require_non_null(self, site));
    while (call_site->super != self.vm.core.object_class)
        call_site = call_site->super;  // Past a subclass's own fields.
    const std::uint32_t offset = field_named(*call_site, "target").offset;
    if (speculation* const code = self.vm.code->speculating) {
        code->retarget(self, site, offset, target);
    } else {
        store_reference(self, site, offset, target);
    }
    std::atomic_thread_fence(std::memory_order_seq_cst);
}

inline void refuse_reflective_invoke(thread& self) {
    throw_new(self, "java/lang/UnsupportedOperationException", "MethodHandle.invoke cannot be invoked reflectively");
}

inline void refuse_reflective_invoke_exact(thread& self) {
    throw_new(self, "java/lang/UnsupportedOperationException",
              "MethodHandle.invokeExact cannot be invoked reflectively");
}

inline void refuse_member_search(thread& self) {
    throw_new(self, "java/lang/InternalError", "vmkit has no MethodHandleNatives.getMembers");
}

inline void refuse_lazy_arguments(thread& self) {
    throw_new(self, "java/lang/InternalError", "vmkit passes bootstrap arguments whole: there are none to copy out");
}

}  // namespace invoke_natives

VMKIT_DECL std::span<const substitution> method_handle_builtins() {
    using namespace invoke_natives;
    constexpr std::string_view natives = "java/lang/invoke/MethodHandleNatives";
    constexpr std::string_view handle = "java/lang/invoke/MethodHandle";
    static constexpr substitution table[] = {
        {natives, "registerNatives", "", nothing_to_do},
        {natives, "init", "", as_builtin<init_from_reflection>},
        {natives, "expand", "", as_builtin<expand>},
        {natives, "resolve", "", as_builtin<resolve_member_name>},
        {natives, "objectFieldOffset", "", as_builtin<field_offset<false>>},
        {natives, "staticFieldOffset", "", as_builtin<field_offset<true>>},
        {natives, "staticFieldBase", "", as_builtin<static_base>},
        {natives, "getMemberVMInfo", "", as_builtin<member_info>},
        {natives, "getNamedCon", "", as_builtin<named_constant>},
        {natives, "setCallSiteTargetNormal", "", as_builtin<set_call_site_target>},
        {natives, "setCallSiteTargetVolatile", "", as_builtin<set_call_site_target>},
        {natives, "clearCallSiteContext", "", nothing_to_do},
        {natives, "getMembers", "", as_builtin<refuse_member_search>},
        {natives, "copyOutBootstrapArguments", "", as_builtin<refuse_lazy_arguments>},
        // Bytecode never reaches these two bodies: its calls are linked by Java.
        {handle, "invoke", "", as_builtin<refuse_reflective_invoke>},
        {handle, "invokeExact", "", as_builtin<refuse_reflective_invoke_exact>},
    };
    return table;
}

}  // namespace vmkit::jdk
