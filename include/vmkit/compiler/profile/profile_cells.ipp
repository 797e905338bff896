#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/code/instruction_set.hpp>
#include <vmkit/compiler/profile/method_record.hpp>
#include <vmkit/compiler/profile/profile_cells.hpp>
#include <vmkit/runtime/classes/class_owner.hpp>
#include <vmkit/runtime/classes/java_class.hpp>

namespace vmkit::compiler {

namespace profiling {

/// The offsets of the instructions that need cells, in order.
struct counted_instructions {
    explicit counted_instructions(const code::flow_graph& graph) {
        const auto offset_of = [&graph](std::uint32_t index) { return graph.code().offset_of(graph[index].pc); };
        for (std::uint32_t index = 0; index < graph.size(); ++index) {
            const code::header head = code::instruction_at<code::header>(graph[index].pc);
            if (is_switch(head)) {
                for (const std::uint32_t target : graph.targets(index)) arrivals.push_back(offset_of(target));
            } else if (graph[index].falls_through && !graph.targets(index).empty()) {
                branches.push_back(offset_of(index));
            } else if (may_select_by_receiver(head)) {
                calls.push_back(offset_of(index));
            }
        }
        std::ranges::sort(arrivals);
        arrivals.erase(std::unique(arrivals.begin(), arrivals.end()), arrivals.end());
    }

    static bool is_switch(code::header head) {
        return head.opcode() == code::opcode_of<code::op::switch_on<true>> ||
               head.opcode() == code::opcode_of<code::op::switch_on<false>>;
    }

    /// Resolving a call may change its kind.
    static bool may_select_by_receiver(code::header head) {
        using enum code::call_kind;
        if (!head.is_resolved()) return head.opcode() > code::call_opcode(static_method);
        return head.opcode() == code::call_opcode(by_vtable) || head.opcode() == code::call_opcode(by_selector);
    }

    std::vector<std::uint32_t> branches;
    std::vector<std::uint32_t> arrivals;
    std::vector<std::uint32_t> calls;
};

template <class Cell>
void lay_out(std::span<Cell> table, const std::vector<std::uint32_t>& offsets) {
    for (std::size_t i = 0; i < table.size(); ++i) ::new (&table[i]) Cell{offsets[i]};
}

template <class Cell>
Cell* cell_at(std::span<Cell> table, std::uint32_t offset) {
    const auto found = std::ranges::lower_bound(table, offset, {}, &Cell::offset);
    return found != table.end() && found->offset == offset ? &*found : nullptr;
}

/// Returns the count that the row had, if it is emptied.
inline std::uint32_t empty_if_dying(receiver_cell::row& row) {
    if (row.type == 0 || !pointer_at<java_class>(row.type.load())->owner->is_dying()) return 0;
    row.type = 0;
    return row.count.exchange(0);
}

}  // namespace profiling

VMKIT_DECL profile_cells* profile_cells::find(const method& profiled) {
    const method_record* const record = method_record::find(profiled);
    return record != nullptr ? record->cells.load(std::memory_order_acquire) : nullptr;
}

VMKIT_DECL profile_cells& profile_cells::of(const method& profiled, const code::flow_graph& graph) {
    method_record& record = method_record::of(profiled);
    profile_cells* existing = record.cells.load(std::memory_order_acquire);
    if (existing != nullptr) return *existing;

    const profiling::counted_instructions offsets{graph};
    const std::size_t size = sizeof(profile_cells) + offsets.branches.size() * sizeof(branch_cell) +
                             offsets.arrivals.size() * sizeof(arrival_cell) + offsets.calls.size() * sizeof(call_entry);
    auto& made = *::new (profiled.holder->owner->arena().allocate(size, alignof(profile_cells))) profile_cells;
    made.branch_count_ = static_cast<std::uint32_t>(offsets.branches.size());
    made.arrival_count_ = static_cast<std::uint32_t>(offsets.arrivals.size());
    made.call_count_ = static_cast<std::uint32_t>(offsets.calls.size());
    profiling::lay_out(made.branches(), offsets.branches);
    profiling::lay_out(made.arrivals(), offsets.arrivals);
    profiling::lay_out(made.calls(), offsets.calls);
    return record.cells.compare_exchange_strong(existing, &made) ? made : *existing;
}

VMKIT_DECL branch_cell* profile_cells::branch_at(std::uint32_t offset) const {
    return profiling::cell_at(branches(), offset);
}

VMKIT_DECL arrival_cell* profile_cells::arrival_at(std::uint32_t offset) const {
    return profiling::cell_at(arrivals(), offset);
}

VMKIT_DECL receiver_cell* profile_cells::receivers_at(std::uint32_t offset) const {
    const call_entry* const entry = profiling::cell_at(calls(), offset);
    return entry != nullptr ? pointer_at<receiver_cell>(entry->cell.load(std::memory_order_acquire)) : nullptr;
}

VMKIT_DECL receiver_cell* profile_cells::add_receivers_at(const method& profiled, std::uint32_t offset) {
    call_entry* const entry = profiling::cell_at(calls(), offset);
    if (entry == nullptr) return nullptr;
    if (std::uint32_t none = 0; entry->cell == none) {
        const low_ptr made{&profiled.holder->owner->arena().make<receiver_cell>()};
        entry->cell.compare_exchange_strong(none, made.bits());
    }
    return pointer_at<receiver_cell>(entry->cell.load());
}

VMKIT_DECL void profile_cells::forget_dying_classes() {
    for (const call_entry& entry : calls()) {
        if (entry.cell == 0) continue;
        receiver_cell& cell = *pointer_at<receiver_cell>(entry.cell.load());
        for (receiver_cell::row& row : cell.rows) cell.others += profiling::empty_if_dying(row);
        profiling::empty_if_dying(cell.contender);
    }
}

}  // namespace vmkit::compiler
