#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/compiler/ir/aliasing.hpp>
#include <vmkit/compiler/ir/facts.hpp>

namespace vmkit::compiler::passes::loads {

using namespace ir;

/// What some fields and elements are known to hold at one point. It is small, so that searching and copying it is
/// quick.
struct memory_state {
    static constexpr std::size_t most_cells = 48;
    static constexpr std::size_t most_fresh_objects = 8;

    struct cell {
        /// A load or a store that names the place.
        const node* access;
        node* held;
    };

    /// An allocation, which is zero where nothing has been written.
    struct fresh_object {
        node* allocation;
        /// See `bits_of`.
        std::uint64_t written;
    };

    /// Oldest first.
    std::vector<cell> cells;
    std::vector<fresh_object> fresh;

    /// Different fields may share a bit, and all elements share all.
    static std::uint64_t bits_of(const node& access) {
        return is_field_access(access) ? std::uint64_t{1} << (access.number / 4 % 64) : ~std::uint64_t{0};
    }

    const cell* find(const node& access) const {
        const auto found = std::find_if(cells.begin(), cells.end(),
                                        [&](const cell& each) { return is_same_place(*each.access, access); });
        return found != cells.end() ? &*found : nullptr;
    }

    bool is_still_zero(const node& access) const {
        return std::any_of(fresh.begin(), fresh.end(), [&](const fresh_object& each) {
            return each.allocation == &access.input(0).origin() && (each.written & bits_of(access)) == 0;
        });
    }

    void remember(const node& access, node& held) {
        if (cells.size() == most_cells) cells.erase(cells.begin());
        cells.push_back({&access, &held});
    }

    void remember_allocation(node& allocation) {
        if (fresh.size() == most_fresh_objects) fresh.erase(fresh.begin());
        fresh.push_back({&allocation, 0});
    }

    void forget_zeros(const node& writer) {
        if (!is_plain_store(writer)) return fresh.clear();
        for (fresh_object& each : fresh) {
            const bool is_same_kind = each.allocation->is(op::allocate_array) == is_element_access(writer);
            if (is_same_kind && may_be_same_object(*each.allocation, writer.input(0))) each.written |= bits_of(writer);
        }
    }

    void forget(const node& writer) {
        std::erase_if(cells, [&](const cell& each) { return may_overwrite(writer, *each.access); });
        forget_zeros(writer);
    }
};

}  // namespace vmkit::compiler::passes::loads
