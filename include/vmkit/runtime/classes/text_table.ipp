#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

#include <vmkit/runtime/classes/metaspace.hpp>
#include <vmkit/runtime/classes/name_table.hpp>
#include <vmkit/runtime/classes/text_table.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::classes {

inline classfile::byte_span text_entry_at(const std::uint8_t* tag) {
    return {tag, std::size_t{3} + classfile::read_u2(tag + 1)};
}

VMKIT_DECL auto text_table::slot_for(classfile::byte_span text_entry) -> entry& {
    const std::string_view text{reinterpret_cast<const char*>(text_entry.data()), text_entry.size()};
    for (std::size_t probe = hash_name(text);; ++probe) {
        entry& slot = slots_[probe & (slots_.size() - 1)];
        if (slot == nullptr || std::ranges::equal(text_entry_at(slot), text_entry)) return slot;
    }
}

VMKIT_DECL auto text_table::intern(metadata_arena& arena, classfile::byte_span text_entry) -> entry {
    if (2 * size_ >= slots_.size()) {
        constexpr std::size_t first_size = 1 << 14;
        for (const entry known : std::exchange(slots_, std::vector<entry>(std::max(first_size, 2 * slots_.size())))) {
            if (known != nullptr) slot_for(text_entry_at(known)) = known;
        }
    }
    entry& slot = slot_for(text_entry);
    if (slot == nullptr) {
        slot = arena.copy_array(text_entry).data();
        arena.exempt(text_entry.size());
        ++size_;
    }
    return slot;
}

/// The new pool's offsets count from the start of the metaspace, so that they reach texts anywhere in it.
VMKIT_DECL classfile::constant_pool text_table::copy_pool(metadata_arena& arena, const classfile::constant_pool& pool,
                                                          const std::uint8_t* end) {
    const address base = arena.space().begin();
    const std::span<std::uint32_t> offsets = arena.make_array<std::uint32_t>(pool.size());
    for (std::size_t index = pool.size() - 1; index != 0; --index) {
        const classfile::constant_tag tag = pool.tag(index);
        if (tag == classfile::constant_tag::invalid) continue;
        const classfile::byte_span bytes{pool.entry(index, tag) - 1, end};
        end = bytes.data();
        const bool is_text = tag == classfile::constant_tag::utf8;
        const std::uint8_t* const kept = is_text ? intern(arena, bytes).get() : arena.copy_array(bytes).data();
        offsets[index] = static_cast<std::uint32_t>(address_of(kept) - base);
    }
    return {pointer_at<const std::uint8_t>(base), offsets};
}

VMKIT_DECL classfile::class_file text_table::copy_sharing(metadata_arena& arena,
                                                          const classfile::class_file& original) {
    const std::uint32_t cut = original.pool_end;
    const auto copy_members = [&](std::span<const classfile::member> members) {
        const std::span<classfile::member> copies = arena.copy_array(members);
        for (classfile::member& each : copies) each.attributes_offset -= cut;
        return copies;
    };
    classfile::class_file copy = original;
    copy.pool = copy_pool(arena, original.pool, original.bytes.data() + cut);
    copy.pool_end = 0;
    copy.bytes = arena.copy_array(original.bytes.subspan(cut));
    copy.attributes_offset -= cut;

    constexpr std::size_t flags_and_two_classes = 6;
    copy.interfaces =
        classfile::byte_cursor{copy.bytes.subspan(flags_and_two_classes)}.counted_rows<classfile::index_row>();
    copy.fields = copy_members(original.fields);
    copy.methods = copy_members(original.methods);
    copy.record_components = copy_members(original.record_components);
    const std::span<std::uint32_t> bootstrap_offsets = arena.copy_array(original.bootstrap_offsets);
    for (std::uint32_t& offset : bootstrap_offsets) offset -= cut;
    copy.bootstrap_offsets = bootstrap_offsets;
    return copy;
}

}  // namespace vmkit::classes
