#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include <vmkit/compiler/x64/relaxing_assembler.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::x64 {

namespace detail {

/// It holds what is emitted for one node.
inline address_range staging_buffer(std::pmr::memory_resource& arena) {
    constexpr std::size_t size = 16 * kibibyte;
    const address begin = address_of(arena.allocate(size, 32));
    return {begin, begin + size};
}

/// One `nop` for each eight bytes.
inline void fill_with_nops(std::uint8_t* at, std::uint32_t size) {
    static constexpr std::uint8_t nops[8][8] = {{0x90},
                                                {0x66, 0x90},
                                                {0x0F, 0x1F, 0x00},
                                                {0x0F, 0x1F, 0x40},
                                                {0x0F, 0x1F, 0x44},
                                                {0x66, 0x0F, 0x1F, 0x44},
                                                {0x0F, 0x1F, 0x80},
                                                {0x0F, 0x1F, 0x84}};
    while (size != 0) {
        const std::uint32_t length = std::min(size, 8U);
        at = std::copy_n(nops[length - 1], length, at);
        size -= length;
    }
}

}  // namespace detail

VMKIT_DECL relaxing_assembler::relaxing_assembler(std::pmr::memory_resource& arena)
    : assembler{detail::staging_buffer(arena)},
      arena_{arena},
      plain_{&arena},
      pieces_{&arena},
      label_offsets_{&arena} {}

VMKIT_DECL label relaxing_assembler::new_label() {
    label_offsets_.push_back(0);
    return static_cast<label>(label_offsets_.size() - 1);
}

VMKIT_DECL void relaxing_assembler::place(label here) { end_piece(piece::kind::label, here); }

VMKIT_DECL void relaxing_assembler::jump(when test, label target) {
    end_piece(piece::kind::short_jump, target, 0, test);
}

VMKIT_DECL void relaxing_assembler::align_to(unsigned boundary) { end_piece(piece::kind::alignment, {}, boundary); }

VMKIT_DECL void relaxing_assembler::end_with_address(label target, std::uint32_t addend) {
    setSize(getSize() - sizeof(std::uint32_t));
    end_piece(piece::kind::address, target, addend);
}

VMKIT_DECL void relaxing_assembler::emit_bytes(std::span<const std::uint8_t> data) {
    flush();
    plain_.insert(plain_.end(), data.begin(), data.end());
}

VMKIT_DECL void relaxing_assembler::flush() {
    plain_.insert(plain_.end(), getCode(), getCode() + getSize());
    setSize(0);
}

VMKIT_DECL void relaxing_assembler::begin_out_of_line() {
    end_piece(piece::kind::nothing);
    ++section_;
}

VMKIT_DECL void relaxing_assembler::end_out_of_line() {
    end_piece(piece::kind::nothing);
    --section_;
}

VMKIT_DECL void relaxing_assembler::begin_trailer() {
    end_piece(piece::kind::nothing);
    section_ = UINT8_MAX;
}

VMKIT_DECL void relaxing_assembler::end_piece(piece::kind ending, label target, std::uint32_t number, when test) {
    flush();
    const auto end = static_cast<std::uint32_t>(plain_.size());
    if (ending == piece::kind::nothing && end == piece_begin_) return;
    pieces_.push_back({piece_begin_, end - piece_begin_, target, number, section_, ending, test});
    piece_begin_ = end;
}

VMKIT_DECL std::uint32_t relaxing_assembler::piece::ending_size(std::uint32_t offset) const {
    switch (ending) {
    case kind::short_jump: return 2;
    case kind::long_jump: return test == when::always ? 5 : 6;
    case kind::alignment: return -offset & (number - 1);
    case kind::address: return 4;
    default: return 0;
    }
}

VMKIT_DECL void relaxing_assembler::gather_sections() {
    std::array<std::uint32_t, UINT8_MAX + 1> next{};
    for (const piece& each : pieces_) ++next[each.section];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    std::pmr::vector<piece> gathered{pieces_.size(), &arena_};
    for (const piece& each : pieces_) gathered[next[each.section]++] = each;
    pieces_.swap(gathered);
}

VMKIT_DECL std::uint32_t relaxing_assembler::measure() {
    std::uint32_t offset = 0;
    for (const piece& each : pieces_) {
        offset += each.size;
        if (each.ending == piece::kind::label) label_offsets_[static_cast<std::uint32_t>(each.target)] = offset;
        offset += each.ending_size(offset);
    }
    return offset;
}

VMKIT_DECL bool relaxing_assembler::lengthen_jumps(bool all) {
    bool has_changed = false;
    std::uint32_t offset = 0;
    for (piece& each : pieces_) {
        offset += each.size;
        offset += each.ending_size(offset);
        if (each.ending != piece::kind::short_jump) continue;
        if (!all && Xbyak::inner::IsInDisp8(offset_of_label(each.target) - offset)) continue;
        each.ending = piece::kind::long_jump;
        has_changed = true;
    }
    return has_changed;
}

VMKIT_DECL void relaxing_assembler::write_ending(const piece& ended, std::uint8_t* start, std::uint32_t offset) const {
    std::uint8_t* at = start + offset;
    const std::uint32_t size = ended.ending_size(offset);
    if (ended.ending == piece::kind::alignment) return detail::fill_with_nops(at, size);
    if (size == 0) return;
    const auto test = static_cast<std::uint8_t>(ended.test);
    std::uint32_t value = offset_of_label(ended.target) + ended.number;
    if (ended.ending != piece::kind::address) value -= offset + size;
    if (ended.ending == piece::kind::short_jump) {
        at[0] = ended.test == when::always ? 0xEB : 0x70 | test;
        at[1] = static_cast<std::uint8_t>(value);
        return;
    }
    if (ended.ending == piece::kind::long_jump) {
        if (ended.test != when::always) *at++ = 0x0F;
        *at++ = ended.test == when::always ? 0xE9 : 0x80 | test;
    }
    std::memcpy(at, &value, sizeof(value));
}

VMKIT_DECL std::span<const std::uint8_t> relaxing_assembler::finish(std::vector<std::uint32_t>& relocations) {
    end_piece(piece::kind::nothing);
    gather_sections();
    // Each round can push further jumps out of reach. Code on which that goes on for long gets long jumps throughout.
    constexpr int most_rounds = 16;
    std::uint32_t size = measure();
    for (int round = 0; lengthen_jumps(round == most_rounds); ++round) size = measure();

    auto* const start = static_cast<std::uint8_t*>(arena_.allocate(size));
    std::uint32_t offset = 0;
    for (const piece& each : pieces_) {
        std::copy_n(plain_.data() + each.begin, each.size, start + offset);
        offset += each.size;
        if (each.ending == piece::kind::address) relocations.push_back(offset);
        write_ending(each, start, offset);
        offset += each.ending_size(offset);
    }
    return {start, size};
}

}  // namespace vmkit::compiler::x64
