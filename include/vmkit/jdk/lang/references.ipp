#pragma once

#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/intrinsics/bodies/adapter.hpp>
#include <vmkit/jdk/lang/string_table.hpp>
#include <vmkit/jdk/lang/throwables.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/world.hpp>

// Where the class library meets the collector: its roots, and java.lang.ref.
namespace vmkit::jdk {

VMKIT_DECL void library17::visit_roots(root_visitor visit) { throwables->visit_roots(visit); }

VMKIT_DECL void library17::sweep_weak_roots(root_scope scope, address_range young, survivor_lookup survivor) {
    strings->sweep(scope, young, survivor);
}

VMKIT_DECL class_owner* library17::owner_held_by(const object* holder) const {
    if (shape_of(holder).kind == shape_kind::mirror) {
        const java_class* const type = holder->at<low_ptr<java_class>>(fields.class_record);
        return type != nullptr ? type->owner.get() : nullptr;
    }
    const loader* const record = holder->at<low_ptr<loader>>(fields.loader_record);
    return record != nullptr ? &record->owner() : nullptr;
}

VMKIT_DECL reference_fields library17::reference_layout() const {
    return {.referent = fields.reference_referent,
            .next = fields.reference_next,
            .discovered = fields.reference_discovered,
            .soft_timestamp = fields.soft_reference_timestamp};
}

VMKIT_DECL void library17::set_soft_reference_clock(std::int64_t milliseconds) {
    const field* const clock = life->soft_reference_clock;
    if (clock != nullptr) clock->holder->mirror()->at<std::int64_t>(clock->offset) = milliseconds;
}

VMKIT_DECL void library17::register_finalizer(thread& self, object* instance) {
    call_static(self, "java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", {instance});
}

namespace reference_natives {

inline object* referent_of(thread& self, object* reference) {
    return load_reference(self, reference, fields_of(self).reference_referent);
}

}  // namespace reference_natives

/// The bytecode of `get` would read the referent as it reads any field, with the strong barrier.
VMKIT_DECL std::span<const substitution> reference_builtins(const runtime& vm) {
    static constexpr substitution table[] = {
        {"java/lang/ref/Reference", "get", "", as_builtin<reference_natives::referent_of>},
    };
    return vm.heap->barriers_on_loads() == load_barriers::own_for_weak ? table : std::span<const substitution>{};
}

VMKIT_JVM_ENTRY jobject JVM_GetAndClearReferencePendingList(JNIEnv* env) {
    return enter_vm<jobject>(env, [](thread& self) { return world_of(self.vm).take_pending_references(); });
}

VMKIT_JVM_ENTRY jboolean JVM_HasReferencePendingList(JNIEnv* env) {
    return enter_vm<jboolean>(env, [](thread& self) { return world_of(self.vm).has_pending_references(); });
}

VMKIT_JVM_ENTRY void JVM_WaitForReferencePendingList(JNIEnv* env) {
    enter_vm<void>(env, [](thread& self) { world_of(self.vm).await_pending_references(self); });
}

VMKIT_JVM_ENTRY jboolean JVM_ReferenceRefersTo(JNIEnv* env, jobject reference, jobject candidate) {
    return enter_vm<jboolean>(env, [&](thread& self) {
        return self.heap.peek_reference(target_of(reference), fields_of(self).reference_referent) ==
               target_of(candidate);
    });
}

VMKIT_JVM_ENTRY jboolean JVM_PhantomReferenceRefersTo(JNIEnv* env, jobject reference, jobject candidate) {
    return JVM_ReferenceRefersTo(env, reference, candidate);
}

VMKIT_JVM_ENTRY void JVM_ReferenceClear(JNIEnv* env, jobject reference) {
    enter_vm<void>(env, [&](thread& self) {
        store_reference(self, target_of(reference), fields_of(self).reference_referent, nullptr);
    });
}

}  // namespace vmkit::jdk
