#pragma once

#include <jni.h>

#include <algorithm>
#include <span>
#include <unordered_map>
#include <vector>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/threads/live_threads.hpp>
#include <vmkit/jdk/threads/thread_list.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::jdk::management {

/// Null if the index has none, or that thread is running a continuation under another id.
inline thread* indexed_thread(thread& self, jlong id) {
    const thread_control* const control = lifecycle_of(self.vm).by_id.find(id);
    thread* const indexed = control != nullptr ? control->owner.load() : nullptr;
    const object* const java_thread = indexed != nullptr ? live_java_thread(self, *indexed) : nullptr;
    return java_thread != nullptr && id_of_thread(self, java_thread) == id ? indexed : nullptr;
}

/// The live thread, or null, for each of `ids`; 0 stands for the caller. The list of threads is held. Never collects.
inline std::vector<thread*> threads_with_ids(thread& self, std::span<const jlong> ids) {
    std::vector<thread*> found;
    for (const jlong id : ids) found.push_back(id == 0 ? &self : indexed_thread(self, id));
    if (!lifecycle_of(self.vm).has_own_threads.load() || std::ranges::count(found, nullptr) == 0) return found;

    // The index leaves out the Threads of continuations.
    std::unordered_map<jlong, thread*> mounted;
    for_each_live_thread(self, [&](thread& live, object* java_thread) {
        if (control_of(self, java_thread) != live.control) mounted[id_of_thread(self, java_thread)] = &live;
    });
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (found[index] == nullptr) found[index] = mounted[ids[index]];
    }
    return found;
}

inline std::vector<thread*> threads_with_ids(thread& self, jlongArray ids) {
    return threads_with_ids(self, elements_of<const jlong>(self, target_of(ids)));
}

}  // namespace vmkit::jdk::management
