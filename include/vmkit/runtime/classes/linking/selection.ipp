#pragma once

#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/classes/linking/linking_state.hpp>
#include <vmkit/runtime/classes/linking/method_search.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>

// JVMS 5.4.6: which method a receiver runs.
namespace vmkit {

namespace classes {

[[noreturn]] inline void throw_not_implemented(thread& self, const java_class& receiver, const method& resolved,
                                               const method* selected) {
    std::string message = formatted(
        "Receiver class {} does not define or inherit an implementation of the resolved method '{}{}' of {} {}.",
        receiver.external_name(), resolved.is_abstract() ? "abstract " : "",
        spell_method("", resolved.name(), resolved.descriptor()), kind_of(*resolved.holder),
        resolved.holder->external_name());
    if (selected != nullptr && selected != &resolved) {
        message += formatted(" Selected method is 'abstract {}.", quote_method(*selected).substr(1));
    }
    throw_new(self, abstract_method_error, message);
}

inline method& select_by_search(thread& self, const java_class& receiver, const interface_selector& selector) {
    const java_class& named = *selector.named_class;
    method& resolved = *selector.resolved;
    if (!receiver.is_subtype_of(named)) {
        if (selector.is_special) {
            fail(self, illegal_access_error, "Receiver class {} must be the current class or a subtype of interface {}",
                 receiver.external_name(), named.external_name());
        }
        fail(self, class_change_error, "Class {} does not implement the requested interface {}",
             receiver.external_name(), named.external_name());
    }
    if (resolved.is_private() || selector.is_special) return resolved;

    const method_key key = method_key::of(resolved);
    method* selected = find_overrider(receiver, key);
    if (selected == nullptr && named.is_interface()) {
        // Here HotSpot reports conflicting defaults as a missing method, which is a kind of the error that JVMS names.
        selected = choose_among_interfaces(receiver, key).unless_in_conflict();
    } else if (selected == nullptr) {
        selected = select_among_interfaces(self, receiver, key);
    }
    if (selected != nullptr && named.is_interface() && !selected->is_public()) {
        throw_new(self, illegal_access_error, quote_method(receiver, key.name, key.descriptor));
    }
    if (selected == nullptr || selected->is_abstract()) throw_not_implemented(self, receiver, resolved, selected);
    return *selected;
}

VMKIT_DECL method* select_among_interfaces(thread& self, const java_class& type, const method_key& key) {
    const interface_choice choice = choose_among_interfaces(type, key);
    if (choice.conflicting.empty()) return choice.chosen;
    std::string message = "Conflicting default methods:";
    for (const method* each : choice.conflicting) message += formatted(" {}.{}", each->holder->name(), each->name());
    throw_new(self, class_change_error, message);
}

VMKIT_DECL interface_selector& selector_for(thread& self, java_class& named, method& resolved, bool is_special) {
    type_cache& selectors = named.linkage->selectors;
    const std::uint32_t key = low_ptr{&resolved}.bits() + (is_special ? 1 : 0);
    if (const auto known = selectors.find(key); known.key != 0) return *pointer_at<interface_selector>(known.answer);

    const std::lock_guard lock{linking_of(self).cache_mutex};
    if (selectors.find(key).key == 0) {
        metadata_arena& arena = named.owner->arena();
        selectors.insert(arena, {key, low_ptr{&arena.make<interface_selector>(&named, &resolved, is_special)}.bits()});
    }
    return *pointer_at<interface_selector>(selectors.find(key).answer);
}

}  // namespace classes

VMKIT_DECL call_target virtual_target(thread& self, java_class& named, method& resolved) {
    using enum call_target::dispatch;
    if (!classes::is_overridable_kind(resolved) || resolved.is_final() || resolved.holder->is_final()) {
        return {direct, &resolved};
    }
    if (!resolved.holder->is_interface()) return {by_vtable, &resolved};
    return {by_selector, &resolved, &classes::selector_for(self, named, resolved)};
}

VMKIT_DECL method& select_method(thread& self, java_class& receiver, const call_target& target) {
    if (target.how != call_target::dispatch::by_selector) {
        method& resolved = *target.resolved;
        method& selected =
            target.how == call_target::dispatch::direct ? resolved : *receiver.vtable()[resolved.vtable_index];
        if (selected.is_abstract()) classes::throw_not_implemented(self, receiver, resolved, &selected);
        return selected;
    }
    const std::uint32_t key = low_ptr{target.selector}.bits();
    if (const auto known = receiver.cache.find(key); known.key != 0) return *pointer_at<method>(known.answer);

    method& selected = classes::select_by_search(self, receiver, *target.selector);
    const std::lock_guard lock{classes::linking_of(self).cache_mutex};
    receiver.cache.insert(receiver.owner->arena(), {key, low_ptr{&selected}.bits()});
    return selected;
}

VMKIT_DECL bool cache_subtype_check(thread& self, java_class& type, java_class& other) {
    if (other.is_in_display() || &type == &other) return type.is_subtype_of(other);
    const std::uint32_t key = other.self.bits();
    if (const auto known = type.cache.find(key); known.key != 0) return known.answer != 0;

    const bool is_subtype = type.is_subtype_of(other);
    const std::lock_guard lock{classes::linking_of(self).cache_mutex};
    if (!is_subtype && other.can_be_unloaded()) type.linkage->caches_unloadable_class = true;
    type.cache.insert(type.owner->arena(), {key, is_subtype ? 1U : 0U});
    return is_subtype;
}

}  // namespace vmkit
