#pragma once

#include <array>

#include <vmkit/jdk/intrinsics/leaf_calls/crc.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/primitive.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/sha.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/slices.hpp>

namespace vmkit::jdk {

namespace leaves::checksums {

using bytes = std::span<const std::uint8_t>;

template <class Crc, bool Folds>
std::uint32_t update(std::uint32_t remainder, bytes added) {
    return Folds ? Crc::by_folding(remainder, added) : Crc::by_tables(remainder, added);
}

inline bytes outside_heap(int64_t start, int64_t count) {
    return {pointer_at<const std::uint8_t>(static_cast<address>(start)), static_cast<std::size_t>(std::max(count, {}))};
}

// CRC32 keeps its remainder inverted, and passes counts.

inline std::uint32_t zip_byte(thread&, std::uint32_t inverted, int32_t added) {
    const std::uint8_t low_byte[] = {static_cast<std::uint8_t>(added)};
    return ~zip_crc::by_tables(~inverted, low_byte);
}

template <bool Folds>
std::optional<std::uint32_t> zip_array(thread& self, std::uint32_t inverted, object* array, int32_t start,
                                       int32_t count) {
    const auto added = slice<std::uint8_t>(self, array, start, count);
    if (!added) return std::nullopt;
    return ~update<zip_crc, Folds>(~inverted, *added);
}

template <bool Folds>
std::uint32_t zip_memory(thread&, std::uint32_t inverted, int64_t base, int32_t start, int32_t count) {
    return ~update<zip_crc, Folds>(~inverted, outside_heap(base + start, count));
}

// CRC32C keeps it as it is, and passes ends.

template <bool Folds>
std::optional<std::uint32_t> castagnoli_array(thread& self, std::uint32_t remainder, object* array, int32_t start,
                                              int32_t end) {
    const auto added = slice<std::uint8_t>(self, array, start, int64_t{end} - start);
    if (!added) return std::nullopt;
    return update<castagnoli_crc, Folds>(remainder, *added);
}

template <bool Folds>
std::uint32_t castagnoli_memory(thread&, std::uint32_t remainder, int64_t base, int32_t start, int32_t end) {
    return update<castagnoli_crc, Folds>(remainder, outside_heap(base + start, int64_t{end} - start));
}

// Digests.

/// The `state` of the library's SHA or SHA2.
inline object* state_of(thread& self, object* digest) {
    for (const java_class* type = &class_of(digest); type != nullptr; type = type->super) {
        for (const field& each : type->fields) {
            if (!each.is_static() && each.name() == "state") return load_reference(self, digest, each.offset);
        }
    }
    return nullptr;
}

template <std::size_t Words, void (*Compress)(std::span<int32_t, Words>, sha::block)>
std::optional<done> compress(thread& self, object* digest, object* array, int32_t start) {
    const auto state = slice<int32_t>(self, state_of(self, digest), 0, Words);
    const auto message = slice<std::uint8_t>(self, array, start, sha::block::extent);
    if (!state || !message) return std::nullopt;
    Compress(state->template first<Words>(), message->template first<sha::block::extent>());
    return done{};
}

inline constexpr std::array digests{
    leaf_only<compress<5, sha::compress_1>, footprint::writes_primitive_elements>("sun/security/provider/SHA",
                                                                                  "implCompress0", "([BI)V"),
    leaf_only<compress<8, sha::compress_256>, footprint::writes_primitive_elements>("sun/security/provider/SHA2",
                                                                                    "implCompress0", "([BI)V"),
};

template <bool Folds>
inline constexpr std::array table{
    everywhere<zip_byte, footprint::nothing>("java/util/zip/CRC32", "update", "(II)I"),
    everywhere<zip_array<Folds>, footprint::reads>("java/util/zip/CRC32", "updateBytes0", ""),
    everywhere<zip_memory<Folds>, footprint::reads>("java/util/zip/CRC32", "updateByteBuffer0", ""),
    everywhere<castagnoli_array<Folds>, footprint::reads>("java/util/zip/CRC32C", "updateBytes", ""),
    everywhere<castagnoli_memory<Folds>, footprint::reads>("java/util/zip/CRC32C", "updateDirectByteBuffer", ""),
};

}  // namespace leaves::checksums

VMKIT_DECL std::span<const substitution> checksum_primitives(bool uses_pclmul) {
    return uses_pclmul ? leaves::checksums::table<true> : leaves::checksums::table<false>;
}

VMKIT_DECL std::span<const substitution> digest_primitives(bool uses_sha) {
    if (!uses_sha) return {};
    return leaves::checksums::digests;
}

}  // namespace vmkit::jdk
