#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <vmkit/runtime/classes/field.hpp>
#include <vmkit/runtime/objects/object.hpp>

namespace vmkit::classfile {
struct class_file;
}

namespace vmkit::classes {

/// Instance fields that one class declares: all of them, unless `@Contended` sets some apart.
struct field_group {
    /// With slashes.
    std::string_view class_name;
    /// Null in a contract test.
    const classfile::class_file* file = nullptr;
    /// In the order of their declarations.
    std::span<field* const> fields;
    std::uint32_t reference_size = 4;
    /// Whether the space so far ends in a reference. Collectors scan neighbouring references as one run.
    bool follows_reference = false;

    std::uint32_t size_of(const field& member) const {
        return member.type == basic_type::reference ? reference_size : classfile::size_of(member.type);
    }
};

/// Bytes that alignment left unused, which a later field or a subclass's may fill.
struct gap {
    std::uint32_t offset;
    std::uint32_t size;
};

/// The part of an object that has been laid out so far.
struct field_space {
    std::uint32_t end = 0;
    std::vector<gap> gaps{};

    std::uint32_t object_size() const { return static_cast<std::uint32_t>(align_up(end, object_alignment)); }

    /// Takes the first gap that fits, or else space at the end.
    std::uint32_t take(std::uint32_t size, std::uint32_t alignment) {
        for (auto hole = gaps.begin(); hole != gaps.end(); ++hole) {
            const gap whole = *hole;
            const auto offset = static_cast<std::uint32_t>(align_up(whole.offset, alignment));
            if (offset + size > whole.offset + whole.size) continue;
            gaps.erase(hole);
            leave(whole.offset, offset);
            leave(offset + size, whole.offset + whole.size);
            return offset;
        }
        const auto offset = static_cast<std::uint32_t>(align_up(end, alignment));
        leave(end, offset);
        end = offset + size;
        return offset;
    }

    /// Leaves `size` bytes unused. No later field lies in them or before them.
    void pad(std::uint32_t size) {
        gaps.clear();
        end += size;
    }

    /// Places the references among `fields` side by side, in their order.
    void place_references(std::span<field* const> fields, std::uint32_t reference_size) {
        std::uint32_t count = 0;
        for (const field* each : fields) count += each->type == basic_type::reference ? 1 : 0;
        if (count == 0) return;
        std::uint32_t offset = take(count * reference_size, reference_size);
        for (field* each : fields) {
            if (each->type != basic_type::reference) continue;
            each->offset = offset;
            offset += reference_size;
        }
    }

    /// Places the primitives among `fields`, the largest first.
    void place_primitives(std::span<field* const> fields) {
        for (const std::uint32_t size : {8U, 4U, 2U, 1U}) {
            for (field* each : fields) {
                if (classfile::size_of(each->type) == size) each->offset = take(size, size);
            }
        }
    }

private:
    void leave(std::uint32_t from, std::uint32_t to) {
        if (from < to) gaps.push_back({from, to - from});
    }
};

/// Gives a class's instance fields their offsets after, or between, those of its superclass.
/// Its references go first or last, whichever makes the smaller object. Where that is a tie they go first if they
/// would continue the superclass's, and otherwise last, so that a subclass's can continue them.
inline void pack_fields(const field_group& group, field_space& inherited) {
    const auto pack = [&](bool references_first) {
        field_space space = inherited;
        if (references_first) space.place_references(group.fields, group.reference_size);
        space.place_primitives(group.fields);
        if (!references_first) space.place_references(group.fields, group.reference_size);
        return space;
    };
    const std::uint32_t other_size = pack(!group.follows_reference).object_size();
    field_space preferred = pack(group.follows_reference);
    inherited = preferred.object_size() <= other_size ? std::move(preferred) : pack(!group.follows_reference);
}

/// The law that a `field_placer` broke in making `after` of `before`, or nothing.
inline std::string_view broken_placement_law(const field_group& group, const field_space& before,
                                             const field_space& after) {
    std::vector<gap> used = after.gaps;
    for (const field* const each : group.fields) {
        if (each->offset % group.size_of(*each) != 0) return "a field's offset is a multiple of its size";
        used.push_back({each->offset, group.size_of(*each)});
    }
    if (after.end < before.end) return "the space does not shrink";

    std::ranges::sort(used, {}, &gap::offset);
    std::uint64_t reached = 0;
    for (const gap part : used) {
        const std::uint64_t end = std::uint64_t{part.offset} + part.size;
        const auto contains_part = [&](gap hole) {
            return hole.offset <= part.offset && end <= hole.offset + hole.size;
        };
        const bool was_free = part.offset >= before.end || std::ranges::any_of(before.gaps, contains_part);
        if (!was_free || part.offset < reached || end > after.end)
            return "each field has bytes of its own, taken from the space";
        reached = end;
    }
    return {};
}

}  // namespace vmkit::classes
