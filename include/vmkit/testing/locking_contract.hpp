#pragma once

#include <atomic>
#include <memory>
#include <thread>
#include <utility>
#include <vector>

#include <vmkit/compiler/fast_paths/lock_paths.hpp>
#include <vmkit/compiler/fast_paths/rules.hpp>
#include <vmkit/layout/compact.hpp>
#include <vmkit/layout/with_word.hpp>
#include <vmkit/locking/concept.hpp>
#include <vmkit/testing/locking/lock_arena.hpp>
#include <vmkit/testing/replay.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

namespace detail {

/// Some objects and a new set of a policy's locks, for one law to use.
template <class Locking, class Layout>
class lock_trial {
public:
    lock_trial(report& laws, std::size_t count) : laws_{laws}, words_(count * words_in_object, 0xA5A5A5A4) {
        for (std::size_t index = 0; index < count && Locking::needs_spare_word; ++index) {
            at(index)->template at<std::uint32_t>(Layout::spare_word_offset) = 0;
        }
    }

    /// Returns whether the recorded paths may be run.
    bool check_rules() {
        const compiler::lock_paths paths = compiler::record_lock_paths(*locks_);
        for (const compiler::lock_path* const each : {&paths.enter, &paths.exit}) {
            const std::string_view rule = compiler::broken_rule(each->outermost, {.may_give_up = true});
            laws_.expect(rule.empty(), rule);
        }
        return laws_.empty();
    }

    /// One thread holds every object at once.
    void check_holding() {
        const compiler::lock_paths compiled = compiler::record_lock_paths(*locks_);
        const std::vector<std::uint32_t> before = words_;
        lock_arena arena{1};
        for (int round = 0; round < 2; ++round) {
            if (!acquire_all(arena)) return;
            for (std::size_t index = 0; index < count(); ++index) {
                laws_.expect(!locks_->try_acquire(self_, at(index)) && !enters_by(compiled.enter.outermost, at(index)),
                             "`try_acquire` gives up on a lock that is held");
            }
            check_header(before);
            if (!laws_.empty()) return;
            for (std::size_t index = 0; index < count(); ++index) locks_->release(self_, at(index), arena);
            check_header(before);
        }
        const compiler::lock_paths again = compiler::record_lock_paths(*locks_);
        laws_.expect(
            again.enter.outermost == compiled.enter.outermost && again.exit.outermost == compiled.exit.outermost,
            "a fast path reads no C++ state that changes");
    }

    /// Its attempts are left half done, so each needs an object of its own.
    void check_waiting() {
        lock_arena arena{1};
        if (!acquire_all(arena)) return;
        if (!laws_.expect(!can_acquire(arena, at(1)), "`acquire` waits for a lock that is held")) return;
        words_ = std::vector<std::uint32_t>(words_.begin(), words_.end());
        locks_->objects_moved([&](function_ref<void(object*)> visit) {
            for (std::size_t index = 0; index < count(); ++index) visit(at(index));
        });
        laws_.expect(!can_acquire(arena, at(0)), "a lock stays held when its object moves");
    }

    /// The first thread holds the lock until the others sleep, and then all race for it. One asks to be cancelled now
    /// and then, and the collector's bits change all the while.
    void check_race() {
        constexpr int racers = 4;
        constexpr int rounds = 2000;
        lock_arena arena{racers};
        object* const target = at(0);
        std::atomic<int> holders{1};
        std::atomic<std::uint32_t> flipped{target->status_word.load() & status::collector_mask};
        std::atomic<bool> overlapped{false};
        std::atomic<bool> stranded{false};

        const auto race = [&](int number) {
            mutator self;
            for (int round = 0; round < rounds && !overlapped && !stranded; ++round) {
                try {
                    acquire(arena, self, target, number == 1 && round % 2 == 1);
                } catch (const lock_arena::cancelled&) {
                    continue;
                } catch (const lock_arena::deadlock&) {
                    stranded = true;
                    break;
                }
                if (++holders != 1) overlapped = true;
                if (round % 256 == 0) std::this_thread::yield();
                --holders;
                locks_->release(self, target, arena);
                target->status_word ^= 1U << (status::collector_shift + number);
                flipped ^= 1U << (status::collector_shift + number);
            }
            arena.leave();
        };

        acquire(arena, self_, target);
        std::vector<std::thread> others;
        for (int number = 1; number < racers; ++number) others.emplace_back(race, number);
        arena.await_others();
        --holders;
        locks_->release(self_, target, arena);
        race(0);
        for (std::thread& each : others) each.join();

        if (!laws_.expect(!overlapped, "one thread at a time holds a lock")) return;
        laws_.expect(!stranded, "no thread stays asleep on a free lock");
        laws_.expect((target->status_word & status::collector_mask) == flipped, own_bits_law);
    }

private:
    using locks_type = managed_locks<typename Locking::template locks<Layout>>;

    static constexpr std::size_t words_in_object = align_up(Layout::format.header_size + 4, object_alignment) / 4;
    static constexpr std::string_view own_bits_law = "a lock changes only its own bits of the header";

    std::size_t count() const { return words_.size() / words_in_object; }
    object* at(std::size_t index) { return pointer_at<object>(address_of(&words_[index * words_in_object])); }

    void acquire(lock_arena& arena, mutator& self, object* target, bool is_cancelled = false) {
        lock_arena::request request{arena, self, target, is_cancelled};
        if (!locks_->try_acquire(self, target)) locks_->acquire(request);
    }

    /// For the only thread.
    bool can_acquire(lock_arena& arena, object* target) {
        try {
            acquire(arena, self_, target);
            return true;
        } catch (const lock_arena::deadlock&) {
            return false;
        }
    }

    bool acquire_all(lock_arena& arena) {
        for (std::size_t index = 0; index < count(); ++index) {
            if (!laws_.expect(can_acquire(arena, at(index)), "a free lock can be acquired")) return false;
        }
        return true;
    }

    bool enters_by(const compiler::word_program& path, const object* target) {
        direct_words m{self_};
        lock_stack held;
        return replay(path, m,
                      {address_of(target), address_of(&self_), address_of(&held.newest), address_of(&held.last)})
            .has_value();
    }

    void check_header(const std::vector<std::uint32_t>& before) {
        for (std::size_t index = 0; index < words_.size(); ++index) {
            const std::size_t offset = index % words_in_object * sizeof(std::uint32_t);
            if (Locking::needs_spare_word && offset == Layout::spare_word_offset) continue;
            const std::uint32_t own_bits = offset == 0 ? status::lock_mask : 0;
            laws_.expect((words_[index] & ~own_bits) == before[index], own_bits_law);
            laws_.expect((words_[index] & own_bits) != status::forwarded, "a locked object does not look forwarded");
        }
    }

    report& laws_;
    std::vector<std::uint32_t> words_;
    std::unique_ptr<locks_type> locks_ = std::make_unique<locks_type>();
    mutator self_;
};

}  // namespace detail

/// Puts a locking policy through the laws of `locking::object_locks`. It needs no JDK.
template <locking::policy Locking, layout::policy Layout = layout::with_word<layout::compact>>
report check_locking() {
    using trial = detail::lock_trial<Locking, Layout>;
    report laws;
    laws.expect(!Locking::name().empty(), "it has a name");
    if (!trial{laws, 1}.check_rules()) return laws;
    trial{laws, 5000}.check_holding();
    if (laws.empty()) trial{laws, 3}.check_waiting();
    if (laws.empty()) trial{laws, 1}.check_race();
    return laws;
}

}  // namespace vmkit::testing
