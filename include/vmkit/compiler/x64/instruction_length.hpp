#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace vmkit::compiler::x64 {

namespace decoding {

/// Which table an opcode is in: the plain one, or those after 0F, 0F 38 and 0F 3A.
enum opcode_map : std::uint8_t { plain, after_0f, after_0f38, after_0f3a };

constexpr bool is_among(std::uint8_t byte, std::string_view bytes) {
    return bytes.find(static_cast<char>(byte)) != bytes.npos;
}

/// Of the ModRM byte and what it calls for.
constexpr std::size_t operand_length(const std::uint8_t* modrm) {
    const unsigned mode = modrm[0] >> 6;
    const bool has_index_byte = (modrm[0] & 7) == 4;
    const unsigned base = modrm[has_index_byte ? 1 : 0] & 7;
    const std::size_t displacement = mode == 1 ? 1 : mode == 2 || base == 5 ? 4 : 0;
    return (has_index_byte ? 2 : 1) + displacement;
}

constexpr std::size_t immediate_length(opcode_map map, const std::uint8_t* opcode, bool is_16_bit) {
    if (map == after_0f) return is_among(*opcode, "\x70\xA4\xAC\xBA\xC2\xC4\xC6") ? 1 : 0;
    if (map != plain) return map == after_0f3a ? 1 : 0;
    const bool is_test = (opcode[1] >> 3 & 7) == 0;
    if (is_among(*opcode, "\x6B\x80\x83\xC0\xC1\xC6") || (*opcode == 0xF6 && is_test)) return 1;
    if (is_among(*opcode, "\x69\x81\xC7") || (*opcode == 0xF7 && is_test)) return is_16_bit ? 2 : 4;
    return 0;
}

}  // namespace decoding

/// The length of an instruction that reads or writes data in memory, other than through the stack pointer.
constexpr std::size_t length_of_memory_access(const std::uint8_t* start) {
    using namespace decoding;
    const std::uint8_t* at = start;
    bool is_16_bit = false;
    for (; is_among(*at, "\x66\x67\xF0\xF2\xF3\x2E\x3E\x64\x65"); ++at) is_16_bit |= *at == 0x66;
    if ((*at & 0xF0) == 0x40) is_16_bit &= (*at++ & 8) == 0;

    opcode_map map = plain;
    if (*at == 0xC5) {  // The two forms of VEX, then EVEX.
        map = after_0f;
        at += 2;
    } else if (*at == 0xC4 || *at == 0x62) {
        map = static_cast<opcode_map>(at[1] & 3);
        at += *at == 0xC4 ? 3 : 4;
    } else if (*at == 0x0F) {
        map = at[1] == 0x38 ? after_0f38 : at[1] == 0x3A ? after_0f3a : after_0f;
        at += map == after_0f ? 1 : 2;
    }

    const std::size_t through_opcode = at + 1 - start;
    const bool is_string_operation = map == plain && *at >= 0xA4 && *at <= 0xAF;
    return is_string_operation ? through_opcode
                               : through_opcode + operand_length(at + 1) + immediate_length(map, at, is_16_bit);
}

}  // namespace vmkit::compiler::x64
