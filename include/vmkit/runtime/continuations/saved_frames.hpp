#pragma once

#include <cstdint>
#include <cstring>
#include <memory>

#include <vmkit/code/body.hpp>
#include <vmkit/runtime/frames/frame.hpp>

namespace vmkit {

/// A copy of the frames above an entry frame, from a builtin's, which has nothing in its registers meanwhile.
class saved_frames {
public:
    enum class form : std::uint8_t {
        /// One block, which is quickest.
        whole,
        /// Less the gap between each frame's arguments and its caller's registers, which is there for longer calls and
        /// inlined ones. Its size is in the top bits of the frame's link.
        packed,
    };

    /// On a stack.
    std::size_t extent() const { return extent_; }

    /// It is empty. The buffer of the last suspension serves again, unless it is too large. Throws std::bad_alloc.
    void reserve(frame& top, frame& entry, form wanted) {
        std::size_t size = address_of(&entry.position()) - address_of(&top.position());
        std::size_t tolerated_waste = size + kibibyte;
        if (wanted == form::packed) {
            for (frame* each = &top; each != &entry; each = each->caller) size -= gap_above(*each);
            tolerated_waste = size / 8;
        }
        if (size > capacity_ || capacity_ > size + tolerated_waste) {
            bytes_ = std::make_unique_for_overwrite<std::byte[]>(size);
            capacity_ = size;
        }
        form_ = wanted;
    }

    /// Room has been reserved. The links stay as they are, so a block that goes back to the same place needs no fixing.
    void take(frame& top, frame& entry) {
        origin_ = address_of(&top.position());
        extent_ = address_of(&entry.position()) - origin_;
        if (form_ == form::packed) return take_packed(top, entry);
        std::memcpy(bytes_.get(), &top.position(), extent_);
    }

    /// Returns the top frame, and is empty afterwards.
    frame& put_back(frame& entry) {
        const address destination = address_of(&entry.position()) - extent_;
        const address shift = destination - origin_;
        frame& top = top_at(destination);
        if (form_ == form::packed) {
            unpack(destination);
        } else {
            std::memcpy(pointer_at<void>(destination), bytes_.get(), extent_);
        }
        if (shift != 0 || form_ == form::packed) {
            for (frame* each = &top; each != &entry; each = each->caller) {
                each->caller = pointer_at<frame>(link_of(*each) + shift);
            }
        }
        extent_ = 0;
        return top;
    }

    /// A frame's `caller` is not to be followed.
    void for_each(auto visit) const {
        address to_copy = address_of(bytes_.get()) - origin_;
        for (address original = origin_ + sizeof(frame::frame_position); original < origin_ + extent_;) {
            frame& each = *pointer_at<frame>(original + to_copy);
            visit(each);
            original = link_of(each);
            to_copy -= gap_of(each);
        }
    }

private:
    static constexpr unsigned gap_shift = 48;

    static frame& top_at(address lowest) { return *pointer_at<frame>(lowest + sizeof(frame::frame_position)); }
    static address link_of(const frame& saved) { return address_of(saved.caller) & ((address{1} << gap_shift) - 1); }
    static std::size_t gap_of(const frame& saved) { return address_of(saved.caller) >> gap_shift; }
    static address end_of(frame& whole) {
        return address_of(whole.arguments() + whole.position().running->argument_count);
    }

    /// Of a frame on a stack. It is at most a list of arguments and the allowance for inlining, so it fits 16 bits.
    static std::size_t gap_above(frame& callee) {
        frame& caller = *callee.caller;
        if (caller.is_entry() || caller.is_optimized()) return 0;
        const int lowest_register = frame::position_slot - caller.position().running->body->register_count;
        return address_of(&caller.slot(lowest_register)) - end_of(callee);
    }

    void take_packed(frame& top, frame& entry) {
        address from = origin_;
        address to = address_of(bytes_.get());
        for (frame* each = &top; each != &entry; each = each->caller) {
            const address end = each->caller == &entry ? origin_ + extent_ : end_of(*each);
            const std::size_t gap = gap_above(*each);
            std::memcpy(pointer_at<void>(to), pointer_at<void>(from), end - from);
            frame& copy = *pointer_at<frame>(to + (address_of(each) - from));
            copy.caller = pointer_at<frame>(address_of(each->caller) | gap << gap_shift);
            to += end - from;
            from = end + gap;
        }
    }

    void unpack(address destination) const {
        address from = address_of(bytes_.get());
        address to = destination;
        for_each([&](frame& each) {
            if (gap_of(each) == 0) return;
            const std::size_t size = end_of(each) - from;
            std::memcpy(pointer_at<void>(to), pointer_at<void>(from), size);
            from += size;
            to += size + gap_of(each);
        });
        std::memcpy(pointer_at<void>(to), pointer_at<void>(from), destination + extent_ - to);
    }

    std::unique_ptr<std::byte[]> bytes_;
    std::size_t capacity_ = 0;
    std::size_t extent_ = 0;
    /// Where on a stack the bytes were.
    address origin_ = 0;
    form form_ = form::whole;
};

}  // namespace vmkit
