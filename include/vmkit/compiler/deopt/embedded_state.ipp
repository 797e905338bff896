#pragma once

#include <algorithm>

#include <vmkit/compiler/deopt/optimized_code.hpp>
#include <vmkit/runtime/objects/identity_hash.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::compiler {

VMKIT_DECL embedded_state::embedded_state(optimized_code& registry, const method& root) : registry_{&registry} {
    keep(*root.holder);
    needs_.profiles_read = std::chrono::steady_clock::now();
    const std::lock_guard lock{registry.mutex_};
    registry.compiling_.push_back(this);
}

VMKIT_DECL void embedded_state::withdraw() {
    const std::lock_guard lock{registry_->mutex_};
    std::erase(registry_->compiling_, this);
    registry_->give_back_cells(needs_);
}

VMKIT_DECL root_cell& embedded_state::hold(object* constant) {
    // Objects move between calls, so their addresses are no keys. A method has few.
    for (root_cell* const cell : needs_.cells) {
        if (*cell == constant) return *cell;
    }
    return *needs_.cells.emplace_back(&registry_->take_cell()) = constant;
}

VMKIT_DECL void embedded_state::keep(const java_class& named) {
    if (!named.can_be_unloaded() || std::ranges::count(needs_.owners, named.owner) != 0) return;
    pins_.emplace_front(*named.owner);
    needs_.owners.push_back(named.owner);
}

VMKIT_DECL bool embedded_state::assume_not_overridden(const method& called) {
    if (called.is_private() || called.is_static()) return true;
    // What overrides an interface's method is in no vtable, and so goes unnoticed.
    if (called.holder->is_interface() || called.is_overridden.load()) return false;
    if (called.is_final() || called.holder->is_final()) return true;
    keep(*called.holder);
    const low_ptr<const method> assumed{&called};
    if (std::ranges::count(needs_.not_overridden, assumed) == 0) needs_.not_overridden.push_back(assumed);
    return true;
}

VMKIT_DECL void embedded_state::assume_target(thread& self, root_cell& site, root_cell& target) {
    const auto is_same = [&](const auto& other) { return other.site == &site && other.target == &target; };
    if (std::ranges::any_of(needs_.targets, is_same)) return;
    const java_class* call_site = &class_of(site);
    while (call_site->super->super != nullptr) call_site = call_site->super;  // Past a subclass's own fields.
    needs_.targets.push_back({&site, &target, call_site->declared_field("target")->offset, identity_hash(self, site)});
}

}  // namespace vmkit::compiler
