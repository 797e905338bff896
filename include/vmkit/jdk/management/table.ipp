#pragma once

#include <array>
#include <cstddef>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/management/functions.hpp>

namespace vmkit::jdk::management {

constexpr jint interface_version = 0x20030000;

inline jint get_version(JNIEnv*) { return interface_version; }

template <std::size_t Size>
struct slot_name {
    constexpr slot_name(const char (&literal)[Size]) : text{std::to_array(literal)} {}
    std::array<char, Size> text;
};

/// Stands in any slot: it reads only the first argument, and its zero is also null and false.
template <slot_name Name>
jlong unsupported(JNIEnv* env) {
    return enter_vm<jlong>(env, [](thread& self) -> jlong {
        throw_unsupported(self, formatted("the management function {}", Name.text.data()));
    });
}

template <class Function>
const void* slot(Function* function) {
    return reinterpret_cast<const void*>(function);
}

inline std::array<const void*, 40> make_table() {
    return {
        nullptr,
        nullptr,
        slot(get_version),
        slot(get_optional_support),
        slot(get_thread_info),
        slot(get_memory_pools),
        slot(get_memory_managers),
        slot(get_pool_usage),
        slot(get_peak_pool_usage),
        slot(get_allocated_bytes),
        slot(get_each_allocated_bytes),  // 10
        slot(get_memory_usage),
        slot(get_long_attribute),
        slot(get_bool_attribute),
        slot(set_bool_attribute),
        slot(get_long_attributes),
        slot(find_monitor_deadlocked_threads),
        slot(get_thread_cpu_time),
        slot(get_flag_names),
        slot(get_flags),
        slot(unsupported<"GetInternalThreadTimes">),  // 20
        slot(reset_statistic),
        slot(unsupported<"SetPoolSensor">),
        slot(unsupported<"SetPoolThreshold">),
        slot(get_pool_collection_usage),
        slot(get_collection_attributes),
        slot(get_last_collection),
        slot(get_thread_cpu_time_of_kind),
        slot(get_thread_cpu_times),
        slot(unsupported<"DumpHeap">),
        slot(find_deadlocked_threads),  // 30
        slot(unsupported<"SetVMGlobal">),
        slot(get_total_allocated_bytes),
        slot(dump_threads),
        slot(set_collections_notified),
        slot(unsupported<"GetDiagnosticCommands">),
        slot(unsupported<"GetDiagnosticCommandInfo">),
        slot(unsupported<"GetDiagnosticCommandArgumentsInfo">),
        slot(unsupported<"ExecuteDiagnosticCommand">),
        slot(unsupported<"SetDiagnosticFrameworkNotificationEnabled">),
    };
}

VMKIT_JVM_ENTRY const void* JVM_GetManagement(jint version) {
    static const auto table = make_table();
    return version == interface_version ? table.data() : nullptr;
}

}  // namespace vmkit::jdk::management
