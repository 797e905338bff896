#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include <vmkit/compiler/x64/conventions.hpp>

namespace vmkit::compiler::x64 {

/// What a conditional instruction asks of the flags, as the processor numbers it.
enum class when : std::uint8_t {
    overflow = 0,
    below = 2,
    not_below,
    equal,
    not_equal,
    not_above,
    above,
    parity = 10,
    less = 12,
    not_less,
    not_greater,
    greater,
    always,
};

constexpr when operator!(when test) { return static_cast<when>(static_cast<unsigned>(test) ^ 1); }

enum class label : std::uint32_t {};

/// An assembler whose jumps get the shortest form that reaches, and whose slow paths are written where they belong and
/// placed after everything else. xbyak's own labels serve only between two calls of the functions here.
class relaxing_assembler : public assembler {
public:
    explicit relaxing_assembler(std::pmr::memory_resource& arena);

    label new_label();
    void place(label here);
    void jump(when test, label target);
    void jump(label target) { jump(when::always, target); }
    /// `boundary` is at most 32, as code is installed.
    void align_to(unsigned boundary);
    /// The last four bytes emitted become the label's address plus `addend`.
    void end_with_address(label target, std::uint32_t addend = 0);
    void emit_bytes(std::span<const std::uint8_t> data);
    /// Makes room in xbyak's buffer.
    void flush();

    /// Nothing falls into what is emitted between these two, nor out of it. They nest.
    void begin_out_of_line();
    void end_out_of_line();
    /// What follows comes after all that is out of line.
    void begin_trailer();

    /// Adds to `relocations` as `machine_code` has them.
    std::span<const std::uint8_t> finish(std::vector<std::uint32_t>& relocations);
    /// After `finish`.
    std::uint32_t offset_of_label(label asked) const { return label_offsets_[static_cast<std::uint32_t>(asked)]; }

private:
    /// Plain bytes, and then one thing whose size or value depends on where everything ends up.
    struct piece {
        enum class kind : std::uint8_t { nothing, label, short_jump, long_jump, alignment, address };

        std::uint32_t begin;
        std::uint32_t size;
        label target;
        std::uint32_t number;
        std::uint8_t section;
        kind ending;
        when test;

        std::uint32_t ending_size(std::uint32_t offset) const;
    };

    void end_piece(piece::kind ending, label target = {}, std::uint32_t number = 0, when test = when::always);
    void gather_sections();
    std::uint32_t measure();
    bool lengthen_jumps(bool all);
    void write_ending(const piece& ended, std::uint8_t* start, std::uint32_t offset) const;

    std::pmr::memory_resource& arena_;
    std::pmr::vector<std::uint8_t> plain_;
    std::pmr::vector<piece> pieces_;
    std::pmr::vector<std::uint32_t> label_offsets_;
    std::uint32_t piece_begin_ = 0;
    std::uint8_t section_ = 0;
};

}  // namespace vmkit::compiler::x64
