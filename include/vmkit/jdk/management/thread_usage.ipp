#pragma once

#include <ctime>
#include <ratio>

#include <vmkit/jdk/management/functions.hpp>
#include <vmkit/jdk/management/thread_lookup.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit::jdk::management {

/// What a bean reports of a thread that is not alive.
constexpr jlong not_measured = -1;

using thread_measure = jlong (*)(thread& measured);

template <bool WithSystem>
jlong cpu_time_of(thread& measured) {
    // The low bits of the id of a CPU clock choose what Linux counts on it.
    constexpr clockid_t kind_mask = 3;
    constexpr clockid_t user_time = 1;
    const clockid_t clock = measured.control->cpu_clock.load();
    if (clock == 0) return 0;
    timespec used{};
    if (::clock_gettime(WithSystem ? clock : (clock & ~kind_mask) | user_time, &used) != 0) return not_measured;
    return used.tv_sec * std::nano::den + used.tv_nsec;
}

inline thread_measure cpu_measure(jboolean with_system) { return with_system ? cpu_time_of<true> : cpu_time_of<false>; }

inline jlong bytes_allocated_by(thread& measured) {
    return static_cast<jlong>(measured.heap.bytes_allocated_by(measured));
}

inline jlong measure_one(JNIEnv* env, jlong id, thread_measure measure) {
    if (id == 0) return measure(thread_of(env));
    return enter_vm<jlong>(env, [&](thread& self) {
        const thread_registry::list_scope held{*self.vm.threads};
        thread* const found = threads_with_ids(self, std::span{&id, 1}).front();
        return found != nullptr ? measure(*found) : not_measured;
    });
}

inline void measure_each(JNIEnv* env, jlongArray ids, jlongArray results, thread_measure measure) {
    enter_vm<void>(env, [&](thread& self) {
        const thread_registry::list_scope held{*self.vm.threads};
        auto result = elements_of<jlong>(self, target_of(results)).begin();
        for (thread* const found : threads_with_ids(self, ids)) {
            *result++ = found != nullptr ? measure(*found) : not_measured;
        }
    });
}

VMKIT_DECL jlong get_thread_cpu_time(JNIEnv* env, jlong id) { return measure_one(env, id, cpu_time_of<true>); }

VMKIT_DECL jlong get_thread_cpu_time_of_kind(JNIEnv* env, jlong id, jboolean with_system) {
    return measure_one(env, id, cpu_measure(with_system));
}

VMKIT_DECL void get_thread_cpu_times(JNIEnv* env, jlongArray ids, jlongArray times, jboolean with_system) {
    measure_each(env, ids, times, cpu_measure(with_system));
}

VMKIT_DECL jlong get_allocated_bytes(JNIEnv* env, jlong id) {
    return enter_vm<jlong>(env, [&](thread&) { return measure_one(env, id, bytes_allocated_by); });
}

VMKIT_DECL void get_each_allocated_bytes(JNIEnv* env, jlongArray ids, jlongArray sizes) {
    measure_each(env, ids, sizes, bytes_allocated_by);
}

VMKIT_DECL jlong get_total_allocated_bytes(JNIEnv* env) {
    return enter_vm<jlong>(env, [](thread& self) {
        thread_registry& threads = *self.vm.threads;
        const thread_registry::list_scope held{threads};
        auto total = static_cast<jlong>(threads.bytes_allocated_by_ended());
        threads.for_each([&](thread& attached) { total += bytes_allocated_by(attached); });
        return total;
    });
}

}  // namespace vmkit::jdk::management
