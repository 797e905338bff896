#pragma once

#include <concepts>
#include <string>

#include <vmkit/runtime/objects/object_layout.hpp>

namespace vmkit::layout {

struct axis {};

/// Decides what follows the eight bytes of `vmkit::object`, and how a field holds a reference.
///
/// - `format` places the hash, an array's length and its elements. No two overlap, and each is aligned.
/// - A field holds a `reference`. `encode` and `decode` convert between that and an address, over a machine's words.
///   They are inverses for every aligned address in `addressable`, and both keep zero for null.
/// - Collectors may use the low `collector_bits` of `status::collector_mask`, and the 32 bits at `spare_word_offset`
///   unless that is 0.
///
/// `testing::check_layout` tests these laws.
template <class Layout>
concept policy = std::default_initializable<Layout> && std::same_as<typename Layout::axis, axis> &&
                 std::unsigned_integral<typename Layout::reference> && requires(address word) {
                     { Layout::name() } -> std::same_as<std::string>;
                     { Layout::format } -> std::convertible_to<object_layout>;
                     { Layout::addressable } -> std::convertible_to<address_range>;
                     { Layout::collector_bits } -> std::convertible_to<unsigned>;
                     { Layout::spare_word_offset } -> std::convertible_to<std::uint32_t>;
                     { Layout::decode(Layout::encode(word)) } -> std::same_as<address>;
                 };

}  // namespace vmkit::layout
