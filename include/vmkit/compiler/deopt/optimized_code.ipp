#pragma once

#include <algorithm>

#include <vmkit/compiler/deopt/deopt_stress.hpp>
#include <vmkit/compiler/deopt/optimized_code.hpp>
#include <vmkit/compiler/profile/profile.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/continuations/registry.hpp>
#include <vmkit/runtime/frames/site_format.hpp>
#include <vmkit/runtime/objects/identity_hash.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit::compiler {

namespace detail {

/// Visits each optimised frame of a stopped world, with the frame above it if there is one.
inline void for_each_optimized_frame(const runtime& vm, auto visit) {
    vm.threads->for_each([&](thread& stopped) {
        frame* callee = nullptr;
        for (frame* each = stopped.top_frame; each != nullptr; callee = each, each = each->caller) {
            if (each->is_optimized()) visit(*each, callee);
        }
    });
}

inline void visit_cells(const dependencies& needs, root_visitor visit) {
    for (root_cell* const cell : needs.cells) {
        if (*cell != nullptr) visit(*cell);
    }
}

}  // namespace detail

VMKIT_DECL optimized_code::optimized_code(runtime& vm, code_listener& engine) : vm_{vm}, engine_{engine} {
    if (vm.settings.stress_deopt) stress_ = std::make_unique<deopt_stress>(*this);
}

VMKIT_DECL optimized_code::~optimized_code() = default;

VMKIT_DECL void optimized_code::shut_down() {
    if (stress_) stress_->stop();
}

VMKIT_DECL root_cell& optimized_code::take_cell() {
    const std::lock_guard lock{mutex_};
    if (free_cells_.empty()) {
        const address_range chunk = vm_.classes->space().allocate(kibibyte);
        for (address cell = chunk.end; cell != chunk.begin;) {
            free_cells_.emplace_back(pointer_at<root_cell>(cell -= sizeof(root_cell)));
        }
    }
    root_cell& taken = *free_cells_.back();
    free_cells_.pop_back();
    return taken;
}

VMKIT_DECL void optimized_code::give_back_cells(const dependencies& ended) {
    free_cells_.insert(free_cells_.end(), ended.cells.begin(), ended.cells.end());
}

VMKIT_DECL optimized_code::entry& optimized_code::entry_at(address within) {
    return installed_.upper_bound(within)->second;
}

VMKIT_DECL bool optimized_code::install(compiled_method& code, address_range range, embedded_state& embedded,
                                        function_ref<void()> publish) {
    const std::lock_guard lock{mutex_};
    const auto is_overridden = [](const method* assumed) { return assumed->is_overridden.load(); };
    const auto holds = [this](const auto& assumed) { return assumed.holds(*vm_.heap); };
    dependencies& needs = embedded.needs_;
    if (std::ranges::any_of(needs.not_overridden, is_overridden) || !std::ranges::all_of(needs.targets, holds)) {
        return false;
    }
    if (stress_) stress_->start();

    needs.cells.shrink_to_fit();
    entry& added = installed_.try_emplace(range.end, entry{&code, range, std::exchange(needs, {})}).first->second;
    for (const method* const assumed : added.needs.not_overridden) assuming_no_override_[assumed].insert(&added);
    for (const auto& assumed : added.needs.targets) assuming_targets_[assumed.site_hash].insert(&added);
    if (!added.needs.cells.empty()) recent_.push_back(&added);
    publish();
    return true;
}

VMKIT_DECL void optimized_code::mark_retired(entry& retired) {
    if (std::exchange(retired.is_retired, true)) return;
    ++retired_count_;
    recently_retired_bytes_ += retired.range.size();
}

VMKIT_DECL void optimized_code::retire(address start) {
    const std::lock_guard lock{mutex_};
    mark_retired(entry_at(start));
}

VMKIT_DECL bool optimized_code::is_invalid(address within) {
    const std::lock_guard lock{mutex_};
    return entry_at(within).is_invalid;
}

VMKIT_DECL void optimized_code::count_failed_speculation(thread& self, address within, deopt_reason reason) {
    std::unique_lock lock{mutex_};
    const entry& left = entry_at(within);
    if (left.is_retired) return;
    lock.unlock();
    engine_.count_failed_speculation(self, *left.code, reason);
}

VMKIT_DECL void optimized_code::note_catch(thread& self, frame& optimized) {
    // Leaving takes about a microsecond, so a rare exception is not worth a compilation.
    constexpr std::uint32_t catches_borne = 200;
    const address within = address_of(optimized.position().pc.get());
    std::unique_lock lock{mutex_};
    entry& left = entry_at(within);
    const std::uint32_t recent_catches = left.catches++ % catches_borne;
    lock.unlock();
    if (recent_catches < catches_borne / 2) return;

    // Compiling again helps only if the compiler did not know of this place.
    bool is_news = false;
    for (sites::record next = sites::site_of(optimized).scope; next != nullptr;) {
        const sites::scope each = sites::scope::read(next, *optimized.position().running);
        const method_profile profile{*each.running};
        profile.note_failure(each.pc, deopt_reason::exception);
        is_news |= profile.first_failure(each.pc, deopt_reason::exception) >= left.needs.profiles_read;
        next = each.caller;
    }
    lock.lock();
    left.has_unknown_throwers |= is_news;
    const bool is_due = left.has_unknown_throwers && recent_catches == catches_borne - 1;
    lock.unlock();
    if (is_due) count_failed_speculation(self, within, deopt_reason::exception);
}

VMKIT_DECL void optimized_code::note_override(thread& self, method& overridden) {
    std::unique_lock lock{mutex_};
    if (!assuming_no_override_.contains(&overridden)) return overridden.is_overridden.store(true);
    lock.unlock();
    // The flag comes last, since a thread that finds it set goes on at once to use its own subclass.
    stop_the_world(self, [&] {
        std::vector<entry*> broken;
        if (const auto found = assuming_no_override_.find(&overridden); found != assuming_no_override_.end()) {
            broken.assign(found->second.begin(), found->second.end());
        }
        invalidate(broken);
        overridden.is_overridden.store(true);
    });
}

VMKIT_DECL std::vector<optimized_code::entry*> optimized_code::broken_by_retarget(const object* call_site,
                                                                                  std::int32_t site_hash,
                                                                                  const object* target) const {
    const auto is_broken = [&](const auto& assumed) { return *assumed.site == call_site && *assumed.target != target; };
    std::vector<entry*> broken;
    const auto candidates = assuming_targets_.find(site_hash);
    if (candidates == assuming_targets_.end()) return broken;
    for (entry* const each : candidates->second) {
        if (std::ranges::any_of(each->needs.targets, is_broken)) broken.push_back(each);
    }
    return broken;
}

VMKIT_DECL void optimized_code::retarget(thread& self, object* call_site, std::uint32_t offset, object* target) {
    const std::int32_t hash = identity_hash(self, call_site);
    std::unique_lock lock{mutex_};
    if (broken_by_retarget(call_site, hash, target).empty()) return store_reference(self, call_site, offset, target);
    lock.unlock();
    const rooted site{self, call_site};
    const rooted next{self, target};
    // Stored any sooner, a thread could read the new target and then still call the old one.
    stop_the_world(self, [&] {
        invalidate(broken_by_retarget(site, hash, next));
        store_reference(self, site, offset, next);
    });
}

VMKIT_DECL void optimized_code::forget_assumptions(entry& ended) {
    const auto remove = [&ended](auto& index, const auto& key) {
        const auto found = index.find(key);
        if (found == index.end()) return;
        found->second.erase(&ended);
        if (found->second.empty()) index.erase(found);
    };
    for (const method* const assumed : std::exchange(ended.needs.not_overridden, {}))
        remove(assuming_no_override_, assumed);
    for (const auto& assumed : std::exchange(ended.needs.targets, {})) remove(assuming_targets_, assumed.site_hash);
}

VMKIT_DECL void optimized_code::invalidate(const std::vector<entry*>& broken) {
    for (entry* const each : broken) {
        each->is_invalid = true;
        forget_assumptions(*each);
        if (!each->is_retired) engine_.invalidate(*each->code);
        mark_retired(*each);
    }
    ++invalidations_;
    vm_.continuations->note_invalidation();
    // A frame at any other site is in `enter_site`, which looks at `invalidations` when it is done.
    detail::for_each_optimized_frame(vm_, [this](frame& optimized, frame* callee) {
        if (sites::site_of(optimized).what == sites::action::call && callee != nullptr)
            divert_if_invalid(optimized, *callee);
    });
}

VMKIT_DECL void optimized_code::divert_if_invalid(frame& optimized, frame& callee) {
    if (entry_at(address_of(optimized.position().pc.get())).is_invalid) callee.return_address = return_to_invalid_code;
}

VMKIT_DECL void optimized_code::divert_from_invalid_code(frame& top) {
    const std::lock_guard lock{mutex_};
    for (frame* callee = &top; !callee->is_entry(); callee = callee->caller) {
        if (callee->caller->is_optimized()) divert_if_invalid(*callee->caller, *callee);
    }
}

VMKIT_DECL void optimized_code::find_active() {
    for (auto& [end, each] : installed_) each.is_active = false;
    detail::for_each_optimized_frame(vm_, [this](frame& optimized, frame*) {
        entry_at(address_of(optimized.position().pc.get())).is_active = true;
    });
    vm_.continuations->for_each_position([this](frame::frame_position held) {
        if (held.is_optimized()) entry_at(address_of(held.pc.get())).is_active = true;
    });
}

VMKIT_DECL void optimized_code::release_inactive() {
    recently_retired_bytes_ = 0;
    if (retired_count_ == 0) return;
    vm_.continuations->locks.forget();
    const auto is_dead = [](const entry* each) { return each->is_retired && !each->is_active; };
    std::erase_if(recent_, is_dead);
    for (auto next = installed_.begin(); next != installed_.end();) {
        const auto place = next++;
        entry& each = place->second;
        if (!is_dead(&each)) continue;
        forget_assumptions(each);
        engine_.release(*each.code);
        const std::lock_guard lock{mutex_};
        give_back_cells(each.needs);
        installed_.erase(place);
        --retired_count_;
    }
}

VMKIT_DECL void optimized_code::reclaim() {
    if (recently_retired_bytes_ < (stress_ ? 1 : 32 * kibibyte)) return;
    find_active();
    release_inactive();
}

VMKIT_DECL void optimized_code::visit_roots(root_scope scope, address_range young, root_visitor visit) {
    {
        const std::lock_guard lock{mutex_};
        for (const embedded_state* const each : compiling_) detail::visit_cells(each->needs_, visit);
    }
    if (scope == root_scope::young) {
        const auto is_young = [young](const root_cell* cell) { return young.contains(address_of(*cell)); };
        std::erase_if(recent_, [&](const entry* each) {
            detail::visit_cells(each->needs, visit);
            return std::ranges::none_of(each->needs.cells, is_young);
        });
        return;
    }

    if (scope == root_scope::unloading) {
        unreached_.clear();
        find_active();
        release_inactive();
    }
    // Only a young collection shows where the objects end up.
    recent_.clear();
    for (auto& [end, each] : installed_) {
        if (!each.needs.cells.empty()) recent_.push_back(&each);
        if (scope == root_scope::unloading && !each.needs.owners.empty()) {
            if (!each.is_active) {
                unreached_.push_back(&each);
                continue;
            }
            for (class_owner* const owner : each.needs.owners) owner->reached_flag()->store(true);
        }
        detail::visit_cells(each.needs, visit);
    }
}

VMKIT_DECL bool optimized_code::visit_reached_code(root_visitor visit) {
    const auto visit_if_reached = [visit](const entry* each) {
        if (std::ranges::any_of(each->needs.owners, [](const class_owner* it) { return it->is_dying(); })) return false;
        detail::visit_cells(each->needs, visit);
        return true;
    };
    return std::erase_if(unreached_, visit_if_reached) != 0;
}

VMKIT_DECL void optimized_code::drop_unreached_code() {
    for (entry* const each : std::exchange(unreached_, {})) {
        if (!each->is_retired) engine_.invalidate(*each->code);
        mark_retired(*each);
    }
    release_inactive();
}

}  // namespace vmkit::compiler
