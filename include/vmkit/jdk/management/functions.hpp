#pragma once

#include <jni.h>

#include <cstdint>
#include <string_view>

#include <vmkit/runtime/exceptions.hpp>

/// The functions behind the table that JVM_GetManagement gives to libmanagement. A thread id of 0 is the caller.
namespace vmkit::jdk::management {

[[noreturn]] inline void throw_unsupported(thread& self, std::string_view what) {
    throw_new(self, "java/lang/UnsupportedOperationException", formatted("vmkit does not implement {}", what));
}

// Single numbers and switches: attributes.ipp.

jint get_optional_support(JNIEnv* env, std::uint32_t* support);
jlong get_long_attribute(JNIEnv* env, jobject collector, jint attribute);
jint get_long_attributes(JNIEnv* env, jobject collector, const jint* attributes, jint count, jlong* results);
jboolean get_bool_attribute(JNIEnv* env, jint attribute);
/// Returns the old value.
jboolean set_bool_attribute(JNIEnv* env, jint attribute, jboolean enabled);
jboolean reset_statistic(JNIEnv* env, jvalue subject, jint statistic);

// Pools and collectors: memory.ipp.

/// One of the figures that a GcInfo has besides the standard ones.
struct collection_attribute {
    const char* name;
    char type;
    const char* description;
};

jobjectArray get_memory_pools(JNIEnv* env, jobject manager);
jobjectArray get_memory_managers(JNIEnv* env, jobject pool);
jobject get_memory_usage(JNIEnv* env, jboolean of_heap);
jobject get_pool_usage(JNIEnv* env, jobject pool);
jobject get_peak_pool_usage(JNIEnv* env, jobject pool);
jobject get_pool_collection_usage(JNIEnv* env, jobject pool);
jint get_collection_attributes(JNIEnv* env, jobject collector, collection_attribute* attributes, jint capacity);
collection_statistics statistics_of_collector(thread& self, const object* collector);
void reset_pool_peak(thread& self, jobject pool);
object* new_memory_usage(thread& self, const memory_usage& usage);

// Single collections: collections.ipp.

/// What libmanagement_ext makes a GcInfo of. It supplies the arrays.
struct collection_report {
    /// 0 if there has been no collection.
    jlong number;
    jlong start_time;
    jlong end_time;
    jobjectArray usages_before;
    jobjectArray usages_after;
    jint attribute_capacity;
    jvalue* attributes;
    jint attribute_count;
};

void get_last_collection(JNIEnv* env, jobject collector, collection_report* report);
void set_collections_notified(JNIEnv* env, jobject collector, jboolean enabled);

// What threads have used: thread_usage.ipp.

jlong get_thread_cpu_time(JNIEnv* env, jlong id);
jlong get_thread_cpu_time_of_kind(JNIEnv* env, jlong id, jboolean with_system);
void get_thread_cpu_times(JNIEnv* env, jlongArray ids, jlongArray times, jboolean with_system);
jlong get_allocated_bytes(JNIEnv* env, jlong id);
void get_each_allocated_bytes(JNIEnv* env, jlongArray ids, jlongArray sizes);
jlong get_total_allocated_bytes(JNIEnv* env);

// What threads are doing: thread_info.ipp and deadlocks.ipp. A negative depth is no limit.

jint get_thread_info(JNIEnv* env, jlongArray ids, jint depth, jobjectArray infos);
/// Of all threads if `ids` is null.
jobjectArray dump_threads(JNIEnv* env, jlongArray ids, jboolean with_monitors, jboolean with_synchronizers, jint depth);
jobjectArray find_deadlocked_threads(JNIEnv* env, jboolean monitors_only);
jobjectArray find_monitor_deadlocked_threads(JNIEnv* env);

// HotSpotDiagnosticMXBean's options: vm_flags.ipp.

struct flag_record {
    jstring name;
    jvalue setting;
    jint type;
    jint origin;
    std::uint32_t properties;
    void* spare[2];
};
static_assert(sizeof(flag_record) == 48);

jobjectArray get_flag_names(JNIEnv* env);
/// Of all flags if `names` is null. Returns how many it found.
jint get_flags(JNIEnv* env, jobjectArray names, flag_record* records, jint capacity);
std::size_t flag_count(thread& self);

}  // namespace vmkit::jdk::management
