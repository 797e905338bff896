#pragma once

#include <cstddef>
#include <cstdint>

#include <vmkit/runtime/classes/method.hpp>
#include <vmkit/runtime/value.hpp>

namespace vmkit {

/// What a frame pointer points at, on a thread's Java stack. Interpreted and baseline frames are the same:
///
///     slot 2, 3, ...     the arguments, which lie in the caller's frame
///     slot 1             return_address
///     slot 0             caller
///     slot -1            frame_position
///     slot -2, -3, ...   the other registers, then the arguments of the next call
struct frame {
    static constexpr int first_argument = 2;
    static constexpr int position_slot = -1;
    /// As the `return_address` of an entry frame: the older frames are another java.lang.Thread's.
    static constexpr address thread_boundary = 1;

    struct frame_position {
        /// Null in an entry frame, which marks a call from C++.
        low_ptr<method> running;
        /// Within its register code. Null until the first instruction; stale while the frame is on top and running.
        /// In an optimised frame, whose other slots are the compiler's, it is the address of a site plus one.
        low_ptr<std::byte> pc;

        bool is_optimized() const { return (pc.bits() & 1) != 0; }
    };

    frame* caller;
    /// 0 if the interpreter made the call, and carries on in the caller by itself.
    address return_address;

    value& slot(std::ptrdiff_t index) { return pointer_at<value>(address_of(this))[index]; }
    value* arguments() { return &slot(first_argument); }
    frame_position& position() { return pointer_at<frame_position>(address_of(this))[position_slot]; }
    bool is_entry() { return position().running.bits() == 0; }
    bool is_optimized() { return position().is_optimized(); }
};

}  // namespace vmkit
