#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <vmkit/runtime/classes/field.hpp>
#include <vmkit/runtime/objects/object.hpp>

namespace vmkit::classes {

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
inline field_space pack_fields(const field_space& inherited, bool ends_in_reference, std::span<field* const> fields,
                               std::uint32_t reference_size) {
    const auto pack = [&](bool references_first) {
        field_space space = inherited;
        if (references_first) space.place_references(fields, reference_size);
        space.place_primitives(fields);
        if (!references_first) space.place_references(fields, reference_size);
        return space;
    };
    const std::uint32_t other_size = pack(!ends_in_reference).object_size();
    field_space preferred = pack(ends_in_reference);
    return preferred.object_size() <= other_size ? preferred : pack(!ends_in_reference);
}

}  // namespace vmkit::classes
