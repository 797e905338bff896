#pragma once

#include <atomic>
#include <cstring>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

#include <vmkit/heap/allocation_origin.hpp>
#include <vmkit/heap/gc_log.hpp>
#include <vmkit/heap/native_reserve.hpp>
#include <vmkit/heap/verifier.hpp>
#include <vmkit/runtime/objects/direct_words.hpp>
#include <vmkit/support/fatal.hpp>

namespace vmkit::heap {

/// Allocates from what `self` holds, if that is enough.
template <class Collector>
[[gnu::always_inline]] inline bool try_buffer(Collector& collector, mutator& self, const allocation_request& wanted,
                                              address& memory) {
    direct_words m{self};
    return call_try_allocate(collector, m, wanted.size, wanted.origin(), memory) ||
           (collector.replenish(self, wanted.size) &&
            call_try_allocate(collector, m, wanted.size, wanted.origin(), memory));
}

/// The slow paths that all collectors share: threads take turns, collections escalate, and a full heap says so.
template <class Layout, class Collector>
class coordinator {
public:
    coordinator(heap_host& host, const context& heap, Collector& collector)
        : host_{host}, context_{heap}, collector_{collector}, log_{heap, Collector::kinds, collector.pools()} {}

    /// Null if the heap is full. Throws std::bad_alloc if the system has too little memory to start a collection.
    [[gnu::noinline]] object* allocate(mutator& self, const allocation_request& wanted) {
        outcome tried = allocate_or_collect(self, wanted);
        if (tried.made == nullptr && tried.was_hindered_by_pins) {
            host_.without_pins(self, [&] { tried = allocate_or_collect(self, wanted); });
        }
        return tried.made;
    }

    void collect(mutator& self, collection_cause cause) {
        if (collects) host_.stop_the_world(self, [&] { run_cycle(cause, true, 0); });
    }

    void attach(mutator& self) {
        const std::lock_guard turn{lock_};
        collector_.attach(self);
    }
    void detach(mutator& self) {
        const std::lock_guard turn{lock_};
        collector_.retire(self);
    }

    bool is_immovable(const object* candidate) const {
        const std::lock_guard turn{lock_};
        return collector_.is_immovable(address_of(candidate));
    }

    std::uint64_t bytes_allocated_by(const mutator& measured) const {
        const std::lock_guard turn{lock_};
        return buffers::allocated_by(measured);
    }

    heap_statistics statistics() const {
        const std::lock_guard turn{lock_};
        return log_.statistics(collector_.pools());
    }

    void reset_peak(std::string_view pool_name) {
        const std::lock_guard turn{lock_};
        log_.reset_peak(pool_name, collector_.pools());
    }

    /// From now on no thread gets a buffer, so that no fast path succeeds. Call it before the first thread attaches.
    void withhold_tlabs() { collector_.attach(common_buffer_.emplace()); }

    void check_around_collections(std::function<void()> check) { extra_checks_.push_back(std::move(check)); }

    /// The world must stand still.
    std::optional<std::string> find_fault() const {
        return verifier<Layout, Collector>{host_, collector_, context_.reserved()}.find_fault();
    }

private:
    static constexpr bool collects = Collector::kinds != collection_kinds::none;
    static constexpr bool has_young = Collector::kinds == collection_kinds::young_and_whole;

    struct outcome {
        object* made = nullptr;
        bool was_hindered_by_pins = false;
    };

    outcome allocate_or_collect(mutator& self, const allocation_request& wanted) {
        const bool collects_first =
            std::exchange(self.repeats_refused_allocation, false) || context_.settings().stress_gc;
        for (;;) {
            const std::uint64_t seen = collections_;
            if (!collects || !collects_first) {
                if (object* granted = try_grant(self, wanted)) return {granted};
            }
            if (!collects) return {};

            // The object is made before the world resumes, so that other threads cannot take its room.
            outcome result;
            std::uint64_t made_after = 0;
            host_.stop_the_world(self, [&] {
                if (collections_ != seen) result.made = try_grant(self, wanted);
                if (result.made == nullptr) result.made = collect_and_grant(self, wanted);
                result.was_hindered_by_pins = was_hindered_by_pins_;
                made_after = collections_;
            });
            if (result.made == nullptr || collections_ == made_after) return result;
        }
    }

    object* try_grant(mutator& self, const allocation_request& wanted) {
        if (common_buffer_) return try_common_buffer(self, wanted);
        std::unique_lock turn{lock_};
        const grant granted =
            wanted.size <= buffers::largest ? ask_collector(self, wanted) : allocate_large(self, wanted);
        self.allocated_bytes += granted.memory.size();
        turn.unlock();
        if (!granted) return nullptr;
        if (!granted.is_zeroed) std::memset(pointer_at<void>(granted.memory.begin), 0, granted.memory.size());
        return shaped(granted.memory.begin, wanted.shape);
    }

    grant ask_collector(mutator& self, const allocation_request& wanted) {
        return call_allocate(collector_, self, wanted.size, wanted.origin());
    }

    /// A collector may keep a record of each large object, and a program with room in its heap is not to fail for that.
    grant allocate_large(mutator& self, const allocation_request& wanted) {
        const native_reserve::scope provided{reserve_};
        return ask_collector(self, wanted);
    }

    object* try_common_buffer(mutator& self, const allocation_request& wanted) {
        const std::lock_guard turn{lock_};
        address memory = 0;
        if (!try_buffer(collector_, *common_buffer_, wanted, memory)) {
            const grant granted = ask_collector(*common_buffer_, wanted);
            if (!granted) return nullptr;
            if (!granted.is_zeroed) std::memset(pointer_at<void>(granted.memory.begin), 0, granted.memory.size());
            memory = granted.memory.begin;
        }
        self.allocated_bytes += wanted.size;
        return shaped(memory, wanted.shape);
    }

    static object* shaped(address memory, const object_shape& shape) {
        object* const fresh = pointer_at<object>(memory);
        Layout::format.set_shape(fresh, shape);
        return fresh;
    }

    /// A heap with under a fiftieth free counts as full: the program would otherwise do little but collect.
    object* collect_and_grant(mutator& self, const allocation_request& wanted) {
        const std::size_t size = wanted.size;
        const auto grant_unless_full = [&] {
            const std::size_t room = collector_.room();
            return room >= size && room - size >= context_.limit() / 50 ? try_grant(self, wanted) : nullptr;
        };
        const auto cause = context_.settings().stress_gc ? collection_cause::stress : collection_cause::allocation;
        const bool was_whole = run_cycle(cause, !has_young, size);
        if (object* granted = grant_unless_full()) return granted;
        if (!was_whole) {
            run_cycle(cause, true, size);
            if (object* granted = grant_unless_full()) return granted;
        }
        run_cycle(collection_cause::last_resort, true, size);
        return cause == collection_cause::stress ? try_grant(self, wanted) : grant_unless_full();
    }

    /// Returns whether the whole heap was collected.
    bool run_cycle(collection_cause cause, bool is_whole, std::size_t wanted) {
        const std::lock_guard turn{lock_};
        const native_reserve::scope provided{reserve_};
        host_.for_each_mutator([this](mutator& each) { collector_.retire(each); });
        if (common_buffer_) collector_.retire(*common_buffer_);
        verify("before");

        const std::chrono::milliseconds soft_lifetime{
            cause == collection_cause::last_resort ? -1 : free_mebibytes_ * context_.settings().soft_ref_lru_policy};
        cycle current{host_,         cause,           is_whole, wanted, soft_lifetime, collections_, context_.threads(),
                      work_storage_, host_.has_pins()};
        const std::vector<pool> before = collector_.pools();
        try {
            collector_.collect(current);
            host_.note_collection(log_.record(current, before, collector_.pools()));
        } catch (const std::bad_alloc&) {
            fatal("a collection has used up its reserve of native memory, and cannot be abandoned");
        }
        was_hindered_by_pins_ = current.is_hindered_by_pins;
        free_mebibytes_ = static_cast<std::int64_t>(collector_.room() / mebibyte);

        verify("after");
        ++collections_;
        return current.is_whole;
    }

    void verify(std::string_view when) const {
        for (const std::function<void()>& check : extra_checks_) check();
        if (!context_.settings().verify_heap) return;
        if (const auto fault = find_fault()) {
            fatal(formatted("-XX:+VerifyHeap, {} collection {}: {}", when, collections_.load(), *fault));
        }
    }

    heap_host& host_;
    const context& context_;
    Collector& collector_;
    /// Its holder never waits for a safepoint, so waiting for it delays none for long.
    mutable std::mutex lock_;
    mutable gc_log log_;
    /// If it exists, all threads allocate from it, in turn.
    std::optional<mutator> common_buffer_;
    std::vector<std::function<void()>> extra_checks_;
    overflow_set overflow_{context_.reserved()};
    trace_storage work_storage_{overflow_, context_.limit(), 1};
    /// The lists of free addresses grow with the heap.
    native_reserve reserve_{32 * mebibyte + align_up(context_.limit() / 256, page_size)};
    bool was_hindered_by_pins_ = false;
    std::atomic<std::uint64_t> collections_{0};
    std::int64_t free_mebibytes_ = static_cast<std::int64_t>(context_.limit() / mebibyte);
};

}  // namespace vmkit::heap
