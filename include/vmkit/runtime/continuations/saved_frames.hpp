#pragma once

#include <cstdint>
#include <cstring>
#include <memory>

#include <vmkit/runtime/frame.hpp>

namespace vmkit {

/// A copy of the frames above an entry frame. Their links stay as they were, so frames that go back to the same place
/// need no fixing.
class saved_frames {
public:
    /// Of the frames from a builtin's to the entry frame. While it is called, a builtin has nothing in its registers.
    static std::size_t size_between(frame& top, frame& entry) {
        return address_of(&entry.position()) - address_of(&top.position());
    }

    std::size_t size() const { return size_; }

    /// It is empty. The buffer of the last suspension serves again, unless it is far too large. Throws std::bad_alloc.
    void reserve(std::size_t size) {
        constexpr std::size_t tolerated_waste = 512;
        if (size <= capacity_ && capacity_ <= 2 * size + tolerated_waste) return;
        bytes_ = std::make_unique_for_overwrite<std::byte[]>(size);
        capacity_ = size;
    }

    /// Room has been reserved.
    void take(frame& top, frame& entry) {
        size_ = size_between(top, entry);
        origin_ = address_of(&top.position());
        std::memcpy(bytes_.get(), &top.position(), size_);
    }

    /// Returns the top frame, and is empty afterwards.
    frame& put_back(frame& entry) {
        const address destination = address_of(&entry.position()) - size_;
        std::memcpy(pointer_at<void>(destination), bytes_.get(), size_);
        size_ = 0;
        frame& top = top_at(destination);
        if (const address shift = destination - origin_; shift != 0) {
            for (frame* each = &top; each != &entry; each = each->caller) {
                each->caller = pointer_at<frame>(address_of(each->caller) + shift);
            }
        }
        return top;
    }

    /// A frame's `caller` is not to be followed.
    void for_each(auto visit) const {
        const address copy = address_of(bytes_.get());
        for (frame* each = &top_at(copy); address_of(each) < copy + size_;) {
            visit(*each);
            each = pointer_at<frame>(address_of(each->caller) - origin_ + copy);
        }
    }

private:
    static frame& top_at(address lowest) { return *pointer_at<frame>(lowest + sizeof(frame::frame_position)); }

    std::unique_ptr<std::byte[]> bytes_;
    std::size_t capacity_ = 0;
    std::size_t size_ = 0;
    /// Where on a stack the bytes were.
    address origin_ = 0;
};

}  // namespace vmkit
