#pragma once

#include <utility>

#include <vmkit/embed/core/capture_table.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::embed {

VMKIT_DECL void capture_table::add(thread& self, const root_cell& anchor, std::span<const root* const> captured) {
    if (captured.empty()) return;
    std::vector<root> copies;
    for (const root* const each : captured) {
        store_element(self, anchor, copies.size(), each->cell_->target);
        copies.push_back(*each);
    }
    const std::lock_guard lock{mutex_};
    for (const root& each : copies_[&anchor] = std::move(copies)) each.cell_->captors += owners_per_capture;
}

VMKIT_DECL void capture_table::remove(const root_cell& anchor) {
    const std::lock_guard lock{mutex_};
    if (const auto found = copies_.extract(&anchor)) {
        for (const root& each : found.mapped()) each.cell_->captors -= owners_per_capture;
    }
}

VMKIT_DECL void capture_table::drop_revoked(thread& self) const {
    for (const auto& [anchor, copies] : copies_) {
        for (std::size_t index = 0; index != copies.size(); ++index) {
            if (*anchor != nullptr && copies[index].is_revoked()) store_element(self, *anchor, index, nullptr);
        }
    }
}

}  // namespace vmkit::embed
