#pragma once

#include <algorithm>
#include <cstdint>

#include <boost/container/small_vector.hpp>

#include <vmkit/runtime/classes/java_class.hpp>

namespace vmkit::compiler::baseline {

/// What is known of a reference.
struct facts {
    bool is_non_null = false;
    low_ptr<const java_class> exact_class{};
};

enum class residence : std::uint8_t { memory, gpr, xmm, constant };

struct location {
    residence where = residence::memory;
    std::uint8_t number = 0;
    /// Of a constant, as a frame would hold it.
    std::uint64_t bits = 0;

    bool operator==(const location&) const = default;
    bool is_register() const { return where == residence::gpr || where == residence::xmm; }
    /// As in a `slot_value`.
    unsigned register_index() const { return where == residence::xmm ? 16 + number : number; }
};

/// Where a slot's value is at some point in the code. Slots count from the frame of the method being compiled.
struct binding {
    int slot = 0;
    location at{};
    facts known{};
    /// The slot itself does not have the value yet.
    bool is_dirty = false;
    bool is_reference = false;
};

/// How machine code's state differs from the interpreter's. A slot with no binding is in its frame.
struct frame_state {
    /// Beyond this, some are written back, so that the time for each instruction is bounded.
    static constexpr std::size_t binding_limit = 28;

    boost::container::small_vector<binding, 16> bindings;
    /// How many of the inlined frames have their headers.
    unsigned frames_built = 0;

    binding* find(int slot) {
        const auto found = std::ranges::find(bindings, slot, &binding::slot);
        return found == bindings.end() ? nullptr : &*found;
    }

    void erase_if(auto unwanted) {
        bindings.erase(std::remove_if(bindings.begin(), bindings.end(), unwanted), bindings.end());
    }

    /// Keeps what holds on both of two paths. Neither has a dirty binding.
    void intersect(frame_state& other) {
        frames_built = std::min(frames_built, other.frames_built);
        for (binding& mine : bindings) {
            const binding* const found = other.find(mine.slot);
            const binding theirs = found != nullptr ? *found : binding{};
            if (mine.at != theirs.at) mine.at = {};
            mine.known.is_non_null &= theirs.known.is_non_null;
            if (mine.known.exact_class != theirs.known.exact_class) mine.known.exact_class = {};
        }
        forget_empty();
    }

    void forget_empty() {
        erase_if([](const binding& each) { return each.at.where == residence::memory && !each.known.is_non_null; });
    }
};

}  // namespace vmkit::compiler::baseline
