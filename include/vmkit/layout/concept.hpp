#pragma once

#include <concepts>
#include <string>

#include <vmkit/runtime/classes/definition/field_packing.hpp>
#include <vmkit/runtime/objects/object_layout.hpp>

namespace vmkit::layout {

struct axis {};

using classes::field_group;
using classes::field_space;
using classes::pack_fields;

/// Decides what an object's header holds, where its fields lie, and how a field holds a reference.
///
/// - `format` places the class, the hash, an array's length and its elements. No two overlap, and each is aligned.
/// - `format.place_fields`, if it is set, gives each field of a group an offset that is a multiple of its size, and
///   bytes of its own from the space. Any thread may call it, and it runs no Java code.
/// - A field holds a `reference`. `encode` and `decode` convert between that and an address, over a machine's words.
///   They are inverses for every aligned address in `addressable`, and both keep zero for null.
/// - Collectors may use the low `collector_bits` of `status::collector_mask`. The 32 bits at `spare_word_offset`,
///   unless that is 0, are for the collector, the locking policy or the user.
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
