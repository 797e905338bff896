#pragma once

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <vector>

#include <vmkit/runtime/ports/lock_protocol.hpp>

namespace vmkit::testing {

/// Sleeping and waking for a locking policy with no VM behind it. It knows how many threads take part, so it finds a
/// lost wake-up with no clock: all of them are then asleep.
class lock_arena final : public lock_sleepers {
public:
    /// What `sleep_if` throws in each sleeping thread once none is left to wake it.
    struct deadlock {};
    struct cancelled {};

    class request final : public lock_request {
    public:
        request(lock_arena& arena, mutator& self, object* target, bool is_cancelled = false)
            : arena_{arena}, self_{self}, target_{target}, is_cancelled_{is_cancelled} {}

        mutator& self() const override { return self_; }
        object* target() const override { return target_; }
        void sleep_if(function_ref<bool()> must_wait, std::uint32_t token) override {
            arena_.sleep_if(must_wait, target_, token);
        }
        void allow_cancellation() override {
            if (is_cancelled_) throw cancelled{};
        }

    private:
        lock_arena& arena_;
        mutator& self_;
        object* target_;
        bool is_cancelled_;
    };

    explicit lock_arena(int threads) : awake_{threads} {}

    void wake_one(const object* target, std::uint32_t token) noexcept override {
        const std::lock_guard guard{mutex_};
        const auto found = std::ranges::find_if(
            sleepers_, [&](const sleeper* each) { return each->target == target && each->token == token; });
        if (found == sleepers_.end()) return;
        (*found)->is_woken = true;
        sleepers_.erase(found);
        ++awake_;
        changed_.notify_all();
    }

    /// For a thread that will release no more locks.
    void leave() {
        const std::lock_guard guard{mutex_};
        --awake_;
        changed_.notify_all();
    }

    /// Returns once every other thread sleeps or has left.
    void await_others() {
        std::unique_lock guard{mutex_};
        changed_.wait(guard, [this] { return awake_ <= 1; });
    }

private:
    struct sleeper {
        const object* target;
        std::uint32_t token;
        bool is_woken = false;
    };

    void sleep_if(function_ref<bool()> must_wait, const object* target, std::uint32_t token) {
        std::unique_lock guard{mutex_};
        if (!must_wait()) return;
        sleeper own{target, token};
        sleepers_.push_back(&own);
        --awake_;
        changed_.notify_all();
        changed_.wait(guard, [&] { return own.is_woken || awake_ == 0; });
        if (own.is_woken) return;
        std::erase(sleepers_, &own);
        ++awake_;
        throw deadlock{};
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<sleeper*> sleepers_;
    int awake_;
};

}  // namespace vmkit::testing
