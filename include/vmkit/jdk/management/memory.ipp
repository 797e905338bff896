#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/management/functions.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

// A bean is known by its name, so the VM keeps none. Every collector manages every pool of the heap.
namespace vmkit::jdk::management {

constexpr std::string_view metaspace_pool = "Metaspace";
constexpr std::string_view metaspace_manager = "Metaspace Manager";
constexpr std::string_view bean_factory = "sun/management/ManagementFactoryHelper";

inline std::string name_of_bean(thread& self, const object* bean) {
    return text_of(self, get_field(self, bean, "name").reference());
}

template <class Statistics>
Statistics statistics_named(thread& self, const std::vector<Statistics>& all, std::string_view name) {
    const auto found = std::find_if(all.begin(), all.end(), [&](const auto& one) { return one.name == name; });
    if (found == all.end())
        throw_new(self, "java/lang/IllegalArgumentException", formatted("Not of this VM: {}", name));
    return *found;
}

inline pool_statistics statistics_of_metaspace(thread& self) {
    memory_usage now = self.vm.classes->metaspace_usage();
    // The VM's own limit also covers metadata that the pool does not count, so it is no maximum of the pool.
    if (self.vm.settings.max_metaspace_size == 0) now.limit = 0;
    std::atomic<std::size_t>& peak = lifecycle_of(self.vm).beans.metaspace_peak;
    std::size_t seen = peak.load();
    while (seen < now.used && !peak.compare_exchange_weak(seen, now.used)) {
    }
    pool_statistics pool{metaspace_pool, now, now, {}};
    pool.peak.used = std::max(seen, now.used);
    return pool;
}

inline pool_statistics statistics_of_pool(thread& self, jobject pool) {
    const std::string name = name_of_bean(self, target_of(pool));
    if (name == metaspace_pool) return statistics_of_metaspace(self);
    return statistics_named(self, self.heap.statistics().pools, name);
}

/// MemoryUsage insists on used <= committed <= max, which figures read while other threads allocate can miss.
VMKIT_DECL object* new_memory_usage(thread& self, const memory_usage& usage) {
    const std::size_t committed = std::max(usage.committed, usage.used);
    const auto number = [](std::size_t bytes) { return static_cast<std::int64_t>(bytes); };
    const std::int64_t limit = usage.limit == 0 ? -1 : number(std::max(usage.limit, committed));
    return construct(self, "java/lang/management/MemoryUsage", "(JJJJ)V",
                     {number(usage.initial), number(usage.used), number(committed), limit});
}

inline object* new_pool_bean(thread& self, std::string_view name) {
    constexpr std::int64_t no_thresholds = -1;
    const std::int32_t is_heap = name != metaspace_pool;
    return call_static(self, bean_factory, "createMemoryPool",
                       "(Ljava/lang/String;ZJJ)Ljava/lang/management/MemoryPoolMXBean;",
                       {new_string(self, name), is_heap, no_thresholds, no_thresholds})
        .reference();
}

inline object* new_manager_bean(thread& self, std::string_view name) {
    if (name == metaspace_manager) {
        return call_static(self, bean_factory, "createMemoryManager",
                           "(Ljava/lang/String;)Ljava/lang/management/MemoryManagerMXBean;", {new_string(self, name)})
            .reference();
    }
    // The richer bean is in the module jdk.management, which a program need not have.
    constexpr std::string_view richer = "com/sun/management/internal/GarbageCollectorExtImpl";
    const std::string_view factory = find_boot_class(self, richer) != nullptr ? richer : bean_factory;
    return call_static(self, factory, "createGarbageCollector",
                       "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/management/GarbageCollectorMXBean;",
                       {new_string(self, name), nullptr})
        .reference();
}

inline object* new_beans(thread& self, std::string_view interface_name, std::span<const std::string_view> names,
                         object* (*new_bean)(thread&, std::string_view)) {
    const java_class& array_class = array_class_of(self, boot_class(self, interface_name));
    const rooted beans{self, allocate_array(self, array_class, static_cast<std::int32_t>(names.size()))};
    for (std::size_t index = 0; index < names.size(); ++index) {
        object* const bean = new_bean(self, names[index]);
        store_element(self, beans, index, bean);
    }
    return beans;
}

VMKIT_DECL jobjectArray get_memory_pools(JNIEnv* env, jobject manager) {
    return enter_vm<jobjectArray>(env, [&](thread& self) {
        const bool of_metaspace = manager != nullptr && name_of_bean(self, target_of(manager)) == metaspace_manager;
        std::vector<std::string_view> names;
        if (manager == nullptr || of_metaspace) names.push_back(metaspace_pool);
        if (!of_metaspace) {
            for (const pool_statistics& pool : self.heap.statistics().pools) names.push_back(pool.name);
        }
        return new_beans(self, "java/lang/management/MemoryPoolMXBean", names, new_pool_bean);
    });
}

VMKIT_DECL jobjectArray get_memory_managers(JNIEnv* env, jobject pool) {
    return enter_vm<jobjectArray>(env, [&](thread& self) {
        const bool of_metaspace = pool != nullptr && name_of_bean(self, target_of(pool)) == metaspace_pool;
        std::vector<std::string_view> names;
        if (pool == nullptr || of_metaspace) names.push_back(metaspace_manager);
        if (!of_metaspace) {
            for (const collection_statistics& kind : self.heap.statistics().collections) names.push_back(kind.name);
        }
        return new_beans(self, "java/lang/management/MemoryManagerMXBean", names, new_manager_bean);
    });
}

VMKIT_DECL jobject get_memory_usage(JNIEnv* env, jboolean of_heap) {
    return enter_vm<jobject>(env, [&](thread& self) {
        return new_memory_usage(self, of_heap ? self.heap.statistics().total : statistics_of_metaspace(self).now);
    });
}

VMKIT_DECL jobject get_pool_usage(JNIEnv* env, jobject pool) {
    return enter_vm<jobject>(env,
                             [&](thread& self) { return new_memory_usage(self, statistics_of_pool(self, pool).now); });
}

VMKIT_DECL jobject get_peak_pool_usage(JNIEnv* env, jobject pool) {
    return enter_vm<jobject>(env,
                             [&](thread& self) { return new_memory_usage(self, statistics_of_pool(self, pool).peak); });
}

VMKIT_DECL jobject get_pool_collection_usage(JNIEnv* env, jobject pool) {
    return enter_vm<jobject>(env, [&](thread& self) -> object* {
        const pool_statistics found = statistics_of_pool(self, pool);
        return found.name == metaspace_pool ? nullptr : new_memory_usage(self, found.after_last_collection);
    });
}

/// The library refuses a collector that has none at all. Returns how many there are.
VMKIT_DECL jint get_collection_attributes(JNIEnv*, jobject, collection_attribute* attributes, jint capacity) {
    if (capacity > 0) attributes[0] = {"GcThreadCount", 'I', "Number of GC threads"};
    return 1;
}

VMKIT_DECL void reset_pool_peak(thread& self, jobject pool) {
    const pool_statistics found = statistics_of_pool(self, pool);
    if (found.name != metaspace_pool) return self.heap.reset_peak(found.name);
    lifecycle_of(self.vm).beans.metaspace_peak.store(found.now.used);
}

VMKIT_DECL collection_statistics statistics_of_collector(thread& self, const object* collector) {
    return statistics_named(self, self.heap.statistics().collections, name_of_bean(self, collector));
}

}  // namespace vmkit::jdk::management
