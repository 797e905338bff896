#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include <vmkit/code/flow_graph.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/compiler/profile/profile.hpp>
#include <vmkit/runtime/classes/method.hpp>

namespace vmkit::compiler::frontend {

/// Of register code.
struct basic_block {
    static constexpr std::uint32_t none = ~0U;

    struct edge {
        /// The instruction that it leads to.
        std::uint32_t target;
        std::uint32_t block;
    };

    std::uint32_t first = 0;
    std::uint32_t last = 0;
    /// The instruction at which this copy of the method was entered: see `outline`.
    std::uint32_t copy = 0;
    /// Its last instruction has never run.
    bool is_cut = false;
    std::vector<edge> successors{};
    std::vector<std::uint32_t> predecessors{};

    /// The header of the innermost loop around it; its own number if it is one.
    std::uint32_t loop = none;
    // Of a header.
    std::uint32_t outer_loop = none;
    /// By the body's columns: the registers that the loop writes.
    std::vector<bool> assigned{};
    double iterations = 0;

    std::uint32_t successor_at(std::uint32_t target) const {
        return std::ranges::lower_bound(successors, target, {}, &edge::target)->block;
    }
};

/// The part of a method that has run, as blocks and loops. It has the handlers of each `throw`, and of each call or
/// check that is known to throw. A way to a handler may start within a block, and ends after the handler's
/// `catch_exception`.
///
/// Entered at an inner loop, a method would be irreducible. So a jump to before the entry leads into a new copy of the
/// method, and each copy finishes one iteration of the next enclosing loop.
class outline {
public:
    /// Instructions. A longer method stays in the lower tier.
    static constexpr std::uint32_t size_limit = 8000;

    outline(const method& outlined, code::code_pointer entry)
        : graph{*outlined.body}, live{graph, code::liveness::handlers::followed}, profile{outlined} {
        if (graph.size() > size_limit) return;
        is_target_.resize(graph.size());
        for (std::uint32_t index = 0; index < graph.size(); ++index) {
            for (const std::uint32_t target : graph.targets(index)) is_target_[target] = true;
        }
        for (const code::handler& each : graph.code().handlers()) is_target_[start_of(each) + 1] = true;
        const std::uint32_t first = entry == nullptr ? 0 : graph.index_at(entry);
        is_compilable = explore(first);
        if (reaches_handler_ && !(is_compilable && polls_in_every_cycle())) {
            follows_exceptions_ = false;
            is_compilable = explore(first);
        }
        if (is_compilable) weigh();
    }

    /// Whether it is a `throw`, or a call through which optimised code has had to leave for an exception.
    bool throws_at(std::uint32_t index) const {
        if (opcode_at(index) == code::opcode_of<code::op::throw_exception>) return true;
        if (opcode_at(index) < code::call_opcode(code::call_kind::static_method) || is_builtin(index)) return false;
        const code::reg& within_call = code::instruction_at<code::call_site>(graph[index].pc).result();
        return profile.has_failed(pointer_at<std::byte>(address_of(&within_call)), deopt_reason::exception);
    }

    /// Whether optimised code has often had to leave because one of its own checks failed.
    bool faults_at(std::uint32_t index) const { return profile.has_failed(graph[index].pc, deopt_reason::exception); }

    /// A `catch` clause starts by storing the exception in a variable, perhaps after a jump.
    bool ignores_exception(const code::handler& asked) const {
        const code::reg exception = graph[start_of(asked)].result;
        std::uint32_t first = start_of(asked) + 1;
        if (opcode_at(first) == code::opcode_of<code::op::jump>) first = graph.targets(first)[0];
        if (opcode_at(first) != code::opcode_of<code::op::move<code::reference>>)
            return !live.is_live_before(first, exception);
        return !live.is_live_before(first + 1, exception) && !live.is_live_before(first + 1, graph[first].result);
    }

    /// Those that may catch what an instruction throws, in the order in which they are tried.
    std::vector<const code::handler*> handlers_at(std::uint32_t index) const {
        std::vector<const code::handler*> covering;
        if (graph.code().handler_count == 0) return covering;
        const code::origin thrower = graph.code().origin_of(graph[index].pc);
        for (const code::handler& each : graph.code().handlers()) {
            if (!each.covers(thrower)) continue;
            covering.push_back(&each);
            if (each.catch_type_index == 0) break;
        }
        return covering;
    }

    bool has_ways_to_handlers(const basic_block& within, std::uint32_t index) const {
        return follows_exceptions_ && throwers_.contains({within.copy, index});
    }

    std::uint32_t start_of(const code::handler& asked) const {
        return graph.index_at(graph.code().start + asked.offset);
    }

    bool is_header(std::uint32_t number) const { return blocks[number].loop == number; }

    bool is_within(std::uint32_t number, std::uint32_t header) const {
        std::uint32_t around = blocks[number].loop;
        while (around != basic_block::none && around != header) around = blocks[around].outer_loop;
        return around == header;
    }

    /// Whether going on at `target` ends the innermost loop around a block.
    bool leaves_loop(const basic_block& from, std::uint32_t target) const {
        return from.loop != basic_block::none && !is_within(from.successor_at(target), from.loop);
    }

    code::flow_graph graph;
    code::liveness live;
    method_profile profile;
    /// The first is the entry.
    std::vector<basic_block> blocks;
    /// Reverse postorder.
    std::vector<std::uint32_t> order;
    bool is_compilable = false;
    /// About the nodes that its usual paths take, calls counting more.
    unsigned weight = 0;

private:
    std::uint8_t opcode_at(std::uint32_t index) const {
        return code::instruction_at<code::header>(graph[index].pc).opcode();
    }

    bool is_builtin(std::uint32_t index) const {
        return opcode_at(index) >= code::opcode_of<code::op::call_builtin<code::any>>;
    }

    bool ends_in_branch(const basic_block& asked) const {
        return !asked.is_cut && graph[asked.last].falls_through && !graph.targets(asked.last).empty();
    }

    std::uint32_t block_at(std::uint32_t copy, std::uint32_t first) {
        const auto [found, is_new] = numbers_.try_emplace({copy, first}, blocks.size());
        if (!is_new) return found->second;
        basic_block added{first, first, copy};
        for (;; ++added.last) {
            added.is_cut = !code::instruction_at<code::header>(graph[added.last].pc).has_operands();
            has_builtin_ |= is_builtin(added.last);
            const bool goes_on = graph[added.last].falls_through && graph.targets(added.last).empty();
            if (added.is_cut || !goes_on || is_target_[added.last + 1]) break;
        }
        blocks.push_back(std::move(added));
        return found->second;
    }

    std::vector<std::uint32_t> handlers_reached_from(const basic_block& from) {
        std::vector<std::uint32_t> targets;
        if (!follows_exceptions_ || graph.code().handler_count == 0) return targets;
        for (std::uint32_t index = from.first; index <= from.last; ++index) {
            if (!throws_at(index) && !faults_at(index)) continue;
            throwers_.emplace(from.copy, index);
            for (const code::handler* const each : handlers_at(index)) targets.push_back(start_of(*each) + 1);
        }
        reaches_handler_ |= !targets.empty();
        return targets;
    }

    void connect(std::uint32_t number) {
        const std::uint32_t last = blocks[number].last;
        std::vector<std::uint32_t> targets = handlers_reached_from(blocks[number]);
        if (!blocks[number].is_cut) {
            targets.insert(targets.end(), graph.targets(last).begin(), graph.targets(last).end());
            if (graph[last].falls_through) targets.push_back(last + 1);
        }
        std::ranges::sort(targets);
        targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
        for (const std::uint32_t target : targets) {
            const std::uint32_t reached = block_at(std::min(blocks[number].copy, target), target);
            blocks[number].successors.push_back({target, reached});
            blocks[reached].predecessors.push_back(number);
        }
    }

    /// Depth first, and the later successor first, so that the order follows the code's where it can.
    /// Returns whether what it finds can be compiled.
    bool explore(std::uint32_t entry) {
        blocks.clear();
        order.clear();
        numbers_.clear();
        std::vector<bool> is_seen{true};
        connect(block_at(entry, entry));
        std::vector<std::pair<std::uint32_t, std::size_t>> path{{0, blocks[0].successors.size()}};
        while (!path.empty() && blocks.size() <= size_limit) {
            auto& [number, unvisited] = path.back();
            if (unvisited == 0) {
                order.push_back(number);
                path.pop_back();
                continue;
            }
            const std::uint32_t next = blocks[number].successors[--unvisited].block;
            is_seen.resize(blocks.size());
            if (is_seen[next]) continue;
            is_seen[next] = true;
            connect(next);
            path.emplace_back(next, blocks[next].successors.size());
        }
        std::ranges::reverse(order);
        return !has_builtin_ && find_loops();
    }

    /// A handler that covers itself, or what follows it, can close a cycle that has no `loop` instruction.
    bool polls_in_every_cycle() const {
        std::vector<std::size_t> ways_in(blocks.size());
        std::vector<std::uint32_t> acyclic;
        for (const std::uint32_t number : order) {
            const bool polls = opcode_at(blocks[number].first) == code::opcode_of<code::op::loop>;
            ways_in[number] = polls ? 0 : blocks[number].predecessors.size();
            if (ways_in[number] == 0) acyclic.push_back(number);
        }
        for (std::size_t next = 0; next < acyclic.size(); ++next) {
            for (const basic_block::edge edge : blocks[acyclic[next]].successors) {
                if (ways_in[edge.block] != 0 && --ways_in[edge.block] == 0) acyclic.push_back(edge.block);
            }
        }
        return acyclic.size() == blocks.size();
    }

    /// False if the method is irreducible, or too large.
    bool find_loops() {
        if (order.size() != blocks.size()) return false;
        std::vector<std::uint32_t> rank(blocks.size());
        for (std::uint32_t i = 0; i < order.size(); ++i) rank[order[i]] = i;

        std::size_t work = 0;
        for (const std::uint32_t header : order) {
            std::vector<std::uint32_t> members;
            for (const std::uint32_t latch : blocks[header].predecessors) {
                if (rank[latch] >= rank[header]) members.push_back(latch);
            }
            if (members.empty()) continue;
            blocks[header].outer_loop = std::exchange(blocks[header].loop, header);
            std::vector<std::uint32_t> waiting = std::exchange(members, {header});
            while (!waiting.empty()) {
                const std::uint32_t number = waiting.back();
                waiting.pop_back();
                if (rank[number] < rank[header] || ++work > 16 * size_limit) return false;
                if (std::exchange(blocks[number].loop, header) == header) continue;
                members.push_back(number);
                waiting.insert(waiting.end(), blocks[number].predecessors.begin(), blocks[number].predecessors.end());
            }
            describe_loop(header, members);
        }
        return true;
    }

    void describe_loop(std::uint32_t header, const std::vector<std::uint32_t>& members) {
        constexpr double assumed_iterations = 8;
        std::vector<bool> assigned(graph.code().column_count());
        double iterations = 0;
        double exits = 0;
        for (const std::uint32_t number : members) {
            const basic_block& member = blocks[number];
            const bool is_handler =
                member.first != 0 && opcode_at(member.first - 1) == code::opcode_of<code::op::catch_exception>;
            for (std::uint32_t index = member.first - (is_handler ? 1 : 0); index <= member.last; ++index) {
                if (graph[index].result != code::no_register)
                    assigned[graph.code().column_of(graph[index].result)] = true;
            }
            if (!ends_in_branch(member)) continue;
            const branch_counts counts = profile.branch_at(graph[member.last].pc);
            const bool leaves_if_taken = leaves_loop(member, graph.targets(member.last)[0]);
            if (!leaves_if_taken && !leaves_loop(member, member.last + 1)) continue;
            iterations = std::max(iterations, double{0} + counts.taken + counts.not_taken);
            exits += leaves_if_taken ? counts.taken : counts.not_taken;
        }
        blocks[header].assigned = std::move(assigned);
        blocks[header].iterations =
            iterations == 0 ? assumed_iterations : std::max(1.0, iterations / std::max(exits, 1.0));
    }

    void weigh() {
        std::vector<bool> is_used(blocks.size());
        is_used[0] = true;
        for (const std::uint32_t number : order) {
            if (!is_used[number]) continue;
            const basic_block& each = blocks[number];
            for (std::uint32_t index = each.first; index <= each.last && !each.is_cut; ++index) {
                weight += opcode_at(index) >= code::call_opcode(code::call_kind::static_method) ? 3 : 1;
            }
            const branch_counts counts =
                ends_in_branch(each) ? profile.branch_at(graph[each.last].pc) : branch_counts{};
            for (const basic_block::edge edge : each.successors) {
                const std::uint32_t count = edge.target == each.last + 1 ? counts.not_taken : counts.taken;
                if (count != 0 || counts.taken + counts.not_taken == 0) is_used[edge.block] = true;
            }
        }
    }

    std::vector<bool> is_target_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> numbers_;
    /// By copy and index, as `throws_at` had them when that copy was explored: the profile may grow meanwhile.
    std::set<std::pair<std::uint32_t, std::uint32_t>> throwers_;
    bool follows_exceptions_ = true;
    bool reaches_handler_ = false;
    bool has_builtin_ = false;
};

}  // namespace vmkit::compiler::frontend
