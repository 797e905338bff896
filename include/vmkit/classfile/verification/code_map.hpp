#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/verification/rejection.hpp>

namespace vmkit::classfile::verification {

/// What stands at each bci of a method.
class code_map {
public:
    struct position {
        bool starts_instruction = false;
        bool starts_try = false;
        std::uint16_t frame_number = 0;  ///< Counts from one; zero where the stack map has no frame.
    };

    void reset(byte_span code) {
        code_ = code;
        positions_.assign(code.size(), {});
        for (std::size_t bci = 0; bci < code.size();) {
            const std::size_t length = instruction_length(code, bci);
            if (length == 0) throw rejection{.headline = "Bad instruction", .bci = bci};
            positions_[bci].starts_instruction = true;
            bci += length;
        }
    }

    position& operator[](std::size_t bci) { return positions_[bci]; }
    bool is_instruction(std::size_t bci) const { return bci < positions_.size() && positions_[bci].starts_instruction; }
    bool is_new(std::size_t bci) const { return is_instruction(bci) && opcode{code_[bci]} == opcode::new_; }
    bool is_range(std::size_t start, std::size_t end) const {
        return is_instruction(start) && (end == code_.size() || is_instruction(end));
    }

private:
    byte_span code_;
    std::vector<position> positions_;
};

/// Frames times variables times handlers can be enormous in a small file. Compilers stay far below this limit.
class work_limit {
public:
    void spend(std::size_t steps) {
        spent_ += steps;
        if (spent_ > max_steps) reject("Method too complex to verify: more than {} steps", max_steps);
    }

private:
    static constexpr std::size_t max_steps = std::size_t{1} << 28;

    std::size_t spent_ = 0;
};

}  // namespace vmkit::classfile::verification
