#pragma once

#include <atomic>

#include <vmkit/embed/conversions/kotlin_numbers.hpp>
#include <vmkit/embed/fields.hpp>
#include <vmkit/embed/lookup/members.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::embed::detail {

VMKIT_DECL field_access::field_access(const root& mirror, member_kind kind, std::string_view name,
                                      std::string_view descriptor)
    : mirror_{mirror} {
    const entry inside{mirror.vm()};
    field_ = &look_up_field(jdk::class_of_mirror(inside, mirror.get()), kind, name, descriptor);
}

VMKIT_DECL object* field_access::holder(thread& self, const root& receiver) const {
    java_class& declaring = *field_->holder;
    if (field_->is_static()) {
        if (!declaring.is_initialized()) initialize_class(self, declaring);
        return declaring.mirror();
    }
    object* const instance = receiver.get();
    if (!is_instance(instance, declaring))
        refuse_assignment(instance, declaring, "The holder of " + full_name_of(*field_));
    return instance;
}

VMKIT_DECL value field_access::read(thread& self, const root& receiver) const {
    const rooted loaded{self, mirror_.get()};
    return load_value(self, holder(self, receiver), field_->offset, field_->type);
}

VMKIT_DECL destination field_access::type_for_writing(thread& self) const {
    if (field_->is_final()) throw access_error{formatted("The field {} is final", full_name_of(*field_))};
    return {&class_for_descriptor(self, *field_->holder, field_->descriptor()), field_->holder};
}

VMKIT_DECL void field_access::write(thread& self, const root& receiver, const held_value& stored) const {
    if (field_->type == basic_type::reference) {
        java_class& wanted = *type_for_writing(self).type;
        const object* const given = stored.get().reference();
        if (!is_assignable(self, given, wanted))
            refuse_assignment(given, wanted, "The value of " + full_name_of(*field_));
        guard_kotlin_field(*field_, wanted, given);
    }
    object* const target = holder(self, receiver);
    store_value(self, target, field_->offset, field_->type, stored.get());
    if (field_->is_volatile()) std::atomic_thread_fence(std::memory_order_seq_cst);
}

}  // namespace vmkit::embed::detail
