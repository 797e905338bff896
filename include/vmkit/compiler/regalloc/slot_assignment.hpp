#pragma once

#include <algorithm>
#include <iterator>

#include <vmkit/compiler/regalloc/lifetimes.hpp>

namespace vmkit::compiler::regalloc {

/// Gives a slot to each value that needs a home. A phi shares one with its inputs where their lifetimes allow, which
/// saves the copies, and a slot is used again once its values are dead.
class slot_assignment {
public:
    slot_assignment(program& code, const lifetimes& lives)
        : code_{code}, lives_{lives}, groups_{code.graph.make_array<group*>(code.homes.size())} {}

    void run(std::int32_t first_slot) {
        for (const block* each : code_.blocks) add_ranges(*each);
        for (auto each = code_.blocks.rbegin(); each != code_.blocks.rend(); ++each) {
            for (const ir::node* phi : (*each)->source->phis) {
                for (ir::node* input : phi->inputs) try_to_join(*phi, input->origin());
            }
        }
        number_groups(first_slot);
        for (const ir::node* value : housed_) code_.home_of(*value).slot = group_of(*value)->slot;
    }

private:
    struct range {
        std::uint32_t begin;
        std::uint32_t end;

        bool operator<(const range& other) const { return begin < other.begin; }
    };

    struct group {
        list<range> ranges;
        std::int32_t slot = 0;
        group* joined_to = nullptr;
    };

    group* group_of(const ir::node& value) const {
        group*& found = groups_[value.id];
        while (found != nullptr && found->joined_to != nullptr) found = found->joined_to;
        return found;
    }

    void add_ranges(const block& within) {
        lives_.focus_on(within);
        const auto add = [&](const ir::node& value, std::uint32_t begin) {
            const home& own = code_.home_of(value);
            if (!own.is_needed) return;
            if (groups_[value.id] == nullptr) {
                groups_[value.id] = &code_.graph.make<group>(list<range>{&code_.graph.arena()}, own.slot);
                housed_.push_back(&value);
            }
            list<range>& ranges = groups_[value.id]->ranges;
            const std::uint32_t end = std::max(std::min(lives_[value].needed_until + 1, within.end), begin + 1);
            if (ranges.empty() || ranges.back().end != begin) ranges.push_back({begin, end});
            ranges.back().end = end;
        };
        for (const ir::node* value : within.live_in) add(*value, within.begin);
        for (const ir::node* phi : within.source->phis) add(*phi, within.begin);
        for (const instruction& each : within.instructions) {
            if (each.has_result) add(*each.source, each.source->is(ir::op::parameter) ? 0 : each.position + 2);
        }
    }

    void try_to_join(const ir::node& phi, const ir::node& input) {
        constexpr std::size_t most_ranges = 256;
        group* const one = group_of(phi);
        group* const other = group_of(input);
        if (one == nullptr || other == nullptr || one == other || (one->slot != 0 && other->slot != 0)) return;
        if (one->ranges.size() + other->ranges.size() > most_ranges) return;
        merged_.clear();
        std::merge(one->ranges.begin(), one->ranges.end(), other->ranges.begin(), other->ranges.end(),
                   std::back_inserter(merged_));
        const auto overlap = [](const range& first, const range& second) { return first.end > second.begin; };
        if (std::adjacent_find(merged_.begin(), merged_.end(), overlap) != merged_.end()) return;
        one->ranges = merged_;
        if (one->slot == 0) one->slot = other->slot;
        other->joined_to = one;
    }

    void number_groups(std::int32_t first_slot) {
        struct lease {
            std::uint32_t end;
            std::int32_t slot;

            bool operator<(const lease& other) const { return end > other.end; }
        };
        list<lease> leases{&code_.graph.arena()};
        code_.lowest_slot = first_slot + 1;
        // Values were met in the order in which they start.
        for (const ir::node* value : housed_) {
            group& housed = *group_of(*value);
            if (housed.slot != 0) continue;
            if (!leases.empty() && leases.front().end <= housed.ranges.front().begin) {
                housed.slot = leases.front().slot;
                std::pop_heap(leases.begin(), leases.end());
                leases.pop_back();
            } else {
                housed.slot = --code_.lowest_slot;
            }
            leases.push_back({housed.ranges.back().end, housed.slot});
            std::push_heap(leases.begin(), leases.end());
        }
    }

    program& code_;
    const lifetimes& lives_;
    std::span<group*> groups_;
    list<const ir::node*> housed_{&code_.graph.arena()};
    list<range> merged_{&code_.graph.arena()};
};

}  // namespace vmkit::compiler::regalloc
