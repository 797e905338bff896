#pragma once

#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <new>
#include <random>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <vmkit/observe/sampling/stack_sampler.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/threads/handshake.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>
#include <vmkit/support/float_mode.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/plain_text.hpp>

namespace vmkit::observe {
namespace stack_samples {

using std::chrono::nanoseconds;

/// Zero for a thread that has exited.
inline nanoseconds read_cpu_clock(clockid_t clock) {
    timespec used{};
    if (::clock_gettime(clock, &used) != 0) return {};
    return std::chrono::seconds{used.tv_sec} + nanoseconds{used.tv_nsec};
}

/// Whether the thread is on a processor or queued for one. In proc(5)'s `stat`, the state follows the name in brackets.
inline bool is_runnable_in_kernel(const thread& asked) {
    const std::vector<std::string> lines =
        plain_text::read_lines(formatted("/proc/self/task/{}/stat", asked.control->os_id()));
    const std::size_t name_end = lines.empty() ? std::string::npos : lines.back().rfind(')');
    return name_end != std::string::npos && lines.back().compare(name_end, 3, ") R") == 0;
}

/// Within a handshake.
inline void announce(const thread& sampled, nanoseconds cpu_time) noexcept {
    try {
        const events::captured_stack captured{sampled};
        events::call_stack stack = captured.view();
        // A method that polls on entry has used no time yet.
        if (!stack.frames.empty() && stack.frames[0].pc == nullptr && !stack.frames[0].running->is_native()) {
            stack.frames = stack.frames.subspan(1);
        }
        if (stack.frames.empty()) return;
        events::announce(sampled.vm, [&] { return events::stack_sample{sampled.control->os_id(), cpu_time, stack}; });
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the event is lost, as any other would be.
    }
}

/// The time of a thread that has blocked since is kept for its next sample, since the blocking call did not use it.
inline void sample_if_busy(thread& candidate, nanoseconds since_last_round) {
    sampling_state& state = candidate.sampling;
    const clockid_t clock = candidate.control->cpu_clock.load();
    if (clock == 0 || state.is_waiting.load(std::memory_order_relaxed)) return;
    const nanoseconds used = read_cpu_clock(clock);
    if (used <= state.cpu_time_seen) return;
    // A host's thread may have worked for long before it attached.
    if (state.cpu_time_seen == nanoseconds{}) state.cpu_time_sampled = used - std::min(used, since_last_round);
    state.cpu_time_seen = used;

    if (candidate.state.load() == thread_state::safe && !is_runnable_in_kernel(candidate)) return;
    const nanoseconds cpu_time = used - std::exchange(state.cpu_time_sampled, used);
    post_handshake(candidate, [cpu_time](thread& target) { announce(target, cpu_time); });
}

inline void sample_busy_threads(thread_registry& threads, events::clock::time_point& last_round) {
    const thread_registry::list_scope held{threads};
    const events::clock::time_point now = events::clock::now();
    const nanoseconds since_last_round = now - std::exchange(last_round, now);
    try {
        threads.for_each([&](thread& each) { sample_if_busy(each, since_last_round); });
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the next round may have the memory.
    }
}

}  // namespace stack_samples

VMKIT_DECL void sample_stacks(runtime& vm, std::chrono::nanoseconds interval) {
    using namespace stack_samples;
    // However many threads there are, the sampler takes at most this part of a processor.
    constexpr int rest_per_work = 50;
    ::pthread_setname_np(::pthread_self(), "Stack Sampler");
    const float_mode::java_scope arithmetic;

    // A fixed period could fall into step with a program's own.
    std::minstd_rand generator;
    std::uniform_int_distribution pauses{interval.count() / 2, interval.count() * 3 / 2};
    events::clock::time_point last_round = events::clock::now();
    while (vm.listeners->hears<events::stack_sample>()) {
        const nanoseconds started = read_cpu_clock(CLOCK_THREAD_CPUTIME_ID);
        sample_busy_threads(*vm.threads, last_round);
        const nanoseconds work = read_cpu_clock(CLOCK_THREAD_CPUTIME_ID) - started;
        std::this_thread::sleep_for(std::max(nanoseconds{pauses(generator)}, rest_per_work * work));
    }
}

}  // namespace vmkit::observe
