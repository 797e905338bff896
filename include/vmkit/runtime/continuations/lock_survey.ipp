#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/code/flow_graph.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/runtime/continuations/lock_survey.hpp>
#include <vmkit/runtime/frames/site_format.hpp>

namespace vmkit {

namespace detail {

/// The most monitors that a method holds before each instruction, over all paths. For what compilers make of
/// `synchronized`, all paths agree.
class lock_depths {
public:
    explicit lock_depths(const code::body& body) : graph_{body}, before_(graph_.size(), unreached) {
        flow_to(0, 0);
        while (!waiting_.empty()) {
            const std::uint32_t index = waiting_.back();
            waiting_.pop_back();
            follow(index);
        }
    }

    bool any_at(code::code_pointer pc) const { return before_[graph_.index_at(pc)] > 0; }

private:
    static constexpr int unreached = -1;
    /// What a loop that enters more than it exits comes to. No exit undoes it.
    static constexpr int countless = 256;

    void follow(std::uint32_t index) {
        const code::flow_graph::node& node = graph_[index];
        int depth = before_[index];
        if (!node.is_pure) follow_exception(node.pc, depth);
        if (depth != countless) {
            const auto performed = code::instruction_at<code::header>(node.pc).opcode();
            if (performed == code::opcode_of<code::op::monitor_enter>) ++depth;
            if (performed == code::opcode_of<code::op::monitor_exit> && depth > 0) --depth;
        }
        if (node.falls_through) flow_to(index + 1, depth);
        for (const std::uint32_t target : graph_.targets(index)) flow_to(target, depth);
    }

    void follow_exception(code::code_pointer pc, int depth) {
        const code::body& body = graph_.code();
        const code::origin thrower = body.origin_of(pc);
        for (const code::handler& each : body.handlers()) {
            if (!each.covers(thrower)) continue;
            flow_to(graph_.index_at(body.start + each.offset), depth);
            if (each.catch_type_index == 0) return;
        }
    }

    void flow_to(std::uint32_t index, int depth) {
        if (depth <= before_[index]) return;
        before_[index] = depth;
        waiting_.push_back(index);
    }

    code::flow_graph graph_;
    std::vector<int> before_;
    std::vector<std::uint32_t> waiting_;
};

inline bool stands_within_lock(frame& asked) {
    method& outermost = *asked.position().running;
    if (!asked.is_optimized()) return lock_depths{*outermost.body}.any_at(asked.position().pc);
    for (sites::record next = sites::site_of(asked).scope; next != nullptr;) {
        const sites::scope each = sites::scope::read(next, outermost);
        if (lock_depths{*each.running->body}.any_at(each.pc)) return true;
        next = each.caller;
    }
    return false;
}

}  // namespace detail

VMKIT_DECL bool lock_survey::holds_lock(frame& asked) {
    const std::uint64_t key = key_of(asked);
    const std::lock_guard lock{mutex_};
    auto known = answers_.find(key);
    if (known == answers_.end()) known = answers_.emplace(key, detail::stands_within_lock(asked)).first;
    if (!known->second) place_of(key).store(key, std::memory_order_relaxed);
    return known->second;
}

VMKIT_DECL void lock_survey::forget() {
    if (answers_.empty()) return;
    for (const auto& [key, answer] : answers_) place_of(key).store(0, std::memory_order_relaxed);
    answers_.clear();
}

}  // namespace vmkit
