#include <algorithm>
#include <cstring>
#include <utility>

#include <vmkit/heap/overflow_set.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::heap {

VMKIT_DECL void overflow_set::add(std::span<object* const> objects) {
    const std::lock_guard turn{lock_};
    for (const object* const each : objects) {
        const address region = align_down(address_of(each), region_size);
        members_.set(address_of(each));
        is_occupied_[region] = true;
        lowest_ = std::min(lowest_, region);
        touched_.end = std::max(touched_.end, region + region_size);
    }
    touched_.begin = touched_.begin == 0 ? lowest_ : std::min(touched_.begin, lowest_);
    count_ += objects.size();
}

VMKIT_DECL void overflow_set::take(work_list<object*>& stack) {
    const std::lock_guard turn{lock_};
    const std::size_t wanted = std::min(count_.load(), largest_batch / 2);
    std::size_t taken = 0;
    for (; taken < wanted; lowest_ += region_size) {
        const bool* const from = &is_occupied_[lowest_];
        const void* const next = std::memchr(from, true, (touched_.end - lowest_) / region_size);
        lowest_ += (address_of(next) - address_of(from)) * region_size;

        const address_range region{lowest_, lowest_ + region_size};
        members_.for_each_set(region, [&](address member) {
            stack.push(pointer_at<object>(member));
            taken += 1;
        });
        members_.clear(region);
        is_occupied_[region.begin] = false;
    }
    count_ -= taken;
}

VMKIT_DECL void overflow_set::release() {
    members_.release(touched_);
    is_occupied_.release(std::exchange(touched_, {}));
}

}  // namespace vmkit::heap
