#pragma once

#include <chrono>
#include <span>

#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/management/functions.hpp>
#include <vmkit/jdk/threads/os_thread.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/objects/world.hpp>

// Single collections, as GcInfo objects: the last one on request, and each one to a collector bean's listeners.
namespace vmkit::jdk::management {

inline std::int64_t uptime_at(const thread& self, std::chrono::steady_clock::time_point moment) {
    return std::chrono::floor<std::chrono::milliseconds>(moment - self.vm.started).count();
}

/// In the order of `get_memory_pools`.
inline void fill_usages(thread& self, object* array, const memory_usage& metaspace,
                        std::span<const memory_usage> heap) {
    const rooted usages{self, array};
    for (std::size_t index = 0; index <= heap.size(); ++index) {
        object* const usage = new_memory_usage(self, index == 0 ? metaspace : heap[index - 1]);
        store_element(self, usages, index, usage);
    }
}

inline object* new_usages(thread& self, const memory_usage& metaspace, std::span<const memory_usage> heap) {
    const java_class& array_class = array_class_of(self, boot_class(self, "java/lang/management/MemoryUsage"));
    const rooted usages{self, allocate_array(self, array_class, static_cast<std::int32_t>(heap.size() + 1))};
    fill_usages(self, usages, metaspace, heap);
    return usages;
}

inline object* new_gc_info(thread& self, object* collector, const past_collection& past) {
    method& get_builder =
        *class_of(collector).declared_method("getGcInfoBuilder", "()Lcom/sun/management/internal/GcInfoBuilder;");
    const rooted builder{self, call(self, get_builder, {collector}).reference()};
    const rooted before{self, new_usages(self, past.metaspace_before, past.before)};
    const rooted after{self, new_usages(self, past.metaspace_after, past.after)};
    const rooted attributes{self, allocate_array(self, *self.vm.core.object_array_class, 1)};
    const value threads = call_static(self, "java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;",
                                      {static_cast<std::int32_t>(past.threads)});
    store_element(self, attributes, 0, threads.reference());
    return construct(self, "com/sun/management/GcInfo",
                     "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/MemoryUsage;"
                     "[Ljava/lang/management/MemoryUsage;[Ljava/lang/Object;)V",
                     {builder, static_cast<std::int64_t>(past.number), uptime_at(self, past.started),
                      uptime_at(self, past.ended), before, after, attributes});
}

inline void notify_listeners(thread& self, const past_collection& past) {
    const rooted collector{self, world_of(self.vm).history.watcher_of(past.kind)};
    if (collector.get() == nullptr) return;
    const rooted info{self, new_gc_info(self, collector, past)};
    const rooted name{self, new_string(self, past.kind)};
    const rooted action{self, new_string(self, past.is_whole ? "end of major GC" : "end of minor GC")};
    const rooted cause{self, new_string(self, past.cause)};
    const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
    const std::int64_t timestamp = std::chrono::floor<std::chrono::milliseconds>(since_epoch).count();
    call_virtual(self, "com/sun/management/internal/GarbageCollectorExtImpl", "createGCNotification",
                 "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;Lcom/sun/management/GcInfo;)V",
                 {collector, timestamp, name, action, cause, info});
}

inline void* run_notifier(void* argument) {
    runtime& vm = *static_cast<runtime*>(argument);
    constexpr std::string_view name = "Notification Thread";
    name_os_thread(name);
    for (thread* self = nullptr;;) {
        const past_collection past = world_of(vm).history.take_unreported();
        if (self == nullptr) self = attach_thread(vm, {name, lifecycle_of(vm).system_group, true});
        if (self == nullptr) continue;

        const running_scope running{*self};
        try {
            notify_listeners(*self, past);
        } catch (...) {
            // A listener has failed, or the heap is full. The next collection is reported all the same.
            self->exception = nullptr;
        }
    }
}

inline void ensure_notifier(thread& self) {
    std::atomic<bool>& has_notifier = lifecycle_of(self.vm).beans.has_notifier;
    if (has_notifier.exchange(true) || spawn_os_thread(self.vm.settings.stack_size, run_notifier, &self.vm)) return;
    has_notifier.store(false);
    throw_out_of_memory(self, "unable to create native thread for GC notifications");
}

VMKIT_DECL void get_last_collection(JNIEnv* env, jobject collector, collection_report* report) {
    report->number = 0;
    enter_vm<void>(env, [&](thread& self) {
        const auto past = world_of(self.vm).history.last(statistics_of_collector(self, target_of(collector)).name);
        if (!past) return;
        fill_usages(self, target_of(report->usages_before), past->metaspace_before, past->before);
        fill_usages(self, target_of(report->usages_after), past->metaspace_after, past->after);
        report->attribute_count = 1;
        if (report->attribute_capacity > 0) report->attributes[0].i = static_cast<jint>(past->threads);
        report->start_time = uptime_at(self, past->started);
        report->end_time = uptime_at(self, past->ended);
        report->number = static_cast<jlong>(past->number);
    });
}

VMKIT_DECL void set_collections_notified(JNIEnv* env, jobject collector, jboolean enabled) {
    enter_vm<void>(env, [&](thread& self) {
        const std::string_view kind = statistics_of_collector(self, target_of(collector)).name;
        if (enabled) ensure_notifier(self);
        handle_table& handles = self.vm.globals->strong;
        root_cell* const watcher = enabled ? handles.add(target_of(collector)) : nullptr;
        if (root_cell* const former = world_of(self.vm).history.exchange_watcher(kind, watcher)) handles.remove(former);
    });
}

}  // namespace vmkit::jdk::management
