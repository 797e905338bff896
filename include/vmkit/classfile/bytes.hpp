#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <vmkit/classfile/errors.hpp>

namespace vmkit::classfile {

using byte_span = std::span<const std::uint8_t>;

// Big-endian numbers, unchecked.
constexpr std::uint16_t read_u2(const std::uint8_t* at) { return static_cast<std::uint16_t>(at[0] << 8 | at[1]); }
constexpr std::uint32_t read_u4(const std::uint8_t* at) { return std::uint32_t{read_u2(at)} << 16 | read_u2(at + 2); }
constexpr std::uint64_t read_u8(const std::uint8_t* at) { return std::uint64_t{read_u4(at)} << 32 | read_u4(at + 4); }
constexpr std::int8_t read_s1(const std::uint8_t* at) { return static_cast<std::int8_t>(*at); }
constexpr std::int16_t read_s2(const std::uint8_t* at) { return static_cast<std::int16_t>(read_u2(at)); }
constexpr std::int32_t read_s4(const std::uint8_t* at) { return static_cast<std::int32_t>(read_u4(at)); }

/// Rows of `Row::encoded_size` bytes, each decoded by `Row::decode` when it is read.
template <class Row>
class table {
public:
    struct iterator {
        const std::uint8_t* at;

        auto operator*() const { return Row::decode(at); }
        iterator& operator++() {
            at += Row::encoded_size;
            return *this;
        }
        bool operator==(const iterator&) const = default;
    };

    table() = default;
    explicit table(byte_span rows) : rows_{rows} {}

    std::size_t size() const { return rows_.size() / Row::encoded_size; }
    bool empty() const { return rows_.empty(); }
    auto operator[](std::size_t index) const { return Row::decode(rows_.data() + index * Row::encoded_size); }
    iterator begin() const { return {rows_.data()}; }
    iterator end() const { return {rows_.data() + rows_.size()}; }

private:
    byte_span rows_;
};

struct index_row {
    static constexpr std::size_t encoded_size = 2;
    static std::uint16_t decode(const std::uint8_t* at) { return read_u2(at); }
};

/// A list of constant pool indexes.
using index_table = table<index_row>;

/// Reads forwards, and throws truncation_error rather than pass the end.
class byte_cursor {
public:
    explicit byte_cursor(byte_span bytes) : at_{bytes.data()}, end_{bytes.data() + bytes.size()} {}

    const std::uint8_t* position() const { return at_; }
    std::size_t remaining() const { return static_cast<std::size_t>(end_ - at_); }
    bool at_end() const { return at_ == end_; }
    byte_span rest() const { return {at_, end_}; }

    byte_span take(std::size_t count) {
        if (count > remaining()) throw_truncation_error();
        at_ += count;
        return {at_ - count, count};
    }
    std::uint8_t u1() { return take(1)[0]; }
    std::uint16_t u2() { return read_u2(take(2).data()); }
    std::uint32_t u4() { return read_u4(take(4).data()); }

    template <class Row>
    table<Row> rows(std::size_t count) {
        return table<Row>{take(count * Row::encoded_size)};
    }
    /// A two-byte count and that many rows.
    template <class Row>
    table<Row> counted_rows() {
        return rows<Row>(u2());
    }

private:
    const std::uint8_t* at_;
    const std::uint8_t* end_;
};

}  // namespace vmkit::classfile
