#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

#include <vmkit/jdk/intrinsics/leaf_calls/primitive.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/scanning.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/slices.hpp>

namespace vmkit::jdk {

namespace leaves::text {

/// A string's array is a byte[] under either coder.
using byte = std::uint8_t;
using latin1 = std::uint8_t;
using utf16 = char16_t;

// Comparing and searching.

[[gnu::always_inline]] inline std::optional<bool> equal(thread& self, object* left, object* right) {
    const auto first = whole<byte>(self, left);
    const auto second = whole<byte>(self, right);
    if (!first || !second) return std::nullopt;
    return first->size() == second->size() && scanning::are_equal(first->data(), second->data(), first->size());
}

template <class Character>
[[gnu::always_inline]] inline std::optional<int32_t> compare(thread& self, object* left, object* right) {
    const auto first = whole<Character, byte>(self, left);
    const auto second = whole<Character, byte>(self, right);
    if (!first || !second) return std::nullopt;
    const std::size_t shared = std::min(first->size(), second->size());
    const std::size_t at =
        scanning::first_difference(first->data(), second->data(), shared * sizeof(Character)) / sizeof(Character);
    if (at == shared) return static_cast<int32_t>(std::ssize(*first) - std::ssize(*second));
    return (*first)[at] - (*second)[at];
}

template <class Character>
std::optional<int32_t> hash(thread& self, object* array) {
    const auto characters = whole<Character, byte>(self, array);
    if (!characters) return std::nullopt;
    return static_cast<int32_t>(scanning::polynomial_hash(0, *characters));
}

template <class Character>
std::optional<int32_t> find_character(thread& self, object* array, int32_t wanted, int32_t start, int32_t end) {
    const auto searched = slice<Character, byte>(self, array, start, int64_t{end} - start);
    if (!searched) return std::nullopt;
    if (wanted != static_cast<Character>(wanted)) return -1;
    const std::size_t at = scanning::find(*searched, static_cast<Character>(wanted));
    return at == searched->size() ? -1 : start + static_cast<int32_t>(at);
}

template <class Character, class Wanted>
std::optional<int32_t> find_text(thread& self, object* array, int32_t end, object* part, int32_t size, int32_t start) {
    const auto searched = slice<Character, byte>(self, array, start, int64_t{end} - start);
    const auto wanted = slice<Wanted, byte>(self, part, 0, size);
    if (!searched || !wanted) return std::nullopt;
    if (wanted->empty()) return start;
    if (wanted->size() > searched->size()) return -1;

    const auto starts = searched->first(searched->size() - wanted->size() + 1);
    for (std::size_t at = 0;; ++at) {
        at += scanning::find(starts.subspan(at), wanted->front());
        if (at == starts.size()) return -1;
        const auto candidate = searched->subspan(at, wanted->size());
        if (candidate.back() == wanted->back() && std::equal(wanted->begin(), wanted->end(), candidate.begin())) {
            return start + static_cast<int32_t>(at);
        }
    }
}

// Coding. `Wide` is the element of the array that holds UTF-16.

/// The library checks a range of UTF-16 in a byte[] ahead of its loop, so even an empty one must lie in the array.
template <class Wide>
[[gnu::always_inline]] inline auto wide_slice(thread& self, object* array, int32_t start, int32_t count) {
    return std::is_same_v<Wide, byte> ? range<utf16, Wide>(self, array, start, count)
                                      : slice<utf16, Wide>(self, array, start, count);
}

inline std::optional<bool> has_negatives(thread& self, object* array, int32_t start, int32_t count) {
    const auto bytes = slice<byte>(self, array, start, count);
    if (!bytes) return std::nullopt;
    std::uint64_t all_bits = 0;
    if (bytes->size() < sizeof all_bits) {
        for (const byte each : *bytes) all_bits |= each;
    } else {
        const std::size_t last = bytes->size() - sizeof all_bits;
        all_bits = scanning::load<std::uint64_t>(&(*bytes)[last]);
        for (std::size_t at = 0; at < last; at += sizeof all_bits)
            all_bits |= scanning::load<std::uint64_t>(&(*bytes)[at]);
    }
    return (all_bits & 0x8080808080808080) != 0;
}

constexpr std::size_t lanes = scanning::block_size / sizeof(utf16);

template <class Wide>
std::optional<done> inflate(thread& self, object* source, int32_t from, object* target, int32_t to, int32_t count) {
    const auto narrow = slice<latin1>(self, source, from, count);
    const auto wide = wide_slice<Wide>(self, target, to, count);
    if (!narrow || !wide) return std::nullopt;
    if (narrow->size() < lanes || narrow->size() > 16 * lanes) {
        std::copy(narrow->begin(), narrow->end(), wide->begin());
        return done{};
    }
    const std::size_t last = narrow->size() - lanes;
    for (std::size_t at = 0;; at = std::min(at + lanes, last)) {
        const __m128i block = _mm_unpacklo_epi8(_mm_loadu_si64(&(*narrow)[at]), _mm_setzero_si128());
        std::memcpy(&(*wide)[at], &block, sizeof block);
        if (at == last) return done{};
    }
}

/// Copies characters up to the first above `Highest`, and returns how many. What is stored is what was checked, even
/// if another thread is changing the source.
template <utf16 Highest, class Wide>
std::optional<int32_t> encode(thread& self, object* source, int32_t from, object* target, int32_t to, int32_t count) {
    const auto wide = wide_slice<Wide>(self, source, from, count);
    const auto narrow = slice<latin1>(self, target, to, count);
    if (!wide || !narrow) return std::nullopt;
    std::size_t at = 0;
    for (; at + lanes <= wide->size(); at += lanes) {
        const __m128i block = scanning::load_block(&(*wide)[at]);
        const __m128i excess = _mm_subs_epu16(block, _mm_set1_epi16(Highest));
        if (_mm_movemask_epi8(_mm_cmpeq_epi16(excess, _mm_setzero_si128())) != 0xFFFF) break;
        _mm_storeu_si64(&(*narrow)[at], _mm_packus_epi16(block, block));
    }
    for (; at < wide->size(); ++at) {
        const utf16 character = (*wide)[at];
        if (character > Highest) break;
        (*narrow)[at] = static_cast<latin1>(character);
    }
    return static_cast<int32_t>(at);
}

template <class Wide>
std::optional<int32_t> compress(thread& self, object* source, int32_t from, object* target, int32_t to, int32_t count) {
    const std::optional<int32_t> copied = encode<0xFF, Wide>(self, source, from, target, to, count);
    if (!copied) return std::nullopt;
    return *copied < count ? 0 : count;
}

inline std::optional<done> copy_characters(thread& self, object* source, int32_t start, int32_t end, object* target,
                                           int32_t to) {
    const auto copied = slice<utf16, byte>(self, source, start, int64_t{end} - start);
    const auto room = slice<utf16>(self, target, to, int64_t{end} - start);
    if (!copied || !room) return std::nullopt;
    std::copy(copied->begin(), copied->end(), room->begin());
    return done{};
}

constexpr std::string_view of_latin1 = "java/lang/StringLatin1";
constexpr std::string_view of_utf16 = "java/lang/StringUTF16";
constexpr std::string_view coding = "java/lang/StringCoding";
constexpr footprint reads = footprint::reads;
constexpr footprint writes = footprint::writes_primitive_elements;

template <instruction_set Set>
inline constexpr std::array table{
    everywhere<equal, reads>(of_latin1, "equals", "([B[B)Z"),
    everywhere<equal, reads>(of_utf16, "equals", "([B[B)Z"),
    everywhere<compare<latin1>, reads>(of_latin1, "compareTo", "([B[B)I"),
    everywhere<compare<utf16>, reads>(of_utf16, "compareTo", "([B[B)I"),
    everywhere<hash<latin1>, reads, Set>(of_latin1, "hashCode", "([B)I"),
    everywhere<hash<utf16>, reads, Set>(of_utf16, "hashCode", "([B)I"),
    everywhere<find_character<latin1>, reads>(of_latin1, "indexOfChar", "([BIII)I"),
    everywhere<find_character<utf16>, reads>(of_utf16, "indexOfCharUnsafe", "([BIII)I"),
    everywhere<find_text<latin1, latin1>, reads>(of_latin1, "indexOf", "([BI[BII)I"),
    everywhere<find_text<utf16, utf16>, reads>(of_utf16, "indexOfUnsafe", "([BI[BII)I"),
    everywhere<find_text<utf16, latin1>, reads>(of_utf16, "indexOfLatin1Unsafe", "([BI[BII)I"),
    everywhere<has_negatives, reads, Set>(coding, "hasNegatives", "([BII)Z"),
    everywhere<inflate<utf16>, writes, Set>(of_latin1, "inflate", "([BI[CII)V"),
    everywhere<inflate<byte>, writes, Set>(of_latin1, "inflate", "([BI[BII)V"),
    everywhere<compress<utf16>, writes>(of_utf16, "compress", "([CI[BII)I"),
    everywhere<compress<byte>, writes>(of_utf16, "compress", "([BI[BII)I"),
    everywhere<encode<0xFF, byte>, writes>(coding, "implEncodeISOArray", "([BI[BII)I"),
    everywhere<encode<0x7F, utf16>, writes>(coding, "implEncodeAsciiArray", "([CI[BII)I"),
    everywhere<encode<0xFF, utf16>, writes>("sun/nio/cs/ISO_8859_1$Encoder", "implEncodeISOArray", "([CI[BII)I"),
    leaf_only<copy_characters, writes>(of_utf16, "getChars", "([BII[CI)V"),
};

}  // namespace leaves::text

VMKIT_DECL std::span<const substitution> text_primitives(bool uses_avx2) {
    using enum leaves::instruction_set;
    return uses_avx2 ? leaves::text::table<avx2> : leaves::text::table<sse2>;
}

}  // namespace vmkit::jdk
