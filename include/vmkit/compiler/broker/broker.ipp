#pragma once

#include <malloc.h>
#include <pthread.h>

#include <algorithm>
#include <limits>
#include <new>

#include <vmkit/compiler/broker/broker.hpp>
#include <vmkit/compiler/profile/method_record.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>
#include <vmkit/support/machine_resources.hpp>

namespace vmkit::compiler {

namespace brokering {

/// A method that has not asked again for this long is no longer hot.
constexpr std::chrono::milliseconds stale_after{500};
constexpr std::chrono::milliseconds idle_time_before_ending{500};
constexpr std::size_t backlog_per_thread = 8;
constexpr std::size_t native_stack_size = 8 * mebibyte;

inline method_record& record_of(const compile_request& request) { return *method_record::find(*request.wanted); }

inline unsigned thread_limit(const options& settings) {
    if (settings.compiler_count != 0) return settings.compiler_count;
    const unsigned processors = settings.active_processor_count;
    return std::max(processors != 0 ? processors : usable_processors(settings.use_container_support), 2U) - 1;
}

/// Makes the calling OS thread one that collections know of and Java code does not. Throws std::bad_alloc.
class hidden_thread {
public:
    explicit hidden_thread(runtime& vm) : self{vm, 0} {
        self.become_current();
        vm.threads->add(self);
    }
    hidden_thread(const hidden_thread&) = delete;
    hidden_thread& operator=(const hidden_thread&) = delete;
    ~hidden_thread() { self.vm.threads->remove(self); }

    thread self;
};

}  // namespace brokering

VMKIT_DECL broker::broker(runtime& vm, const std::vector<tier>& tiers, client& served) : vm_{vm}, client_{served} {
    for (const tier& each : tiers) desks_.emplace_back(*this, each.traits.is_quick);
}

VMKIT_DECL void broker::submit(thread& self, const compile_request& request, bool waits) {
    desk& at = desks_[request.tier];
    if (at.is_quick) return compile_here(self, at, request, waits);

    method_record& record = brokering::record_of(request);
    while (record.is_requested.exchange(true)) {
        if (record.heat < std::numeric_limits<std::uint16_t>::max()) ++record.heat;
        if (!waits) return;
        await(self, request);
    }
    client_.note_queued(request);
    enqueue(at, request, waits);
    if (waits) await(self, request);
}

VMKIT_DECL std::size_t broker::queue_length(int tier) {
    const std::scoped_lock alone{mutex_};
    return desks_[tier].queue.size();
}

VMKIT_DECL void broker::compile_here(thread& self, desk& at, const compile_request& request, bool waits) {
    const auto alone = waits ? std::unique_lock{at.bench_mutex} : std::unique_lock{at.bench_mutex, std::try_to_lock};
    if (!alone) return;
    if (!at.bench) at.bench.emplace(vm_.settings.compile_arena_limit, arena_memory_);
    client_.compile(self, *at.bench, request);
}

VMKIT_DECL void broker::enqueue(desk& at, const compile_request& request, bool is_awaited) {
    method_record& record = brokering::record_of(request);
    record.heat = 0;
    const clock::time_point now = clock::now();
    const std::scoped_lock alone{mutex_};
    try {
        at.queue.push_back({request, is_awaited, now, now, 0});
    } catch (const std::bad_alloc&) {
        record.is_requested = false;
        return request_ended_.notify_all();
    }

    if (thread_limit_ == 0) thread_limit_ = brokering::thread_limit(vm_.settings);
    const bool has_backlog = is_awaited || at.queue.size() > at.threads * brokering::backlog_per_thread;
    if (at.idle_threads > 0) {
        at.has_work.notify_one();
    } else if (has_backlog && at.threads < thread_limit_ && !is_shut_down_) {
        start_thread(at);
    }
    if (at.threads == 0 || is_shut_down_) drop_if(at, [](const queued_request&) { return true; });
}

VMKIT_DECL void broker::await(thread& self, const compile_request& request) {
    const method_record& record = brokering::record_of(request);
    const safe_scope safe{self};
    std::unique_lock alone{mutex_};
    request_ended_.wait(alone, [&record] { return !record.is_requested; });
}

VMKIT_DECL void broker::drop_if(desk& at, function_ref<bool(const queued_request&)> is_unwanted) {
    const auto dropped = std::erase_if(at.queue, [is_unwanted](const queued_request& each) {
        if (!is_unwanted(each)) return false;
        brokering::record_of(each.request).is_requested = false;
        return true;
    });
    if (dropped != 0) request_ended_.notify_all();
}

VMKIT_DECL void broker::forget(function_ref<bool(const method&)> is_dying) {
    const std::scoped_lock alone{mutex_};
    for (desk& each : desks_) {
        drop_if(each, [is_dying](const queued_request& queued) { return is_dying(*queued.request.wanted); });
    }
}

VMKIT_DECL void broker::shut_down() {
    const std::scoped_lock alone{mutex_};
    is_shut_down_ = true;
    for (desk& each : desks_) {
        drop_if(each, [](const queued_request&) { return true; });
        each.has_work.notify_all();
    }
}

VMKIT_DECL void broker::start_thread(desk& at) {
    const auto run = [](void* served) -> void* {
        ::pthread_setname_np(::pthread_self(), "vmkit compiler");
        static_cast<desk*>(served)->parent.run_thread(*static_cast<desk*>(served));
        return nullptr;
    };
    // The attributes are constants that every system accepts.
    pthread_attr_t attributes;
    ::pthread_attr_init(&attributes);
    ::pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    ::pthread_attr_setstacksize(&attributes, brokering::native_stack_size);
    if (pthread_t started{}; ::pthread_create(&started, &attributes, run, &at) == 0) ++at.threads;
    ::pthread_attr_destroy(&attributes);
}

VMKIT_DECL void broker::run_thread(desk& at) noexcept {
    try {
        brokering::hidden_thread attached{vm_};
        workbench bench{vm_.settings.compile_arena_limit, arena_memory_};
        while (await_work(at)) serve_hottest(attached.self, at, bench);
    } catch (const std::bad_alloc&) {
        const std::scoped_lock alone{mutex_};
        note_thread_gone(at);
    }
    ::malloc_trim(0);
}

VMKIT_DECL void broker::note_thread_gone(desk& at) {
    if (--at.threads == 0) drop_if(at, [](const queued_request&) { return true; });
}

VMKIT_DECL bool broker::await_work(desk& at) {
    std::unique_lock alone{mutex_};
    ++at.idle_threads;
    at.has_work.wait_for(alone, brokering::idle_time_before_ending, [&] { return !at.queue.empty() || is_shut_down_; });
    --at.idle_threads;
    if (!at.queue.empty()) return true;
    note_thread_gone(at);
    return false;
}

VMKIT_DECL void broker::serve_hottest(thread& self, desk& at, workbench& bench) {
    // No class is unloaded between leaving the queue and being pinned.
    const running_scope running{self};
    const std::optional<compile_request> request = take_hottest(at);
    if (!request) return;
    const class_owner::pin kept{*request->wanted->holder->owner};
    client_.compile(self, bench, *request);

    const std::scoped_lock alone{mutex_};
    brokering::record_of(*request).is_requested = false;
    request_ended_.notify_all();
}

VMKIT_DECL std::optional<compile_request> broker::take_hottest(desk& at) {
    const clock::time_point now = clock::now();
    const std::scoped_lock alone{mutex_};
    for (queued_request& each : at.queue) {
        const std::uint16_t heat = brokering::record_of(each.request).heat;
        if (std::exchange(each.heat, heat) != heat) each.heard_from = now;
    }
    drop_if(at, [now](const queued_request& each) {
        return !each.is_awaited && now - each.heard_from > brokering::stale_after;
    });
    if (at.queue.empty()) return std::nullopt;

    // Requests for each millisecond. A newcomer has had no time to show its rate, so it starts from a modest one.
    const auto urgency = [now](const queued_request& each) {
        if (each.is_awaited) return std::numeric_limits<double>::infinity();
        constexpr double head_start = 20;
        return (each.heat + 1) / (std::chrono::duration<double, std::milli>{now - each.queued}.count() + head_start);
    };
    const auto hottest = std::ranges::max_element(at.queue, {}, urgency);
    const compile_request taken = hottest->request;
    at.queue.erase(hottest);
    return taken;
}

}  // namespace vmkit::compiler
