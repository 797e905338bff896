#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <vmkit/compiler/deopt/embedded_state.hpp>
#include <vmkit/runtime/frames/site_kinds.hpp>
#include <vmkit/runtime/ports/speculation.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::compiler {

struct compiled_method;
class deopt_stress;

/// What `optimized_code` tells the engine, with no lock held.
class code_listener {
public:
    /// An assumption is broken, or a class that it names is dying: no call or loop may enter the code from now on.
    /// It then counts as retired. The world is stopped.
    virtual void invalidate(compiled_method& code) = 0;
    /// The code, which is not retired, has deoptimised at a guard, or very often for exceptions. The profile
    /// knows already. Must not collect.
    virtual void count_failed_speculation(thread& self, compiled_method& code, deopt_reason reason) = 0;
    /// The code is retired and no frame is in it: free it. The world is stopped, and its method still exists.
    virtual void release(compiled_method& code) = 0;

protected:
    ~code_listener() = default;
};

/// All the installed code that has sites or an `embedded_state`. It keeps the code's objects current, ends the code
/// when an assumption breaks or a class is unloaded, and finds out when retired code can be freed.
///
/// The engine makes one, points `executor::speculating` at it, and passes it to `generate_site_stubs`.
class optimized_code final : public speculation {
public:
    optimized_code(runtime& vm, code_listener& engine);
    optimized_code(const optimized_code&) = delete;
    optimized_code& operator=(const optimized_code&) = delete;
    ~optimized_code();

    /// If the assumptions still hold, takes the contents of `embedded`, and calls `publish` to make the code reachable
    /// before any can break. Otherwise returns false. The thread is running, and `publish` must not collect or call
    /// this object. From here on the engine frees the code only when it hears `release`.
    bool install(compiled_method& code, address_range range, embedded_state& embedded, function_ref<void()> publish);
    /// The engine has stopped entering the code at `start`. Its frames run on. The thread is running, or has stopped
    /// the world. A second call does nothing.
    void retire(address start);
    /// Releases retired code that has no frames, if there is enough to be worth a search. The world is stopped.
    void reclaim();
    /// Ends the thread of -XX:+StressDeopt. The caller is safe, or not attached.
    void shut_down();

    void note_override(thread& self, method& overridden) override;
    void retarget(thread& self, object* call_site, std::uint32_t offset, object* target) override;
    void divert_from_invalid_code(frame& top) override;
    void evict_top_frames() override { ++evictions_; }
    void note_catch(thread& self, frame& optimized) override;
    void visit_roots(root_scope scope, address_range young, root_visitor visit) override;
    bool visit_reached_code(root_visitor visit) override;
    void drop_unreached_code() override;

    // For the site stubs.

    /// Where calls from invalid code return to.
    address return_to_invalid_code = 0;

    /// Changes whenever code becomes invalid, so that a thread at a site seldom has to ask `is_invalid`.
    std::uint32_t invalidations() const { return invalidations_.load(std::memory_order_relaxed); }
    bool is_invalid(address within);
    /// A thread that finds this changed while it was at a site leaves the code.
    std::uint32_t evictions() const { return evictions_.load(std::memory_order_relaxed); }
    void count_failed_speculation(thread& self, address within, deopt_reason reason);
    /// Null without -XX:+StressDeopt.
    deopt_stress* stress() const { return stress_.get(); }

private:
    friend class embedded_state;
    friend class deopt_stress;

    struct entry {
        compiled_method* code;
        address_range range;
        dependencies needs;
        /// How often a frame has had to leave to catch an exception.
        std::uint32_t catches = 0;
        /// Some of those were thrown where the profile had seen none when the code was made.
        bool has_unknown_throwers = false;
        bool is_retired = false;
        /// Its frames must leave before they run on.
        bool is_invalid = false;
        /// Set by `find_active`.
        bool is_active = false;
    };

    entry& entry_at(address within);
    void mark_retired(entry& retired);
    void invalidate(const std::vector<entry*>& broken);
    std::vector<entry*> broken_by_retarget(const object* call_site, std::int32_t site_hash, const object* target) const;
    void divert_if_invalid(frame& optimized, frame& callee);
    void find_active();
    void release_inactive();
    void forget_assumptions(entry& ended);

    root_cell& take_cell();
    void give_back_cells(const dependencies& ended);

    runtime& vm_;
    code_listener& engine_;

    /// Guards all below. Its holders do not poll, so a stopped world needs it only for what compiling threads touch
    /// while they are safe: `compiling_` and the cells.
    std::mutex mutex_;
    /// By the end of the range.
    std::map<address, entry> installed_;
    /// Sets, since one collection may take thousands of entries out.
    std::unordered_map<const method*, std::unordered_set<entry*>> assuming_no_override_;
    /// By the identity hash of the call site, which may move.
    std::unordered_map<std::int32_t, std::unordered_set<entry*>> assuming_targets_;
    /// Those whose cells may point at young objects.
    std::vector<entry*> recent_;
    /// In a collection that unloads classes: those with an owner that it has not reached so far.
    std::vector<entry*> unreached_;
    std::vector<embedded_state*> compiling_;
    std::vector<low_ptr<root_cell>> free_cells_;
    std::size_t recently_retired_bytes_ = 0;
    std::size_t retired_count_ = 0;
    std::atomic<std::uint32_t> invalidations_{0};
    std::atomic<std::uint32_t> evictions_{0};
    std::unique_ptr<deopt_stress> stress_;
};

}  // namespace vmkit::compiler
