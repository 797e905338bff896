#pragma once

#include <algorithm>
#include <array>

#include <vmkit/embed/dynamic/member_ref.hpp>
#include <vmkit/embed/lookup/members.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::embed {

VMKIT_DECL member_ref::member_ref(thread& self, const type_ref& owner, const vmkit::member& declared,
                                  std::unique_ptr<const callee> called) {
    const auto type_for = [&](std::string_view descriptor) {
        return type_ref{self, class_for_descriptor(self, *declared.holder, descriptor)};
    };
    std::vector<type_ref> taken;
    std::string_view given = declared.descriptor();
    if (called != nullptr) {
        for (const std::string_view each : classfile::parameters{given}) taken.push_back(type_for(each));
        given = classfile::return_descriptor(given);
    }
    const type_ref made = declared.name() == "<init>" ? owner : type_for(given);
    facts_ = std::make_shared<const facts>(facts{owner, &declared, std::move(taken), made, std::move(called)});
}

VMKIT_DECL std::vector<member_ref> member_ref::methods(const type_ref& owner, std::string_view name) {
    return enter(owner.vm(), [&](thread& self) {
        std::vector<member_ref> found;
        for (method* const each : methods_of(owner.get(self), modified_utf8::from_utf8(name))) {
            if (each->is_constructor() && owner.is_abstract()) continue;
            found.push_back({self, owner, *each, std::make_unique<const callee>(self, owner.get(self), *each)});
        }
        return found;
    });
}

VMKIT_DECL std::vector<member_ref> member_ref::fields(const type_ref& owner, std::string_view name) {
    return enter(owner.vm(), [&](thread& self) {
        std::vector<member_ref> found;
        for (const java_class* const holder : supertypes_of(owner.get(self))) {
            const field* const declared = holder->declared_field(modified_utf8::from_utf8(name));
            if (declared != nullptr) found.push_back({self, owner, *declared, nullptr});
        }
        return found;
    });
}

VMKIT_DECL dynamic_value member_ref::invoke(std::span<const dynamic_value> arguments) const {
    const std::size_t expected = parameters().size() + (has_receiver() ? 1 : 0);
    if (arguments.size() != expected) {
        throw conversion_error{formatted("{} takes {} values, but is given {}", full_name_of(*facts_->declared),
                                         expected, arguments.size())};
    }
    return enter(owner().vm(), [&](thread& self) {
        std::array<const held_value*, 256> held;
        return is_field() ? read(self, arguments) : call_with(self, arguments, held.data(), 0);
    });
}

/// Boxing one argument may move the others, so each is held in a frame of its own until the call.
VMKIT_DECL dynamic_value member_ref::call_with(thread& self, std::span<const dynamic_value> rest,
                                               const held_value** held, std::size_t count) const {
    const callee& called = *facts_->called;
    if (rest.empty()) return {self, embed::invoke(self, called, {held, count}), called.result_type()};
    java_class& wanted = *called.parameters[count];
    const held_value next{self, rest.front().get_as(self, wanted, "An argument"), wanted.type};
    held[count] = &next;
    return call_with(self, rest.subspan(1), held, count + 1);
}

VMKIT_DECL dynamic_value member_ref::read(thread& self, std::span<const dynamic_value> receiver) const {
    const auto& declared = static_cast<const field&>(*facts_->declared);
    java_class& declaring = *declared.holder;
    if (is_static() && !declaring.is_initialized()) initialize_class(self, declaring);
    const object* const holder =
        is_static() ? declaring.mirror() : converter<dynamic_value>::to_java(self, receiver.front(), {}).reference();
    if (!is_static() && !is_instance(holder, declaring)) refuse_assignment(holder, declaring, "The receiver");
    return {self, load_value(self, holder, declared.offset, declared.type), declared.type};
}

}  // namespace vmkit::embed
