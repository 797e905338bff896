#pragma once

#include <array>
#include <atomic>
#include <new>
#include <type_traits>
#include <vector>

#include <vmkit/runtime/events.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit {

/// Who hears which events: the observers of the composition, and the logs. It is filled before the first thread
/// attaches, and only read afterwards.
class listener_table {
public:
    /// `Hear` is called with `listener` and an `Event`. With `is_on`, only while that is true.
    template <class Event, auto Hear, class Listener>
    void add(Listener& listener, const std::atomic<bool>* is_on = nullptr) {
        const auto hear = [](void* erased, const void* event) {
            Hear(*static_cast<Listener*>(erased), *static_cast<const Event*>(event));
        };
        rows_[index_of<events::all, Event>].push_back({&listener, hear, is_on});
    }

    template <class Event>
    bool hears() const {
        for (const entry& each : rows_[index_of<events::all, Event>]) {
            if (is_listening(each)) return true;
        }
        return false;
    }

    template <class Event>
    void tell(const Event& event) const {
        for (const entry& each : rows_[index_of<events::all, Event>]) {
            if (is_listening(each)) each.hear(each.listener, &event);
        }
    }

    /// From now on nobody hears anything.
    void close() { is_closed_.store(true); }

private:
    struct entry {
        void* listener;
        void (*hear)(void* listener, const void* event);
        const std::atomic<bool>* is_on;
    };

    bool is_listening(const entry& asked) const {
        return (asked.is_on == nullptr || asked.is_on->load(std::memory_order_relaxed)) && !is_closed_.load();
    }

    std::array<std::vector<entry>, events::all::size> rows_;
    std::atomic<bool> is_closed_{false};
};

namespace events {

/// An event is lost if the system has no memory to make or hear it. The program has not failed, and goes on.
template <class Make>
void make_and_tell(const runtime& vm, Make make) noexcept {
    try {
        vm.listeners->tell(make());
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
    }
}

/// Tells the event that `make` returns. If nobody hears it, it is not made. Never collects or throws.
template <class Make>
void announce(const runtime& vm, Make make) noexcept {
    if (vm.listeners->hears<std::invoke_result_t<Make>>()) [[unlikely]] {
        make_and_tell(vm, make);
    }
}

/// Times an `Event`. The clock is read only if somebody hears it, now.
template <class Event>
class stopwatch {
public:
    explicit stopwatch(const runtime& vm) : vm_{vm} {
        if (vm.listeners->hears<Event>()) started_ = clock::now();
    }

    /// `make` is given the interval so far.
    template <class Make>
    void announce(Make make) const noexcept {
        if (started_) make_and_tell(vm_, [&]() -> Event { return make(interval::since(*started_)); });
    }

private:
    const runtime& vm_;
    std::optional<clock::time_point> started_;
};

}  // namespace events
}  // namespace vmkit
