#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <vmkit/code/flow_graph.hpp>
#include <vmkit/code/instruction_set.hpp>

namespace vmkit::code::translation {

/// Proves that a method exits exactly the monitors that it entered, newest first, on every path (JVMS 2.11.10).
/// The proof succeeds for what compilers make of `synchronized`.
class lock_balance {
public:
    explicit lock_balance(const body& code) : graph_{code}, before_(graph_.size()) {}

    bool prove() {
        flow_to(0, {});
        while (holds_ && !waiting_.empty()) {
            const std::uint32_t index = waiting_.back();
            waiting_.pop_back();
            follow(index, *before_[index]);
        }
        return holds_;
    }

private:
    /// Forgetting an alias is safe, and keeps the work linear.
    static constexpr std::size_t alias_limit = 64;

    /// A register that holds the object locked at a depth, counted from 1.
    struct alias {
        std::uint16_t depth;
        reg slot;

        bool operator==(const alias&) const = default;
    };

    /// Aliases one past `depth` are the two sides of the latest move, which the next instruction may lock.
    struct locks {
        std::uint16_t depth = 0;
        std::vector<alias> aliases;

        bool has(alias wanted) const { return std::ranges::find(aliases, wanted) != aliases.end(); }

        void add(alias added) {
            if (aliases.size() < alias_limit && !has(added)) aliases.push_back(added);
        }

        void forget_deeper() {
            std::erase_if(aliases, [this](alias each) { return each.depth > depth; });
        }

        void overwrite(reg result) {
            forget_deeper();
            std::erase_if(aliases, [result](alias each) { return each.slot == result; });
        }

        void copy(reg source, reg result) {
            overwrite(result);
            for (std::size_t i = aliases.size(); i-- != 0;) {
                if (aliases[i].slot == source) add({aliases[i].depth, result});
            }
            for (const reg side : {source, result}) add({static_cast<std::uint16_t>(depth + 1), side});
        }

        void enter(reg source) {
            const alias locked{static_cast<std::uint16_t>(depth + 1), source};
            if (!has(locked)) forget_deeper();
            add(locked);
            ++depth;
        }

        /// Returns whether that is known to be the newest lock.
        bool exit(reg source) {
            if (!has({depth, source})) return false;
            --depth;
            forget_deeper();
            return true;
        }
    };

    void follow(std::uint32_t index, locks held) {
        const flow_graph::node& node = graph_[index];
        const std::uint8_t performed = instruction_at<header>(node.pc).opcode();
        // Exiting a monitor that is held cannot fail.
        if (!node.is_pure && performed != opcode_of<op::monitor_exit>) follow_exception(node.pc, held);

        switch (performed) {
        case opcode_of<op::monitor_enter>: held.enter(graph_.inputs(index)[0]); break;
        case opcode_of<op::monitor_exit>: holds_ &= held.exit(graph_.inputs(index)[0]); break;
        case opcode_of<op::move<reference>>: held.copy(graph_.inputs(index)[0], node.result); break;
        case opcode_of<op::return_value>:
        case opcode_of<op::return_void>: holds_ &= held.depth == 0; break;
        default: held.overwrite(node.result);
        }
        if (node.falls_through) flow_to(index + 1, held);
        for (const std::uint32_t target : graph_.targets(index)) flow_to(target, held);
    }

    void follow_exception(code_pointer pc, const locks& held) {
        const body& code = graph_.code();
        const origin thrower = code.origin_of(pc);
        for (const handler& each : code.handlers()) {
            if (!each.covers(thrower)) continue;
            flow_to(graph_.index_at(code.start + each.offset), held);
            if (each.catch_type_index == 0) return;
        }
        holds_ &= held.depth == 0;
    }

    void flow_to(std::uint32_t index, const locks& arriving) {
        std::optional<locks>& known = before_[index];
        if (!known) {
            known = arriving;
        } else {
            holds_ &= known->depth == arriving.depth;
            if (std::erase_if(known->aliases, [&](alias each) { return !arriving.has(each); }) == 0) return;
        }
        waiting_.push_back(index);
    }

    flow_graph graph_;
    std::vector<std::optional<locks>> before_;
    std::vector<std::uint32_t> waiting_;
    bool holds_ = true;
};

}  // namespace vmkit::code::translation
