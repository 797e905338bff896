#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

#include <vmkit/jdk/builtins/adapter.hpp>
#include <vmkit/jdk/builtins/magnitudes.hpp>
#include <vmkit/jdk/builtins/raw_memory.hpp>
#include <vmkit/runtime/objects.hpp>
#include <vmkit/runtime/rooted.hpp>

namespace vmkit::jdk {

namespace library_loops {

using std::int32_t;
using std::int64_t;
using latin1 = std::uint8_t;

[[noreturn]] inline void throw_outside(thread& self, int64_t start, int64_t length) {
    throw_new(self, "java/lang/ArrayIndexOutOfBoundsException",
              concat("Index ", start < 0 ? start : std::max(start, length), " out of bounds for length ", length));
}

/// What a loop over `count` elements from `start` touches. A byte[] may be taken as UTF-16. The library checks bounds
/// before it gets here, but a StringBuilder that threads race on slips past such checks.
template <class T>
std::span<T> slice(thread& self, object* array, int64_t start, int64_t count) {
    if (count <= 0) return {};
    const int64_t bytes = int64_t{length_of(self, require_non_null(self, array))} << array->shape->element_shift;
    const int64_t length = bytes / int64_t{sizeof(T)};
    if (start < 0 || start + count > length) throw_outside(self, start, length);
    return {&array->at<T>(self.heap.layout().elements_offset) + start, static_cast<std::size_t>(count)};
}

template <class T>
std::span<T> whole(thread& self, object* array) {
    return elements_of<T>(self, require_non_null(self, array));
}

inline std::string_view text_slice(thread& self, object* array, int64_t start, int64_t count) {
    const std::span<char> characters = slice<char>(self, array, start, count);
    return {characters.data(), characters.size()};
}

// Comparing and searching.

/// The index of the first element that differs, or else the complement of how many are left to compare: none.
inline int32_t mismatch(thread&, object* left, int64_t left_offset, object* right, int64_t right_offset, int32_t count,
                        int32_t shift) {
    const std::size_t size = static_cast<std::size_t>(std::max(count, 0)) << shift;
    const std::size_t at = first_difference(raw_address(left, left_offset), raw_address(right, right_offset), size);
    return at == size ? ~0 : static_cast<int32_t>(at >> shift);
}

inline bool equal_text(thread& self, object* left, object* right) {
    const auto first = whole<latin1>(self, left);
    const auto second = whole<latin1>(self, right);
    return first.size() == second.size() && std::memcmp(first.data(), second.data(), first.size()) == 0;
}

inline int32_t compare_text(thread& self, object* left, object* right) {
    const auto first = whole<std::byte>(self, left);
    const auto second = whole<std::byte>(self, right);
    const std::size_t shared = std::min(first.size(), second.size());
    const std::size_t at = first_difference(first.data(), second.data(), shared);
    if (at == shared) return static_cast<int32_t>(std::ssize(first) - std::ssize(second));
    return std::to_integer<int32_t>(first[at]) - std::to_integer<int32_t>(second[at]);
}

/// Four characters a turn, so that the multiplications need not wait for each other.
inline int32_t hash_text(thread& self, object* array) {
    std::span<latin1> rest = whole<latin1>(self, array);
    std::uint32_t hash = 0;
    for (; rest.size() >= 4; rest = rest.subspan(4)) {
        hash = hash * (31 * 31 * 31 * 31) + (rest[0] * (31 * 31 * 31) + rest[1] * (31 * 31) + rest[2] * 31 + rest[3]);
    }
    for (const latin1 character : rest) hash = hash * 31 + character;
    return static_cast<int32_t>(hash);
}

inline int32_t index_from(int32_t start, std::size_t found) {
    return found == std::string_view::npos ? -1 : start + static_cast<int32_t>(found);
}

inline int32_t find_character(thread& self, object* text, char wanted, int32_t start, int32_t end) {
    return index_from(start, text_slice(self, text, start, int64_t{end} - start).find(wanted));
}

inline int32_t find_text(thread& self, object* text, int32_t end, object* wanted, int32_t wanted_size, int32_t start) {
    const std::string_view searched = text_slice(self, text, start, int64_t{end} - start);
    return index_from(start, searched.find(text_slice(self, wanted, 0, wanted_size)));
}

// Coding.

inline bool has_negatives(thread& self, object* bytes, int32_t start, int32_t count) {
    latin1 all_bits = 0;
    for (const latin1 each : slice<latin1>(self, bytes, start, count)) all_bits |= each;
    return all_bits >= 0x80;
}

inline void inflate(thread& self, object* source, int32_t from, object* target, int32_t to, int32_t count) {
    const auto narrow = slice<latin1>(self, source, from, count);
    std::copy(narrow.begin(), narrow.end(), slice<char16_t>(self, target, to, count).begin());
}

/// Copies characters up to the first above `Highest`, and returns how many. Each is read once, as another thread may be
/// storing.
template <char16_t Highest>
int32_t encode(thread& self, object* source, int32_t from, object* target, int32_t to, int32_t count) {
    const auto wide = slice<char16_t>(self, source, from, count);
    const auto narrow = slice<latin1>(self, target, to, count);
    std::array<char16_t, 16> block;
    std::size_t done = 0;
    for (; done + block.size() <= wide.size(); done += block.size()) {
        std::copy_n(&wide[done], block.size(), block.begin());
        char16_t all_bits = 0;
        for (const char16_t character : block) all_bits |= character;
        if (all_bits > Highest) break;
        std::copy(block.begin(), block.end(), &narrow[done]);
    }
    for (; done < wide.size(); ++done) {
        const char16_t character = wide[done];
        if (character > Highest) break;
        narrow[done] = static_cast<latin1>(character);
    }
    return static_cast<int32_t>(done);
}

inline int32_t compress(thread& self, object* source, int32_t from, object* target, int32_t to, int32_t count) {
    return encode<0xFF>(self, source, from, target, to, count) < count ? 0 : count;
}

// BigInteger.

using magnitudes::digit;

inline object* multiply(thread& self, object* left, int32_t left_size, object* right, int32_t right_size,
                        object* product) {
    const rooted first{self, left};
    const rooted second{self, right};
    const int32_t size = std::max(left_size, 0) + std::max(right_size, 0);
    if (product == nullptr || length_of(self, product) < size) {
        product = allocate_array(self, self.vm.core.array_of(basic_type::int_), size);
    }
    magnitudes::multiply(slice<digit>(self, first, 0, left_size), slice<digit>(self, second, 0, right_size),
                         slice<digit>(self, product, 0, size));
    return product;
}

inline object* square(thread& self, object* number, int32_t size, object* product) {
    return multiply(self, number, size, number, size, product);
}

/// `offset` counts from the least significant digit of `sum`.
inline int32_t multiply_add(thread& self, object* sum, object* number, int32_t offset, int32_t size, digit factor) {
    const auto added_to = slice<digit>(self, sum, std::ssize(whole<digit>(self, sum)) - offset - size, size);
    return static_cast<int32_t>(magnitudes::multiply_add(added_to, slice<digit>(self, number, 0, size), factor));
}

}  // namespace library_loops

VMKIT_DECL std::span<const substitution> library_builtins() {
    namespace loops = library_loops;
    static constexpr substitution table[] = {
        {"jdk/internal/util/ArraysSupport", "vectorizedMismatch", "(Ljava/lang/Object;JLjava/lang/Object;JII)I",
         as_builtin<loops::mismatch>},
        {"java/lang/StringLatin1", "equals", "([B[B)Z", as_builtin<loops::equal_text>},
        {"java/lang/StringLatin1", "compareTo", "([B[B)I", as_builtin<loops::compare_text>},
        {"java/lang/StringLatin1", "hashCode", "([B)I", as_builtin<loops::hash_text>},
        {"java/lang/StringLatin1", "indexOfChar", "([BIII)I", as_builtin<loops::find_character>},
        {"java/lang/StringLatin1", "indexOf", "([BI[BII)I", as_builtin<loops::find_text>},
        {"java/lang/StringLatin1", "inflate", "([BI[CII)V", as_builtin<loops::inflate>},
        {"java/lang/StringLatin1", "inflate", "([BI[BII)V", as_builtin<loops::inflate>},
        {"java/lang/StringUTF16", "compress", "([CI[BII)I", as_builtin<loops::compress>},
        {"java/lang/StringUTF16", "compress", "([BI[BII)I", as_builtin<loops::compress>},
        {"java/lang/StringCoding", "hasNegatives", "([BII)Z", as_builtin<loops::has_negatives>},
        {"java/lang/StringCoding", "implEncodeISOArray", "([BI[BII)I", as_builtin<loops::encode<0xFF>>},
        {"java/lang/StringCoding", "implEncodeAsciiArray", "([CI[BII)I", as_builtin<loops::encode<0x7F>>},
        {"sun/nio/cs/ISO_8859_1$Encoder", "implEncodeISOArray", "([CI[BII)I", as_builtin<loops::encode<0xFF>>},
        {"java/math/BigInteger", "implMultiplyToLen", "([II[II[I)[I", as_builtin<loops::multiply>},
        {"java/math/BigInteger", "implSquareToLen", "([II[II)[I", as_builtin<loops::square>},
        {"java/math/BigInteger", "implMulAdd", "([I[IIII)I", as_builtin<loops::multiply_add>},
    };
    return table;
}

}  // namespace vmkit::jdk
