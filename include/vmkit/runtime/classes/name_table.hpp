#pragma once

#include <cstdint>
#include <string_view>

#include <vmkit/runtime/classes/metadata_arena.hpp>
#include <vmkit/support/low_ptr.hpp>

namespace vmkit {

inline std::uint32_t hash_name(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
}

/// Metadata records by their `name()`. It only grows. Readers take no lock; writers take turns.
template <class Record>
class name_table {
public:
    Record* find(std::string_view name) const {
        const storage* const table = storage_.acquire();
        if (table == nullptr) return nullptr;
        const std::uint32_t hash = hash_name(name);
        for (std::size_t probe = hash;; ++probe) {
            const slot& candidate = table->at(probe);
            Record* const found = candidate.record.acquire();
            if (found == nullptr || (candidate.hash == hash && found->name() == name)) return found;
        }
    }

    /// No record has its name yet.
    void add(metadata_arena& arena, Record& added) {
        if (storage_ == nullptr || 4 * (size_ + 1) > 3 * storage_->slots.size()) grow(arena);
        storage_->place(hash_name(added.name()), &added);
        ++size_;
    }

    template <class Visit>
    void for_each(Visit visit) const {
        const storage* const table = storage_.acquire();
        if (table == nullptr) return;
        for (const slot& each : table->slots) {
            if (Record* const found = each.record.acquire()) visit(*found);
        }
    }

private:
    struct slot {
        std::uint32_t hash = 0;
        low_ptr<Record> record;
    };

    struct storage {
        std::span<slot> slots;

        slot& at(std::size_t probe) const { return slots[probe & (slots.size() - 1)]; }
        void place(std::uint32_t hash, Record* placed) const {
            std::size_t probe = hash;
            while (at(probe).record != nullptr) ++probe;
            at(probe).hash = hash;
            at(probe).record.publish(placed);
        }
    };

    void grow(metadata_arena& arena) {
        const std::span<slot> old = storage_ != nullptr ? storage_->slots : std::span<slot>{};
        storage& larger = arena.make<storage>(arena.make_array<slot>(old.empty() ? 4 : 2 * old.size()));
        for (const slot& each : old) {
            if (each.record != nullptr) larger.place(each.hash, each.record);
        }
        storage_.publish(&larger);
    }

    low_ptr<storage> storage_;
    std::uint32_t size_ = 0;
};

}  // namespace vmkit
