#pragma once

#include <algorithm>
#include <unordered_set>

#include <vmkit/compiler/broker/code_table.hpp>
#include <vmkit/compiler/profile/method_record.hpp>
#include <vmkit/runtime/continuations/registry.hpp>
#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit::compiler {

VMKIT_DECL address compiled_method::entry_for(code::code_pointer loop) const {
    if (loop == osr_loop) return code.begin;
    const auto found = std::ranges::lower_bound(loops, loop, {}, &loop_entry::pc);
    return found != loops.end() && found->pc == loop ? code.begin + found->offset : 0;
}

VMKIT_DECL code_table::code_table(runtime& vm)
    : vm_{vm}, cache_{vm.settings.reserved_code_cache_size, vm.settings.perf_map} {}

VMKIT_DECL compiled_method* code_table::best_for(const method& wanted, code::code_pointer loop) {
    compiled_method* best = nullptr;
    for (compiled_method* each = wanted.body->compiled; each != nullptr; each = each->next) {
        if (each->entry_for(loop) != 0 && (best == nullptr || each->tier > best->tier)) best = each;
    }
    return best;
}

VMKIT_DECL compiled_method* code_table::current_like(const code_identity& wanted) {
    compiled_method* each = wanted.compiled->body->compiled;
    while (each != nullptr && (each->tier != wanted.tier || each->osr_loop != wanted.osr_loop)) each = each->next;
    return each;
}

VMKIT_DECL compiled_method* code_table::current_at(const method& wanted, address within) {
    compiled_method* each = wanted.body->compiled;
    while (each != nullptr && !each->code.contains(within)) each = each->next;
    return each;
}

VMKIT_DECL compiled_method* code_table::place(const code_identity& identity, machine_code made) {
    const std::scoped_lock alone{mutex_};
    const std::optional<address_range> range = cache_.install(made.bytes, made.relocations);
    if (!range) {
        is_full_ = true;
        return nullptr;
    }
    compiled_method& placed = placed_[range->begin];
    static_cast<code_identity&>(placed) = identity;
    placed.code = *range;
    placed.loops = std::move(made.loops);
    std::ranges::sort(placed.loops, {}, &loop_entry::pc);
    placed.instruction_bytes = made.sites_offset != 0 ? made.sites_offset : static_cast<std::uint32_t>(range->size());
    return &placed;
}

VMKIT_DECL std::vector<compiled_method*> code_table::publish(compiled_method& placed) {
    const std::scoped_lock alone{mutex_};
    std::atomic<compiled_method*>& newest = placed.compiled->body->compiled;
    std::vector<compiled_method*> replaced;
    for (compiled_method* each = newest; each != nullptr; each = each->next) {
        const bool serves_the_same = placed.osr_loop == nullptr || placed.osr_loop == each->osr_loop;
        if (serves_the_same && each->tier <= placed.tier) replaced.push_back(each);
    }
    placed.next = newest.load();
    newest = &placed;
    for (compiled_method* const each : replaced) unlink(*each);
    choose_entry(*placed.compiled);
    return replaced;
}

VMKIT_DECL bool code_table::withdraw(compiled_method& unwanted) {
    const std::scoped_lock alone{mutex_};
    if (!unlink(unwanted)) return false;
    choose_entry(*unwanted.compiled);
    return true;
}

VMKIT_DECL bool code_table::unlink(compiled_method& unwanted) {
    std::atomic<compiled_method*>* link = &unwanted.compiled->body->compiled;
    while (*link != nullptr && *link != &unwanted) link = &link->load()->next;
    if (*link == nullptr) return false;
    *link = unwanted.next.load();
    if (!unwanted.speculates) {
        replaced_.push_back(&unwanted);
        recently_replaced_bytes_ += unwanted.code.size();
    }
    return true;
}

VMKIT_DECL void code_table::choose_entry(method& changed) const {
    const compiled_method* const best = best_for(changed, nullptr);
    changed.entry.store(best != nullptr ? best->code.begin : vm_.interpreter_entry, std::memory_order_release);
    changed.is_compiled.store(best != nullptr, std::memory_order_release);
    method_record::find(changed)->optimized_size = best != nullptr && best->speculates ? best->instruction_bytes : 0;
}

VMKIT_DECL void code_table::release(compiled_method& dead) {
    const std::scoped_lock alone{mutex_};
    free(dead);
}

VMKIT_DECL void code_table::free(compiled_method& dead) {
    const address_range range = dead.code;
    placed_.erase(range.begin);
    cache_.release(range);
    is_full_ = false;
}

VMKIT_DECL void code_table::forget(function_ref<bool(const method&)> is_dying) {
    std::erase_if(replaced_, [is_dying](const compiled_method* each) { return is_dying(*each->compiled); });
    for (auto next = placed_.begin(); next != placed_.end();) {
        compiled_method& each = next++->second;
        if (!each.speculates && is_dying(*each.compiled)) free(each);
    }
}

VMKIT_DECL void code_table::reclaim() {
    if (recently_replaced_bytes_ < (is_full() ? 1 : 64 * kibibyte)) return;
    recently_replaced_bytes_ = 0;
    std::unordered_set<const method*> active;
    vm_.threads->for_each([&active](thread& stopped) {
        for (frame* each = stopped.top_frame; each != nullptr; each = each->caller) {
            if (!each->is_optimized()) active.insert(each->position().running);
        }
    });
    vm_.continuations->for_each_position([&active](frame::frame_position held) {
        if (!held.is_optimized()) active.insert(held.running);
    });
    std::erase_if(replaced_, [&](compiled_method* each) {
        if (active.contains(each->compiled)) return false;
        free(*each);
        return true;
    });
}

}  // namespace vmkit::compiler
