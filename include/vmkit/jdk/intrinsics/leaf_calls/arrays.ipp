#pragma once

#include <algorithm>
#include <array>

#include <vmkit/jdk/intrinsics/bodies/adapter.hpp>
#include <vmkit/jdk/intrinsics/bodies/array_copy.hpp>
#include <vmkit/jdk/intrinsics/bodies/raw_memory.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/primitive.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/scanning.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/slices.hpp>

namespace vmkit::jdk {

VMKIT_DECL void leaves::refuse_arrays(thread& self, bool is_one_null) {
    throw_new(self, is_one_null ? "java/lang/NullPointerException" : "java/lang/ArrayIndexOutOfBoundsException");
}

namespace leaves::arrays {

inline std::optional<done> copy(thread& self, object* source, int32_t from, object* target, int32_t to, int32_t count) {
    if (!try_copy_array(self, source, from, target, to, count)) return std::nullopt;
    return done{};
}

/// The index of the first element that differs, or else the complement of how many are left to compare: none.
inline int32_t raw_mismatch(thread&, object* left, int64_t left_offset, object* right, int64_t right_offset,
                            int32_t count, int32_t shift) {
    const std::size_t size = static_cast<std::size_t>(std::max(count, 0)) << shift;
    const std::size_t at =
        scanning::first_difference(raw_address(left, left_offset), raw_address(right, right_offset), size);
    return at == size ? ~0 : static_cast<int32_t>(at >> shift);
}

template <class T>
std::optional<int32_t> mismatch_from(thread& self, object* left, int32_t left_start, object* right, int32_t right_start,
                                     int32_t count) {
    const auto first = slice<T>(self, left, left_start, count);
    const auto second = slice<T>(self, right, right_start, count);
    if (!first || !second) return std::nullopt;
    const std::size_t at = scanning::first_difference(first->data(), second->data(), first->size_bytes());
    return at == first->size_bytes() ? -1 : static_cast<int32_t>(at / sizeof(T));
}

template <class T>
std::optional<int32_t> mismatch(thread& self, object* left, object* right, int32_t count) {
    return mismatch_from<T>(self, left, 0, right, 0, count);
}

template <class T>
int32_t hash(thread& self, object* array) {
    return array == nullptr ? 0 : static_cast<int32_t>(scanning::polynomial_hash(1, elements_of<T>(self, array)));
}

template <class T>
std::optional<done> fill_range(thread& self, object* array, int32_t start, int32_t end, int32_t filler) {
    const auto all = whole<T>(self, array);
    if (!all || start < 0 || start > end || end > std::ssize(*all)) return std::nullopt;
    std::fill(all->begin() + start, all->begin() + end, static_cast<T>(filler));
    return done{};
}

template <class T>
std::optional<done> fill(thread& self, object* array, int32_t filler) {
    return fill_range<T>(self, array, 0, array == nullptr ? 0 : length_of(self, array), filler);
}

constexpr std::string_view arrays_class = "java/util/Arrays";
constexpr std::string_view support = "jdk/internal/util/ArraysSupport";
constexpr footprint reads = footprint::reads;
constexpr footprint writes = footprint::writes_primitive_elements;
using std::int8_t;

template <instruction_set Set>
inline constexpr std::array table{
    everywhere<copy, footprint::writes_elements, Set, as_builtin<copy_array_checked>>("java/lang/System", "arraycopy",
                                                                                      ""),
    builtin_only<raw_mismatch>(support, "vectorizedMismatch", "(Ljava/lang/Object;JLjava/lang/Object;JII)I"),
    leaf_only<mismatch<int8_t>, reads>(support, "mismatch", "([B[BI)I"),
    leaf_only<mismatch<char16_t>, reads>(support, "mismatch", "([C[CI)I"),
    leaf_only<mismatch<int32_t>, reads>(support, "mismatch", "([I[II)I"),
    leaf_only<mismatch<int64_t>, reads>(support, "mismatch", "([J[JI)I"),
    leaf_only<mismatch_from<int8_t>, reads>(support, "mismatch", "([BI[BII)I"),
    leaf_only<mismatch_from<char16_t>, reads>(support, "mismatch", "([CI[CII)I"),
    leaf_only<mismatch_from<int32_t>, reads>(support, "mismatch", "([II[III)I"),
    leaf_only<mismatch_from<int64_t>, reads>(support, "mismatch", "([JI[JII)I"),
    leaf_only<hash<int8_t>, reads, Set>(arrays_class, "hashCode", "([B)I"),
    leaf_only<hash<char16_t>, reads, Set>(arrays_class, "hashCode", "([C)I"),
    leaf_only<hash<int32_t>, reads, Set>(arrays_class, "hashCode", "([I)I"),
    leaf_only<fill<int8_t>, writes>(arrays_class, "fill", "([BB)V"),
    leaf_only<fill<char16_t>, writes, Set>(arrays_class, "fill", "([CC)V"),
    leaf_only<fill<int32_t>, writes, Set>(arrays_class, "fill", "([II)V"),
    leaf_only<fill_range<int8_t>, writes>(arrays_class, "fill", "([BIIB)V"),
    leaf_only<fill_range<char16_t>, writes, Set>(arrays_class, "fill", "([CIIC)V"),
    leaf_only<fill_range<int32_t>, writes, Set>(arrays_class, "fill", "([IIII)V"),
};

}  // namespace leaves::arrays

VMKIT_DECL std::span<const substitution> array_primitives(bool uses_avx2) {
    using enum leaves::instruction_set;
    return uses_avx2 ? leaves::arrays::table<avx2> : leaves::arrays::table<sse2>;
}

}  // namespace vmkit::jdk
