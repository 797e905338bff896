#pragma once

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include <vmkit/embed/binding/function_table.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/threads/futex.hpp>

namespace vmkit::embed {

VMKIT_DECL void function_table::add(thread& self, std::unique_ptr<bound_function> function, object* anchor,
                                    std::span<const root* const> captured) {
    entry_list staged(1);
    entry& added = staged.front();
    added.captures.reserve(captured.size());
    added.function = std::move(function);
    added.function->anchor_ = anchor;

    const std::lock_guard lock{mutex_};
    for (std::size_t index = 0; index != captured.size(); ++index) {
        store_element(self, anchor, index, added.captures.emplace_back(*captured[index]).load());
    }
    entries_.splice(entries_.end(), staged);
}

VMKIT_DECL void function_table::drop_lost_captures(thread& self) {
    for (entry& each : entries_) {
        for (std::size_t index = 0; index != each.captures.size(); ++index) {
            if (!each.captures[index].is_lost()) continue;
            each.captures[index].end();
            if (object* const anchor = load_weak_root(self, each.function->anchor_))
                store_element(self, anchor, index, nullptr);
        }
    }
}

VMKIT_DECL void function_table::revive_captures(const trace_in_progress& trace) {
    // Those that have just died become the newest cohort, which follows the others in the list.
    const auto has_cohort = [](const entry& each) { return each.cohort != 0; };
    entry_list living;
    ++newest_cohort_;
    for (auto next = std::ranges::find_if_not(entries_, has_cohort); next != entries_.end();) {
        const auto each = next++;
        if (each->captures.empty() || !is_dead(*each, trace)) {
            living.splice(living.end(), entries_, each);
        } else {
            each->cohort = newest_cohort_;
        }
    }
    for (auto first = entries_.begin(); first != entries_.end();) {
        const auto is_member = [&](const entry& each) { return each.cohort == first->cohort; };
        const auto last = std::find_if_not(first, entries_.end(), is_member);
        revive_cohort(first, last, trace);
        first = last;
    }
    entries_.splice(entries_.end(), living);
}

/// A pause may have several collections, and an earlier one may have cleared the anchor.
VMKIT_DECL bool function_table::is_dead(const entry& asked, const trace_in_progress& trace) {
    return asked.function->anchor_ == nullptr || trace.survivor(asked.function->anchor_) == nullptr;
}

VMKIT_DECL void function_table::revive_cohort(entry_list::iterator first, entry_list::iterator last,
                                              const trace_in_progress& trace) {
    const auto has_dead = [&] {
        return std::any_of(first, last, [&](const entry& each) { return is_dead(each, trace); });
    };
    if (!has_dead()) return;

    for (auto each = first; each != last; ++each) each->is_condemned = is_dead(*each, trace);
    for (auto each = first; each != last; ++each) {
        if (!each->is_condemned) continue;
        for (const capture& handle : each->captures) {
            if (root_cell target = handle.target()) trace.visit(target);
        }
    }
    trace.close();

    // Those that stay dead go first, and their destructors may call the others.
    if (!has_dead()) return;
    for (auto each = first; each != last; ++each) each->is_condemned = false;
}

VMKIT_DECL void function_table::sweep(survivor_lookup survivor) {
    for (const entry& each : entries_) {
        root_cell& anchor = each.function->anchor_;
        if (anchor != nullptr) anchor = survivor(anchor);
    }
}

VMKIT_DECL bool function_table::has_captures() const {
    return std::ranges::any_of(entries_, [](const entry& each) { return !each.captures.empty(); });
}

VMKIT_DECL void function_table::retire_dead() {
    has_retired_captures_.store(false);
    for (entry& each : entries_) {
        bound_function& function = *each.function;
        if (function.closure_ == nullptr || (function.anchor_ != nullptr && !each.is_condemned)) continue;
        if (!each.captures.empty()) has_retired_captures_.store(true);
        each.captures.clear();
        destructors_.add(std::move(function.closure_));
    }
    // The rest of a condemned function stays until its anchor is dead, to refuse the calls of other destructors.
    entries_.remove_if([](const entry& each) { return each.function->anchor_ == nullptr; });
    destructors_.wake();
}

VMKIT_DECL bool function_table::await_destructors() const {
    if (destructors_.is_idle()) return has_retired_captures_.load();
    const deadline give_up_at = deadline_after(std::chrono::seconds{1});
    while (!destructors_.is_idle() && !has_passed(give_up_at))
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    return destructors_.is_idle();
}

}  // namespace vmkit::embed
