#pragma once

#include <atomic>

#include <vmkit/embed/core/root.hpp>
#include <vmkit/support/address.hpp>

namespace vmkit::embed {

/// Marks a handle as one that a bound function has captured. Its cell is then no root of the heap, unless it has other
/// owners too. Captures of one cell are made and ended by one thread at a time, and not during a collection.
class capture {
public:
    explicit capture(const root& handle) noexcept : place_{address_of(&handle)}, copy_{handle} {
        copy_.cell_->captors += owners;
    }
    capture(capture&&) = default;
    ~capture() { end(); }

    /// Null once it has ended or was revoked.
    object* target() const { return copy_ ? copy_.cell_->target : nullptr; }
    /// The same, for a thread that will use the object.
    object* load() const { return copy_ && !copy_.is_revoked() ? copy_.get() : nullptr; }

    /// Whether the handle was revoked, or the function has assigned, moved or destroyed it. A call in progress may be
    /// doing so now. That is harmless, since the call keeps all the captures alive.
    bool is_lost() const {
        if (!copy_) return false;
        const shared_cell* const held = std::atomic_ref{*pointer_at<shared_cell*>(place_)}.load();
        return held != copy_.cell_ || copy_.is_revoked();
    }

    /// Makes the handle an ordinary one again.
    void end() noexcept {
        if (!copy_) return;
        // It may be a strong root from now on, and no barrier guards those.
        if (copy_.cell_->has_load_barrier) copy_.cell_->target = load();
        copy_.cell_->captors -= owners;
        copy_ = {};
    }

private:
    /// The function's handle, and `copy_`.
    static constexpr unsigned owners = 2;

    address place_;
    /// Keeps the cell from being used again while it counts captors.
    root copy_;
};

}  // namespace vmkit::embed
