#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/class_file.hpp>
#include <vmkit/code/flow_graph.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/cancellation/cancellation_state.hpp>
#include <vmkit/runtime/cancellation/finally_blocks.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/frames/site_format.hpp>

namespace vmkit {
namespace cancelling {

/// Finds a method's finally code, as that which is left when its ordinary code has been marked.
class finally_finder {
public:
    explicit finally_finder(const method& searched)
        : searched_{searched}, body_{*searched.body}, graph_{body_}, is_ordinary_(graph_.size()) {}

    /// By offset.
    std::vector<bool> run() {
        for (std::vector<std::uint32_t> starts{0}; !starts.empty();) {
            const std::vector<std::uint32_t> found = flow_from(starts.back());
            const bool is_handler = starts.back() != 0;
            starts.pop_back();
            if (is_handler && std::ranges::any_of(found, [this](auto each) { return passes_exceptions_on(each); })) {
                continue;
            }
            for (const std::uint32_t each : found) {
                is_ordinary_[each] = true;
                add_catch_blocks(each, starts);
            }
        }
        std::vector<bool> is_finally_code(body_.size);
        for (std::uint32_t offset = 0; offset != body_.size; ++offset) {
            is_finally_code[offset] = !is_ordinary_[graph_.index_at(body_.start + offset)];
        }
        return is_finally_code;
    }

private:
    /// The instructions that `start` leads to with no exception, up to those that are ordinary.
    std::vector<std::uint32_t> flow_from(std::uint32_t start) const {
        std::vector<bool> is_seen = is_ordinary_;
        std::vector<std::uint32_t> found;
        const auto reach = [&](std::uint32_t index) {
            if (!is_seen[index]) found.push_back(index);
            is_seen[index] = true;
        };
        reach(start);
        for (std::size_t done = 0; done != found.size(); ++done) {
            const std::uint32_t index = found[done];
            for (const std::uint32_t target : graph_.targets(index)) reach(target);
            if (graph_[index].falls_through && index + 1 != graph_.size()) reach(index + 1);
        }
        return found;
    }

    /// Each handler is added once.
    void add_catch_blocks(std::uint32_t index, std::vector<std::uint32_t>& starts) {
        if (graph_[index].is_pure) return;
        const code::origin thrower = body_.origin_of(graph_[index].pc);
        for (const code::handler& each : body_.handlers()) {
            if (each.catch_type_index == 0 || !each.covers(thrower)) continue;
            if (std::ranges::find(added_handlers_, each.offset) != added_handlers_.end()) continue;
            added_handlers_.push_back(each.offset);
            starts.push_back(graph_.index_at(body_.start + each.offset));
        }
    }

    /// Whether it is an `athrow`, or within a `try` that has a `finally`.
    bool passes_exceptions_on(std::uint32_t index) const {
        if (graph_[index].is_pure) return false;
        const code::origin from = body_.origin_of(graph_[index].pc);
        const auto is_its_finally = [&](const code::handler& each) {
            return each.catch_type_index == 0 && each.covers(from);
        };
        return opcode_at(searched_, from.bci) == classfile::opcode::athrow ||
               std::ranges::any_of(body_.handlers(), is_its_finally);
    }

    const method& searched_;
    const code::body& body_;
    const code::flow_graph graph_;
    std::vector<bool> is_ordinary_;
    std::vector<std::uint32_t> added_handlers_;
};

/// In the register code of the frame's own method, whatever is inlined there.
inline code::code_pointer own_pc_of(frame& asked) {
    if (!asked.is_optimized()) return asked.position().pc;
    sites::scope outermost{sites::site_of(asked).scope, nullptr, nullptr};
    while (outermost.caller != nullptr) outermost = sites::scope::read(outermost.caller, *asked.position().running);
    return outermost.pc;
}

inline bool is_finally_code(const cancellation_state::finally_frame& known, std::uint32_t offset) {
    return offset < known.is_finally_code.size() && known.is_finally_code[offset];
}

}  // namespace cancelling

VMKIT_DECL bool is_in_finally(const thread& asked, frame* newest) {
    if (asked.cancellation == nullptr || asked.cancellation->finally.in_frame == 0) return false;
    const cancellation_state::finally_frame& known = asked.cancellation->finally;
    while (newest != nullptr && address_of(newest) < known.in_frame) newest = newest->caller;
    if (address_of(newest) != known.in_frame || newest->position().running != known.running) return false;
    const code::code_pointer pc = cancelling::own_pc_of(*newest);
    return pc != nullptr && cancelling::is_finally_code(known, known.running->body->offset_of(pc));
}

VMKIT_DECL bool enter_finally(thread& self, frame& catcher, std::uint32_t handler_offset) {
    cancellation_state::finally_frame& known = cancellation_state_of(self).finally;
    const method& running = *catcher.position().running;
    if (known.running != &running) {
        known = {.running = &running, .is_finally_code = cancelling::finally_finder{running}.run()};
    }
    known.in_frame = cancelling::is_finally_code(known, handler_offset) ? address_of(&catcher) : 0;
    return known.in_frame != 0;
}

VMKIT_DECL void pace_finally(thread& self) {
    constexpr std::uint64_t polls_to_interpret = 4096;
    // Machine code does not notice the end of the block. A loop that swallows the cancellation there would never end.
    if (self.cancellation->was_swallowed || ++self.cancellation->finally_polls % polls_to_interpret != 0) return;
    withdraw_poll(self);
    if (self.must_stand_still.load() || due_cancellation(self) != nullptr) request_poll(self);
}

}  // namespace vmkit
