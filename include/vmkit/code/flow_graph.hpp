#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <vmkit/code/body.hpp>
#include <vmkit/support/bit_matrix.hpp>

namespace vmkit::code {

/// A method's instructions, reduced to what they declare: the registers that they use and where they go.
/// Resolving an instruction changes none of that.
class flow_graph {
public:
    struct node {
        code_pointer pc = nullptr;
        std::uint32_t first_input = 0;
        std::uint32_t first_target = 0;
        reg result = no_register;
        bool result_is_reference = false;
        bool is_pure = false;
        bool falls_through = false;
    };

    explicit flow_graph(const body& code);

    const body& code() const { return *code_; }
    std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size() - 1); }
    const node& operator[](std::uint32_t index) const { return nodes_[index]; }

    std::span<const reg> inputs(std::uint32_t index) const {
        return {inputs_.data() + nodes_[index].first_input, inputs_.data() + nodes_[index + 1].first_input};
    }
    /// Where it branches to, handlers aside.
    std::span<const std::uint32_t> targets(std::uint32_t index) const {
        return {targets_.data() + nodes_[index].first_target, targets_.data() + nodes_[index + 1].first_target};
    }
    /// Visits the first instruction of each handler that covers an instruction.
    void for_each_handler(std::uint32_t index, auto visit) const {
        if (handler_starts_.empty() || nodes_[index].is_pure) return;
        const origin thrower = code_->origin_of(nodes_[index].pc);
        for (std::size_t i = 0; i < handler_starts_.size(); ++i) {
            if (code_->handlers()[i].covers(thrower)) visit(handler_starts_[i]);
        }
    }
    /// The instruction within which `pc` lies.
    std::uint32_t index_at(code_pointer pc) const;

private:
    const body* code_;
    /// One more than there are instructions, to end the last one's ranges.
    std::vector<node> nodes_;
    std::vector<reg> inputs_;
    std::vector<std::uint32_t> targets_;
    std::vector<std::uint32_t> handler_starts_;
};

/// Which of a method's registers may still be read.
class liveness {
public:
    /// Where they are ignored, the answer for a variable holds only while nothing is thrown.
    enum class handlers : std::uint8_t { ignored, followed };

    explicit liveness(const flow_graph& graph, handlers treatment = handlers::ignored);

    bool is_live_before(std::uint32_t instruction, reg slot) const {
        return live_.test(instruction, code_->column_of(slot));
    }

private:
    const body* code_;
    bit_matrix live_;
};

/// The registers that a collector must visit in a frame whose pc is `pc`, given the arguments that are references.
/// A temporary counts while it is live. A variable counts while it holds a reference, as it does in HotSpot's
/// interpreter: programs come to rely on that.
std::vector<reg> reference_registers(const body& code, code_pointer pc, std::span<const reg> reference_arguments);

/// One line for each instruction.
std::string disassemble(const body& code);

}  // namespace vmkit::code
