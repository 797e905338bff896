#pragma once

#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include <vmkit/code/operands.hpp>
#include <vmkit/runtime/frame.hpp>

namespace vmkit {

/// Which slots of a frame hold references. Few positions are ever on a stack during a collection, so each is worked out
/// when it first is. For a stopped world only.
class frame_maps {
public:
    const std::vector<code::reg>& references_at(frame::frame_position position);

    /// The addresses of unloaded methods are used again.
    void forget_if_unloaded(std::uint64_t unloaded_classes) {
        if (std::exchange(unloaded_classes_, unloaded_classes) != unloaded_classes) maps_.clear();
    }

private:
    std::unordered_map<std::uint64_t, std::vector<code::reg>> maps_;
    std::uint64_t unloaded_classes_ = 0;
};

}  // namespace vmkit
