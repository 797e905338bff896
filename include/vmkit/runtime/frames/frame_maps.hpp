#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include <vmkit/code/operands.hpp>
#include <vmkit/runtime/frames/frame.hpp>

namespace vmkit {

/// Which slots of a frame hold references. Few positions are ever on a stack during a collection, so each is worked out
/// when it first is. For a stopped world only.
class frame_maps {
public:
    std::span<const code::reg> references_at(frame::frame_position position);

    /// The addresses of unloaded methods are used again.
    void forget_if_unloaded(std::uint64_t unloaded_classes) {
        if (std::exchange(unloaded_classes_, unloaded_classes) != unloaded_classes) maps_.clear();
    }

private:
    /// When native memory is short, the C library may spend a page on each allocation, however small.
    std::pmr::unsynchronized_pool_resource memory_;
    std::pmr::unordered_map<std::uint64_t, std::pmr::vector<code::reg>> maps_{&memory_};
    std::uint64_t unloaded_classes_ = 0;
};

}  // namespace vmkit
