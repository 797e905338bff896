#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include <vmkit/runtime/classes/name_table.hpp>

namespace vmkit::classes {

/// Finds the fields, or the methods, of one class by name. Only a class with many gets a table; the rest are scanned.
class member_index {
public:
    static constexpr std::size_t most_scanned = 24;

    member_index() = default;

    /// `hash_of(member)` is the `hash_name` of its name.
    template <class Member, class Hash>
    member_index(metadata_arena& arena, std::span<Member> members, Hash hash_of) {
        if (members.size() <= most_scanned) return;
        const auto slots = arena.make_array<std::uint16_t>(table_size(members.size()));
        slots_ = slots.data();
        for (std::size_t position = 0; position < members.size(); ++position) {
            std::size_t probe = hash_of(members[position]);
            while (slots[probe & (slots.size() - 1)] != 0) ++probe;
            slots[probe & (slots.size() - 1)] = static_cast<std::uint16_t>(position + 1);
        }
    }

    /// The first member that `matches`, among those whose names have this hash.
    template <class Member, class Matches>
    Member* find(std::span<Member> members, std::uint32_t name_hash, Matches matches) const {
        if (slots_ == nullptr) {
            for (Member& each : members) {
                if (matches(each)) return &each;
            }
            return nullptr;
        }
        const std::size_t mask = table_size(members.size()) - 1;
        for (std::size_t probe = name_hash; slots_.get()[probe & mask] != 0; ++probe) {
            Member& candidate = members[slots_.get()[probe & mask] - 1];
            if (matches(candidate)) return &candidate;
        }
        return nullptr;
    }

private:
    static std::size_t table_size(std::size_t members) { return std::bit_ceil(members + members / 2); }

    /// One more than a member's position; 0 if empty.
    low_ptr<std::uint16_t> slots_;
};

}  // namespace vmkit::classes
