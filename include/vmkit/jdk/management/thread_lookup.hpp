#pragma once

#include <jni.h>

#include <span>
#include <unordered_map>
#include <vector>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/threads/live_threads.hpp>
#include <vmkit/jdk/threads/thread_list.hpp>
#include <vmkit/runtime/objects.hpp>

namespace vmkit::jdk::management {

/// The live thread, or null, for each of `ids`. The list of threads is held. Never collects.
inline std::vector<thread*> threads_with_ids(thread& self, std::span<const jlong> ids) {
    std::unordered_map<jlong, thread*> by_id{{0, &self}};
    for_each_live_thread(self, [&](thread& live, object* java_thread) {
        by_id[get_field(self, java_thread, "tid").as<jlong>()] = &live;
    });
    std::vector<thread*> found;
    for (const jlong id : ids) found.push_back(by_id[id]);
    return found;
}

inline std::vector<thread*> threads_with_ids(thread& self, jlongArray ids) {
    return threads_with_ids(self, elements_of<const jlong>(self, target_of(ids)));
}

}  // namespace vmkit::jdk::management
