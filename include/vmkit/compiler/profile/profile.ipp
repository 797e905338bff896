#pragma once

#include <algorithm>
#include <new>

#include <vmkit/compiler/profile/method_record.hpp>
#include <vmkit/compiler/profile/profile.hpp>
#include <vmkit/compiler/profile/profile_cells.hpp>

namespace vmkit::compiler {

VMKIT_DECL branch_counts method_profile::branch_at(code::code_pointer pc) const {
    const profile_cells* const cells = profile_cells::find(method_);
    const branch_cell* const cell = cells != nullptr ? cells->branch_at(method_.body->offset_of(pc)) : nullptr;
    return cell != nullptr ? branch_counts{cell->taken, cell->not_taken} : branch_counts{};
}

VMKIT_DECL std::uint32_t method_profile::arrivals_at(code::code_pointer pc) const {
    const profile_cells* const cells = profile_cells::find(method_);
    const arrival_cell* const cell = cells != nullptr ? cells->arrival_at(method_.body->offset_of(pc)) : nullptr;
    return cell != nullptr ? cell->arrivals.load() : 0;
}

VMKIT_DECL receiver_counts method_profile::receivers_at(code::code_pointer pc) const {
    const profile_cells* const cells = profile_cells::find(method_);
    const receiver_cell* const cell = cells != nullptr ? cells->receivers_at(method_.body->offset_of(pc)) : nullptr;
    if (cell == nullptr) return {};

    const auto read = [](const receiver_cell::row& row) {
        const auto* const type = pointer_at<const java_class>(row.type.load());
        return receiver_counts::row{type, type != nullptr ? std::max(row.count.load(), 1U) : 0};
    };
    std::array rows{read(cell->rows[0]), read(cell->rows[1]), read(cell->contender)};
    // The contender's calls are among the others too.
    const std::uint32_t others = std::max(cell->others.load(), rows[2].count) - rows[2].count;
    // Racing threads, or a row that was emptied, can put a class in two rows.
    for (auto later = rows.begin() + 1; later != rows.end(); ++later) {
        const auto first = std::ranges::find(rows, later->type, &receiver_counts::row::type);
        if (first != later) first->count += std::exchange(*later, {}).count;
    }
    std::ranges::sort(rows, std::ranges::greater{}, &receiver_counts::row::count);
    return {{rows[0], rows[1]}, others + rows[2].count};
}

VMKIT_DECL std::optional<std::chrono::steady_clock::time_point> method_profile::first_failure(
    code::code_pointer pc, deopt_reason reason) const {
    const method_record* const record = method_record::find(method_);
    if (record == nullptr) return std::nullopt;
    for (const failed_speculation* each = record->failures; each != nullptr; each = each->older) {
        if (each->offset == method_.body->offset_of(pc) && each->reason == reason) return each->when;
    }
    return std::nullopt;
}

VMKIT_DECL void method_profile::note_failure(code::code_pointer pc, deopt_reason reason) const {
    if (has_failed(pc, reason)) return;
    try {
        method_record& record = method_record::of(method_);
        auto& added = method_.holder->owner->arena().make<failed_speculation>(
            method_.body->offset_of(pc), reason, std::chrono::steady_clock::now(), nullptr);
        while (!record.failures.compare_exchange_weak(added.older, &added)) {
        }
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the guard fails again.
    }
}

VMKIT_DECL std::size_t method_profile::optimized_size() const {
    const method_record* const record = method_record::find(method_);
    return record != nullptr ? record->optimized_size.load() : 0;
}

}  // namespace vmkit::compiler
