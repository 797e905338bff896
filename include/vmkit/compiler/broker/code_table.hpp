#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/broker/code_cache.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::compiler {

/// Which of a method's pieces of code this is.
struct code_identity {
    method* compiled = nullptr;
    /// As `compilation::loop`: if not null, calls cannot enter it.
    code::code_pointer osr_loop = nullptr;
    std::int8_t tier = 0;
    bool counts = false;
    /// As in its backend's traits. Then `optimized_code` says when it can be freed.
    bool speculates = false;
    /// 1 unless it replaces code of its own tier.
    std::uint8_t generation = 1;
};

/// A method's machine code, installed.
struct compiled_method : code_identity {
    address_range code;
    /// Sorted.
    std::vector<loop_entry> loops;
    /// The size without the sites.
    std::uint32_t instruction_bytes = 0;
    /// Exits that a new compilation would avoid.
    std::atomic<std::int32_t> exits_left{0};
    /// In the list of the method's current code, which starts at `body::compiled`.
    std::atomic<compiled_method*> next{nullptr};

    /// Where a call enters it if `loop` is null, or else a frame that stands at that instruction; 0 if nowhere.
    address entry_for(code::code_pointer loop) const;
};

/// All methods' machine code, from its placing in the cache to its release. Code is current from `publish` until it is
/// replaced or withdrawn, and is freed only while the world is stopped: so a running thread reads the lists with no
/// lock. Every caller is running, and nothing here polls.
class code_table {
public:
    /// Throws startup_error.
    explicit code_table(runtime& vm);

    code_cache& cache() { return cache_; }
    /// From when code did not fit, until some is freed.
    bool is_full() const { return is_full_.load(std::memory_order_relaxed); }

    /// The current code of the highest tier that has an `entry_for(loop)`, or null.
    static compiled_method* best_for(const method& wanted, code::code_pointer loop);
    /// Of the same method, tier and loop.
    static compiled_method* current_like(const code_identity& wanted);
    static compiled_method* current_at(const method& wanted, address within);

    /// Null if it does not fit.
    compiled_method* place(const code_identity& identity, machine_code made);
    /// Makes it current. Returns the code that it replaces.
    std::vector<compiled_method*> publish(compiled_method& placed);
    /// Returns whether it was current.
    bool withdraw(compiled_method& unwanted);
    /// Frees code that speculates or was never published.
    void release(compiled_method& dead);

    // While the world is stopped, for the code that does not speculate:

    void forget(function_ref<bool(const method&)> is_dying);
    /// Frees what is not current, unless its method has a frame that could be in it.
    void reclaim();

private:
    bool unlink(compiled_method& unwanted);
    void choose_entry(method& changed) const;
    void free(compiled_method& dead);

    runtime& vm_;
    std::atomic<bool> is_full_{false};

    /// Guards all below, and changes to the lists.
    std::mutex mutex_;
    code_cache cache_;
    std::map<address, compiled_method> placed_;
    std::vector<compiled_method*> replaced_;
    std::size_t recently_replaced_bytes_ = 0;
};

}  // namespace vmkit::compiler
