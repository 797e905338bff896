#pragma once

#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>
#include <vmkit/runtime/classes/linking/linking_state.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit {

VMKIT_DECL class_registry::class_registry(runtime& vm)
    : is_verbose{vm.settings.verbose_class},
      vm_{vm},
      space_{vm.settings.max_metaspace_size, vm.settings.metaspace_size},
      linking_{std::make_unique<linking_state>()} {
    try {
        boot_loader_ =
            &create_loader({.name_and_id = "'bootstrap'", .is_permanent = true, .is_parallel_capable = true});
        java_base_ = boot_loader_->find_module("java.base");
        linking_->empty_cache = &boot_loader_->owner().arena().make<std::atomic<type_cache::entry>>();
    } catch (const metaspace_exhausted&) {
        throw startup_error{"MaxMetaspaceSize is too small."};
    }
}

VMKIT_DECL class_registry::~class_registry() {
    for (class_owner* owner : owners_) destroy_owner(*owner);
}

VMKIT_DECL loader& class_registry::create_loader(const loader_description& description) {
    loader_description complete = description;
    if (complete.parent == nullptr) complete.parent = boot_loader_;
    class_owner& owner = create_owner(description.is_permanent);
    loader& created = owner.arena().make<loader>(owner, complete);
    owner.loader_ = &created;
    return created;
}

VMKIT_DECL class_owner& class_registry::create_owner(bool permanent) {
    auto* const owner =
        ::new (pointer_at<void>(space_.allocate(sizeof(class_owner)).begin)) class_owner{space_, permanent};
    const std::lock_guard lock{mutex_};
    if (!permanent) ++unloadable_owners_;
    return *owners_.emplace_back(owner);
}

VMKIT_DECL void class_registry::destroy_owner(class_owner& owner) {
    const address begin = address_of(&owner);
    if (!owner.is_permanent()) --unloadable_owners_;
    owner.~class_owner();
    space_.release({begin, begin + align_up(sizeof(class_owner), metaspace::granule)});
}

VMKIT_DECL void class_registry::for_each_class(function_ref<void(java_class&)> visit) const {
    std::unique_lock lock{mutex_};
    const std::vector<class_owner*> owners = owners_;
    lock.unlock();
    for (const class_owner* owner : owners) owner->for_each_class(visit);
}

VMKIT_DECL void class_registry::visit_roots(root_scope scope, address_range young, root_visitor visit) {
    if (scope == root_scope::unloading) unreached_.clear();
    for (class_owner* owner : owners_) {
        if (scope == root_scope::unloading && !owner->is_permanent()) {
            owner->is_visited_ = false;
            unreached_.push_back(owner);
        } else {
            owner->visit_roots(scope, young, visit);
            owner->reached_.store(false, std::memory_order_relaxed);
        }
    }
}

VMKIT_DECL void class_registry::note_reached(class_owner& owner) { owner.next_noted_ = newest_noted_.exchange(&owner); }

VMKIT_DECL bool class_registry::visit_reached_metadata(survivor_lookup survivor, root_visitor visit) {
    bool has_visited = false;
    const auto visit_if_reached = [&](class_owner* owner) {
        if (!owner->is_visited_ && owner->is_reached(survivor)) {
            owner->is_visited_ = has_visited = true;
            owner->visit_roots(root_scope::everything, {}, visit);
        }
        return owner->is_visited_;
    };
    for (class_owner* noted = newest_noted_.exchange(nullptr); noted != nullptr; noted = noted->next_noted_) {
        visit_if_reached(noted);
    }
    // A search at each link would make a chain of loaders quadratic. It finds what frames, code and pins keep.
    if (!has_visited) std::erase_if(unreached_, visit_if_reached);
    return has_visited;
}

VMKIT_DECL void class_registry::unload_unreached_metadata() {
    if (!unreached_.empty()) {
        vm_.code->forget_methods([](const method& candidate) { return candidate.holder->owner->is_dying(); });
        linking_->constraints.forget_dying();
        std::erase_if(owners_, [](const class_owner* owner) { return owner->is_dying(); });
        for (class_owner* survivor : owners_) forget_dying_classes(*survivor);
    }
    for (const class_owner* owner : unreached_) {
        owner->for_each_class([this](const java_class& type) {
            if (type.file == nullptr) return;
            ++unloaded_count_;
            events::announce(vm_, [&] { return events::class_unload{events::name_of(type)}; });
        });
    }
    for (class_owner* owner : unreached_) destroy_owner(*owner);
    unreached_.clear();
    for (class_owner* survivor : owners_) survivor->reached_.store(false, std::memory_order_relaxed);
    space_.adapt_threshold();
}

VMKIT_DECL void class_registry::forget_dying_classes(class_owner& survivor) {
    if (survivor.loader_ != nullptr) survivor.loader_->forget_dying_modules();
    survivor.for_each_class([](java_class& type) {
        if (!type.linkage->caches_unloadable_class) return;
        // Every other key is a supertype or a supertype's selector, and so outlives the class.
        type.cache.erase_if([](type_cache::entry cached) {
            return cached.answer == 0 && pointer_at<java_class>(cached.key)->owner->is_dying();
        });
    });
}

}  // namespace vmkit
