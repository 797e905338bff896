#pragma once

#include <algorithm>

#include <vmkit/support/mapping.hpp>

namespace vmkit::heap {

/// A range that fills from its low end and is emptied all at once.
class bump_space {
public:
    /// Its capacity is the whole range at first.
    explicit bump_space(address_range range)
        : range_{range}, bottom_{range.begin}, top_{range.begin}, limit_{range.end}, touched_{range.begin} {}

    /// From `least` to `most` bytes, not zeroed; or an empty range if it is full.
    address_range take(std::size_t least, std::size_t most) {
        if (least > available()) return {};
        const address begin = top_;
        top_ += std::min(most, available());
        return {begin, top_};
    }

    /// Exactly `size` bytes, which the caller knows to be available.
    [[gnu::always_inline]] address bump(std::size_t size) { return std::exchange(top_, top_ + size); }

    address_range range() const { return range_; }
    address_range occupied() const { return {bottom_, top_}; }
    std::size_t used() const { return top_ - bottom_; }
    std::size_t available() const { return limit_ - top_; }
    std::size_t capacity() const { return limit_ - bottom_; }

    /// Sets how much it may hold, within what it holds and what its range can.
    void set_capacity(std::size_t bytes) {
        limit_ = bottom_ + std::clamp(align_up(bytes, 8), used(), range_.end - bottom_);
    }

    /// Declares that only `kept` is occupied now. The capacity reaches to the end of the range until it is set again.
    void reset(address_range kept) {
        touched_ = std::max(touched_, top_);
        bottom_ = kept.begin;
        top_ = kept.end;
        limit_ = range_.end;
    }
    void reset() { reset({range_.begin, range_.begin}); }

    /// Gives back the memory beyond its capacity.
    void trim() {
        if (touched_ <= limit_) return;
        release_pages({limit_, align_up(touched_, page_size)});
        touched_ = limit_;
    }

private:
    address_range range_;
    address bottom_;
    address top_;
    address limit_;
    address touched_;
};

}  // namespace vmkit::heap
