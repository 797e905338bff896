#pragma once

#include <unistd.h>

#include <chrono>

#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/management/functions.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/objects/world.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/support/machine_resources.hpp>

namespace vmkit::jdk::management {

enum class optional_feature : unsigned {
    compilation_time = 1,
    own_cpu_time = 3,
    others_cpu_time = 4,
    held_monitors = 5,
    held_synchronizers = 6,
    allocated_bytes = 7,
};

enum class long_attribute : jint {
    classes_loaded = 1,
    classes_unloaded = 2,
    threads_started = 3,
    threads_live = 4,
    threads_peak = 5,
    threads_daemon = 6,
    start_time = 7,
    compilation_time = 8,
    collection_time = 9,
    collection_count = 10,
    uptime = 11,
    flag_count = 104,
    process_id = 201,
    physical_memory = 202,
    collection_attribute_count = 401,
};

enum class bool_attribute : jint {
    verbose_gc = 21,
    verbose_class = 22,
    contention_times = 23,
    cpu_time = 24,
    allocated_bytes = 25,
};

enum class statistic_kind : jint { peak_thread_count = 801, peak_pool_usage = 805 };

inline jlong milliseconds_in(auto duration) { return std::chrono::floor<std::chrono::milliseconds>(duration).count(); }

/// -1 for what the VM does not measure, as the beans expect.
inline jlong read_attribute(thread& self, const object* collector, long_attribute attribute) {
    const runtime& vm = self.vm;
    const lifecycle& life = lifecycle_of(vm);
    switch (attribute) {
        using enum long_attribute;
    case classes_loaded: return static_cast<jlong>(vm.classes->loaded_count());
    case classes_unloaded: return static_cast<jlong>(vm.classes->unloaded_count());
    case threads_started: return life.census.counts().ever;
    case threads_live: return life.census.counts().live;
    case threads_peak: return life.census.counts().peak;
    case threads_daemon: return life.census.counts().daemons;
    case start_time: return milliseconds_in(life.started.time_since_epoch());
    case compilation_time: return vm.code->compilation_time();
    case collection_time: return milliseconds_in(statistics_of_collector(self, collector).time);
    case collection_count: return static_cast<jlong>(statistics_of_collector(self, collector).count);
    case uptime: return milliseconds_in(std::chrono::steady_clock::now() - vm.started);
    case flag_count: return static_cast<jlong>(management::flag_count(self));
    case process_id: return ::getpid();
    case physical_memory: return static_cast<jlong>(usable_memory(vm.settings.use_container_support));
    case collection_attribute_count: return get_collection_attributes(env_of(self), nullptr, nullptr, 0);
    }
    return -1;
}

/// Null for a switch that stays off.
inline std::atomic<bool>* switch_for(const runtime& vm, bool_attribute attribute) {
    switch (attribute) {
    case bool_attribute::verbose_gc: return &world_of(vm).is_verbose;
    case bool_attribute::verbose_class: return &vm.classes->is_verbose;
    case bool_attribute::cpu_time: return &lifecycle_of(vm).beans.measures_cpu_time;
    case bool_attribute::allocated_bytes: return &lifecycle_of(vm).beans.measures_allocation;
    default: return nullptr;
    }
}

VMKIT_DECL jint get_optional_support(JNIEnv* env, std::uint32_t* support) {
    using enum optional_feature;
    const auto bit = [](optional_feature feature) { return 1U << static_cast<unsigned>(feature); };
    *support =
        bit(own_cpu_time) | bit(others_cpu_time) | bit(held_monitors) | bit(held_synchronizers) | bit(allocated_bytes);
    if (thread_of(env).vm.code->compilation_time() >= 0) *support |= bit(compilation_time);
    return 0;
}

VMKIT_DECL jlong get_long_attribute(JNIEnv* env, jobject collector, jint attribute) {
    return enter_vm<jlong>(
        env, [&](thread& self) { return read_attribute(self, target_of(collector), long_attribute{attribute}); });
}

VMKIT_DECL jint get_long_attributes(JNIEnv* env, jobject collector, const jint* attributes, jint count,
                                    jlong* results) {
    jint known = 0;
    for (jint index = 0; index < count; ++index) {
        results[index] = get_long_attribute(env, collector, attributes[index]);
        if (results[index] != -1) ++known;
    }
    return known;
}

VMKIT_DECL jboolean get_bool_attribute(JNIEnv* env, jint attribute) {
    const runtime& vm = thread_of(env).vm;
    const std::atomic<bool>* const setting = switch_for(vm, bool_attribute{attribute});
    return setting != nullptr && setting->load();
}

VMKIT_DECL jboolean set_bool_attribute(JNIEnv* env, jint attribute, jboolean enabled) {
    return enter_vm<jboolean>(env, [&](thread& self) {
        const bool wanted = enabled != JNI_FALSE;
        if (auto* const setting = switch_for(self.vm, bool_attribute{attribute})) return setting->exchange(wanted);
        if (wanted) throw_unsupported(self, "contention times");
        return false;
    });
}

VMKIT_DECL jboolean reset_statistic(JNIEnv* env, jvalue subject, jint statistic) {
    return enter_vm<jboolean>(env, [&](thread& self) {
        switch (statistic_kind{statistic}) {
        case statistic_kind::peak_thread_count: lifecycle_of(self.vm).census.reset_peak(); return true;
        case statistic_kind::peak_pool_usage: reset_pool_peak(self, subject.l); return true;
        }
        throw_unsupported(self, formatted("the management function ResetStatistic for statistic {}", statistic));
    });
}

}  // namespace vmkit::jdk::management
