#pragma once

#include <algorithm>
#include <tuple>

#include <vmkit/compiler/regalloc/block_layout.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::regalloc {

namespace detail {

class block_layout {
public:
    explicit block_layout(program& code) : code_{code} {}

    void run() {
        mark_cold_blocks();
        split_edges();
        skip_empty_blocks();
        order(link_chains());
        align_loops();
    }

private:
    /// Blocks that fall into one another. Only the ends of a chain know each other.
    struct link {
        block* next = nullptr;
        block* other_end = nullptr;
        bool is_fallen_into = false;
    };

    void mark_cold_blocks() {
        constexpr double cold_share = 0.02;
        for (block* each : code_.blocks) {
            const ir::block& measure =
                each->enclosing() != nullptr ? *each->enclosing()->header : *code_.blocks[0]->source;
            const bool is_rare =
                each->frequency < cold_share * std::min(measure.frequency, 10 * code_.blocks[0]->frequency);
            each->is_cold = each->index != 0 && (is_rare || each->source->terminator().is(ir::op::exit));
        }
    }

    bool is_needless(const transfer& asked) const {
        const auto& [to, from] = asked;
        if (to.is_register()) return to.number == from.number;
        return code_.home_of(*to.value).slot == code_.home_of(*from.value).slot && code_.home_has(from);
    }

    void split_edges() {
        const std::size_t count = code_.blocks.size();
        for (std::size_t index = 0; index < count; ++index) {
            block& from = *code_.blocks[index];
            const auto needless = [&](const transfer& each) { return is_needless(each); };
            for (edge* out : from.successors) {
                out->transfers = {out->transfers.begin(),
                                  std::remove_if(out->transfers.begin(), out->transfers.end(), needless)};
                if (out->transfers.empty() || from.ends_in_jump()) continue;
                block& between = code_.graph.make<block>(&code_.graph.arena());
                between.index = from.index;
                between.frequency = out->frequency;
                between.is_cold = from.is_cold || out->to->is_cold;
                between.successors.push_back(
                    &code_.graph.make<edge>(&between, out->to, out->frequency, 0U, out->transfers));
                *out = {&from, &between, out->frequency};
                code_.blocks.push_back(&between);
            }
        }
    }

    bool only_jumps(const block& asked) const {
        if (asked.source == nullptr || asked.index == 0 || asked.is_loop_header() || !asked.ends_in_jump())
            return false;
        const auto is_stored = [&](const ir::node* phi) { return code_.home_of(*phi).is_stored_at_definition; };
        return asked.instructions.size() == 1 && asked.transfers.empty() && asked.successors[0]->transfers.empty() &&
               std::none_of(asked.source->phis.begin(), asked.source->phis.end(), is_stored);
    }

    /// Going backwards, what lies ahead has already been shortened.
    void skip_empty_blocks() {
        for (auto each = code_.blocks.rbegin(); each != code_.blocks.rend(); ++each) {
            for (edge* out : (*each)->successors) {
                while (only_jumps(*out->to)) out->to = out->to->successors[0]->to;
            }
        }
        std::erase_if(code_.blocks, [&](const block* each) { return only_jumps(*each); });
        number_blocks();
    }

    void number_blocks() {
        for (std::uint32_t place = 0; place < code_.blocks.size(); ++place) code_.blocks[place]->place = place;
    }

    /// Joins chains along the hottest edges first. Jumps are favoured, since falling through saves them altogether; so
    /// a loop's cycle is left open at a branch, which is what rotates it.
    std::span<link> link_chains() {
        const std::span<link> links = code_.graph.make_array<link>(code_.blocks.size());
        list<const edge*> edges{&code_.graph.arena()};
        for (block* each : code_.blocks) {
            links[each->place].other_end = each;
            for (const edge* out : each->successors) {
                if (out->to->is_cold == each->is_cold) edges.push_back(out);
            }
        }
        const auto rank = [](const edge* asked) {
            return std::tuple{asked->frequency * (asked->from->ends_in_jump() ? -1.3 : -1), asked->from->place,
                              asked->to->place};
        };
        std::sort(edges.begin(), edges.end(),
                  [&](const edge* one, const edge* other) { return rank(one) < rank(other); });
        for (const edge* each : edges) {
            link& tail = links[each->from->place];
            link& head = links[each->to->place];
            if (tail.next != nullptr || head.is_fallen_into || tail.other_end == each->to) continue;
            block* const first = tail.other_end;
            block* const last = head.other_end;
            tail.next = each->to;
            head.is_fallen_into = true;
            links[first->place].other_end = last;
            links[last->place].other_end = first;
        }
        return links;
    }

    void order(std::span<const link> links) {
        list<block*> heads{&code_.graph.arena()};
        for (block* each : code_.blocks) {
            if (!links[each->place].is_fallen_into) heads.push_back(each);
        }
        std::sort(heads.begin(), heads.end(), [](const block* one, const block* other) {
            return std::tuple{one->is_cold, one->index, one->place} <
                   std::tuple{other->is_cold, other->index, other->place};
        });
        code_.blocks.clear();
        for (block* head : heads) {
            for (block* each = head; each != nullptr; each = links[each->place].next) code_.blocks.push_back(each);
        }
        number_blocks();
    }

    void align_loops() {
        constexpr double least_iterations = 4;
        for (const block* each : code_.blocks) {
            for (const edge* out : each->successors) {
                const ir::loop* const around = code_.graph.blocks[out->to->index]->enclosing;
                if (around == nullptr) continue;
                const double iterations = std::max(around->header->frequency, out->to->frequency);
                const double entries = around->header->predecessors[0]->frequency;
                const bool is_hot = out->frequency > least_iterations * entries && out->frequency > iterations * 0.6;
                out->to->is_aligned |= is_hot && !out->to->is_cold && out->to->place <= each->place;
            }
        }
    }

    program& code_;
};

}  // namespace detail

VMKIT_DECL void lay_out_blocks(program& code) { detail::block_layout{code}.run(); }

}  // namespace vmkit::compiler::regalloc
