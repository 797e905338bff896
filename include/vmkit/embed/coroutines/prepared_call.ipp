#pragma once

#include <vmkit/embed/calls/chosen_call.hpp>
#include <vmkit/embed/conversions/kotlin_numbers.hpp>
#include <vmkit/embed/coroutines/prepared_call.hpp>
#include <vmkit/jdk/stack/method_marks.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::embed::detail {

VMKIT_DECL prepared_call::prepared_call(thread& self, const call_subject& subject, const named_call& asked,
                                        std::span<loose_argument> arguments)
    : subject_{subject.held} {
    const held_value receiver{self, subject_.get(), basic_type::reference};
    perform_chosen(self, asked, receiver, arguments, [&](const callee& chosen, std::span<const held_value* const> all) {
        if (chosen.guards_numbers) guard_kotlin_arguments(self, chosen, all);
        called_ = chosen;
        for (const held_value* const each : all) arguments_.emplace_back(self, each->get(), each->type());
        return value{};
    });
}

VMKIT_DECL kept_value prepared_call::run(thread& self) const {
    const rooted loaded{self, subject_.get()};
    std::vector<const held_value*> held;
    return {self, hold_and_invoke(self, held), result_type()};
}

/// It recurses since a held_value must be a local variable.
VMKIT_DECL value prepared_call::hold_and_invoke(thread& self, std::vector<const held_value*>& held) const {
    if (held.size() == arguments_.size()) return invoke(self, *called_, held);
    const kept_value& next = arguments_[held.size()];
    const held_value argument{self, next.get(self), next.type()};
    held.push_back(&argument);
    return hold_and_invoke(self, held);
}

VMKIT_DECL bool prepared_call::needs_caller() const {
    subject_.get();  // Throws if the class may be gone.
    return jdk::has_mark(called_->resolved(), jdk::method_mark::caller_sensitive);
}

VMKIT_DECL method& prepared_call::select(thread& self) const {
    const rooted subject{self, subject_.get()};
    if (called_->kind == member_kind::instance_member) return select_method(self, class_of(subject), called_->target);
    initialize_class(self, *called_->resolved().holder);
    return called_->resolved();
}

VMKIT_DECL std::vector<value> prepared_call::arguments(const thread& self) const {
    std::vector<value> plain;
    for (const kept_value& each : arguments_) plain.push_back(each.get(self));
    return plain;
}

}  // namespace vmkit::embed::detail
