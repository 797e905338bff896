#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include <vmkit/embed/core/capture_survey.hpp>
#include <vmkit/runtime/fwd.hpp>
#include <vmkit/support/address.hpp>

namespace vmkit::embed {

/// A place in the `root_table`, which the copies of one `root` share. It is free when it has no owners.
struct shared_cell {
    std::atomic<std::uint64_t> owners{0};
    /// Null once revoked.
    object* target = nullptr;
    runtime* vm = nullptr;
    const char* why_revoked = nullptr;
    /// How many of the owners lie in bound functions: see `capture`.
    std::uint64_t captors = 0;
    /// A cell with captors is a weak root. This never changes, so reading it is no race.
    bool has_load_barrier = false;
};

/// The cells of the `root_table` that one OS thread may take, until the table's epoch changes.
struct cell_claim {
    shared_cell* next;
    shared_cell* last;
    std::uint64_t epoch;
    /// Null before the thread's first claim.
    const std::uint64_t* table_epoch;

    bool is_current() const { return table_epoch != nullptr && *table_epoch == epoch; }
};

inline bool is_free(const shared_cell& cell) { return cell.owners.load(std::memory_order_acquire) == 0; }

/// How every handle of the typed interface holds its object: alive, and wherever it moves.
/// Copying and destroying touch only a counter, so any thread may do so at any time, even after the VM has closed.
class root {
public:
    root() = default;
    /// The thread is running. Never collects.
    root(thread& self, object* target) : cell_{target == nullptr ? nullptr : &take_cell(self, target)} {}

    root(const root& other) noexcept : cell_{other.cell_} {
        if (cell_ != nullptr) cell_->owners.fetch_add(1, std::memory_order_relaxed);
        capture_survey::note_copy(address_of(this));
    }
    root(root&& other) noexcept : cell_{std::exchange(other.cell_, nullptr)} {}
    root& operator=(root other) noexcept {
        std::swap(cell_, other.cell_);
        return *this;
    }
    ~root() {
        if (cell_ == nullptr) return;
        if (cell_->owners.load(std::memory_order_acquire) == 1) {
            cell_->owners.store(0, std::memory_order_release);
        } else {
            cell_->owners.fetch_sub(1, std::memory_order_release);
            // For `capture::is_lost`. The compiler would drop a plain store to an object that is ending.
            std::atomic_ref{cell_}.store(nullptr, std::memory_order_relaxed);
        }
    }

    explicit operator bool() const { return cell_ != nullptr; }

    /// Throws null_error if this holds nothing.
    runtime& vm() const {
        if (cell_ == nullptr) refuse_null();
        return *cell_->vm;
    }

    // The calling thread is running:

    bool is_revoked() const { return cell_ != nullptr && cell_->target == nullptr; }

    /// Throws stale_error if the cell was revoked.
    object* get() const {
        if (is_revoked()) refuse_revoked();
        if (cell_ == nullptr) return nullptr;
        return cell_->has_load_barrier ? load_through_barrier() : cell_->target;
    }

private:
    friend class capture;

    /// The cell that was taken last is often free again.
    static shared_cell& take_cell(thread& self, object* target) {
        if (!claim_.is_current() || !is_free(*claim_.next)) find_free_cell(self, claim_);
        shared_cell& cell = *claim_.next;
        cell.target = target;
        cell.owners.store(1, std::memory_order_relaxed);
        return cell;
    }

    static void find_free_cell(thread& self, cell_claim& own);
    object* load_through_barrier() const;
    [[noreturn]] static void refuse_null();
    [[noreturn]] void refuse_revoked() const;

    static inline thread_local cell_claim claim_{};

    shared_cell* cell_ = nullptr;
};

}  // namespace vmkit::embed
