#pragma once

#include <cstring>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include <vmkit/code/body.hpp>
#include <vmkit/code/instruction_set.hpp>

namespace vmkit::code {

/// Writes one method's register code.
class assembler {
public:
    /// Registers that a method may have. One that needs more is refused.
    static constexpr unsigned register_limit = 24'000;

    /// With the receiver; a long or a double counts once.
    explicit assembler(unsigned argument_count) : argument_count_{argument_count} {
        // Most methods then never grow these.
        bytes_.reserve(1000);
        origins_.reserve(64);
        calls_.reserve(32);
        labels_.reserve(32);
        label_uses_.reserve(32);
    }

    /// All locals come before the first temporary.
    reg new_local();
    reg new_temporary();

    destination new_label();
    void bind(destination label);

    /// Of the instructions that follow.
    void set_origin(origin from) { origin_ = from; }
    origin current_origin() const { return origin_; }

    template <class Op>
    void emit(Op instruction) {
        append(instruction, opcode_of<Op>);
    }

    template <class Op>
    void emit_unresolved(Op instruction) {
        append(instruction, opcode_of<Op> | header::unresolved);
    }

    /// `opcode` is a `call_opcode`, perhaps unresolved.
    void emit_call(std::uint16_t opcode, std::uint16_t pool_index, std::span<const reg> arguments, reg result,
                   bool returns_reference);
    /// `no_register` returns void.
    void emit_return(reg result) {
        result == no_register ? emit(op::return_void{}) : emit(op::return_value{.source = result});
    }
    void emit_switch(reg key, std::span<const op::switch_case> cases, destination otherwise);
    void emit_new_multi_array(reg result, std::uint16_t pool_index, std::span<const reg> lengths);

    /// If the last instruction wrote `from`, and no label has been bound since, makes it write `to` instead.
    bool redirect_result(reg from, reg to);

    /// `entry.offset` is ignored.
    void add_handler(handler entry, destination label);

    body& finish(std::pmr::memory_resource& arena);

private:
    struct label_use {
        std::uint32_t instruction;
        std::uint32_t operand;
    };

    template <class Op>
    void append(Op& instruction, std::uint16_t opcode) {
        instruction.head.bits = opcode;
        const std::uint32_t start = begin_instruction(is_pure<Op>);
        append_bytes(&instruction, sizeof(Op));
        if constexpr (requires { instruction.result.slot; }) last_result_ = start + offset_of(&Op::result);
        if constexpr (requires { instruction.to; }) label_uses_.push_back({start, start + offset_of(&Op::to)});
    }

    template <class T>
    T& at(std::uint32_t offset) {
        return *reinterpret_cast<T*>(bytes_.data() + offset);
    }

    std::uint32_t begin_instruction(bool pure);
    void append_bytes(const void* data, std::size_t size);
    std::uint32_t size() const { return static_cast<std::uint32_t>(bytes_.size()); }

    std::vector<std::byte> bytes_;
    std::vector<std::uint32_t> labels_;
    std::vector<label_use> label_uses_;
    std::vector<std::uint32_t> calls_;
    std::vector<origin_entry> origins_;
    std::vector<handler> handlers_;
    origin origin_;
    std::optional<std::uint32_t> last_result_;
    unsigned argument_count_;
    unsigned local_count_ = 0;
    unsigned register_count_ = 0;
    std::size_t longest_call_ = 0;
};

}  // namespace vmkit::code
