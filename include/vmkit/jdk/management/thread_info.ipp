#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <vmkit/jdk/management/functions.hpp>
#include <vmkit/jdk/management/locks.hpp>
#include <vmkit/jdk/management/thread_lookup.hpp>
#include <vmkit/jdk/stack/stack_traces.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/threads/handshake.hpp>

namespace vmkit::jdk::management {

struct snapshot_request {
    /// Null for all threads.
    jlongArray ids = nullptr;
    jint depth = -1;
    bool with_monitors = false;
    bool with_synchronizers = false;

    bool lists_locks() const { return with_monitors || with_synchronizers; }
};

/// A thread as it was while the list of threads was held, when ThreadInfo's constructor could not run. Objects are in
/// local handles.
struct thread_snapshot {
    root_cell* java_thread = nullptr;
    root_cell* lock = nullptr;
    root_cell* lock_owner = nullptr;
    std::vector<traced_frame> frames{};
    std::int32_t status = 0;
    std::int64_t blocked_count = 0;
    std::int64_t waited_count = 0;
    std::vector<root_cell*> monitors{};
    std::vector<root_cell*> synchronizers{};
};

/// Whether a thread stands still, in a handshake or at a safepoint, or may be running while it is looked at.
enum class motion : std::uint8_t { still, free };

inline bool is_in_native_code(const thread& other, motion allowed) {
    if (allowed == motion::free) return other.state.load() == thread_state::safe;
    const stack_walk top{other};
    return top && top.running().is_native();
}

/// Only a thread that is still has frames. Never collects.
inline thread_snapshot snapshot_of(thread& self, thread& asked, monitor_owners& owners, jint depth, motion allowed) {
    local_handles& handles = *self.handles;
    const awaited_lock awaited = lock_awaited_by(self, asked, owners);
    thread_snapshot snapshot{.java_thread = handles.add(observe_java_thread(asked)),
                             .lock = handles.add(awaited.target),
                             .lock_owner = handles.add(awaited.owner),
                             .blocked_count = static_cast<std::int64_t>(asked.control->blocked_count.load()),
                             .waited_count = static_cast<std::int64_t>(asked.control->waited_count.load())};
    if (allowed == motion::still) snapshot.frames = visible_frames(self, asked, depth);
    snapshot.status = status_field(self, *snapshot.java_thread).load();
    constexpr std::int32_t suspended = 0x100000;
    constexpr std::int32_t in_native = 0x400000;
    const bool is_runnable = snapshot.status == static_cast<std::int32_t>(thread_status::runnable);
    if (is_runnable && &asked != &self && is_in_native_code(asked, allowed)) snapshot.status |= in_native;
    if (asked.is_suspended.load()) snapshot.status |= suspended;
    return snapshot;
}

/// Empty for a thread that is not alive.
inline std::vector<std::optional<thread_snapshot>> take_snapshots(thread& self, const snapshot_request& request) {
    std::vector<std::optional<thread_snapshot>> snapshots;
    monitor_owners owners{self.vm};
    const auto take = [&](motion allowed) {
        const std::vector<thread*> asked =
            request.ids != nullptr ? threads_with_ids(self, request.ids) : live_threads(self);
        held_locks monitors = request.with_monitors ? find_held_monitors(self, asked) : held_locks{};
        held_locks synchronizers = request.with_synchronizers ? find_held_synchronizers(self) : held_locks{};
        for (thread* const each : asked) {
            std::optional<thread_snapshot>& snapshot = snapshots.emplace_back();
            if (each == nullptr) continue;
            snapshot = snapshot_of(self, *each, owners, request.depth, allowed);
            snapshot->monitors = monitors[each];
            snapshot->synchronizers = synchronizers[each];
        }
    };
    // Monitoring tools ask about each thread in turn, and a safepoint costs more with every thread.
    const bool is_narrow = request.ids != nullptr && !request.lists_locks();
    if (is_narrow && request.depth == 0) {
        const thread_registry::list_scope held{*self.vm.threads};
        take(motion::free);
    } else if (is_narrow && length_of(self, target_of(request.ids)) == 1) {
        snapshots.resize(1);
        find_and_handshake(
            self.vm, [&] { return threads_with_ids(self, request.ids).front(); },
            [&](thread& asked) { snapshots[0] = snapshot_of(self, asked, owners, request.depth, motion::still); });
    } else {
        stop_the_world(self, [&] { take(motion::still); });
    }
    return snapshots;
}

inline object* new_object_array(thread& self, const std::vector<root_cell*>& cells) {
    object* const array =
        allocate_array(self, *self.vm.core.object_array_class, static_cast<std::int32_t>(cells.size()));
    for (std::size_t index = 0; index < cells.size(); ++index) store_element(self, array, index, *cells[index]);
    return array;
}

inline object* new_thread_info(thread& self, const thread_snapshot& snapshot) {
    constexpr std::int64_t untimed = -1;
    constexpr std::int32_t unknown_frame = -1;
    const rooted trace{self, new_stack_trace(self, snapshot.frames)};
    const rooted monitors{self, new_object_array(self, snapshot.monitors)};
    const rooted synchronizers{self, new_object_array(self, snapshot.synchronizers)};
    object* const depths = allocate_array(self, self.vm.core.array_of(basic_type::int_), length_of(self, monitors));
    for (std::int32_t& depth : elements_of<std::int32_t>(self, depths)) depth = unknown_frame;
    return construct(
        self, "java/lang/management/ThreadInfo",
        "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;"
        "[Ljava/lang/Object;[I[Ljava/lang/Object;)V",
        {*snapshot.java_thread, snapshot.status, *snapshot.lock, *snapshot.lock_owner, snapshot.blocked_count, untimed,
         snapshot.waited_count, untimed, trace, monitors, depths, synchronizers});
}

inline object* new_thread_infos(thread& self, const snapshot_request& request) {
    const auto snapshots = take_snapshots(self, request);
    const java_class& array_class = array_class_of(self, boot_class(self, "java/lang/management/ThreadInfo"));
    const rooted infos{self, allocate_array(self, array_class, static_cast<std::int32_t>(snapshots.size()))};
    for (std::size_t index = 0; index < snapshots.size(); ++index) {
        object* const info = snapshots[index] ? new_thread_info(self, *snapshots[index]) : nullptr;
        store_element(self, infos, index, info);
    }
    return infos;
}

VMKIT_DECL jint get_thread_info(JNIEnv* env, jlongArray ids, jint depth, jobjectArray infos) {
    return enter_vm<jint>(env, [&](thread& self) {
        const object* const made = new_thread_infos(self, {.ids = ids, .depth = depth});
        for (std::int32_t index = 0; index < length_of(self, made); ++index) {
            store_element(self, target_of(infos), index, load_element(self, made, index));
        }
        return 0;
    });
}

VMKIT_DECL jobjectArray dump_threads(JNIEnv* env, jlongArray ids, jboolean with_monitors, jboolean with_synchronizers,
                                     jint depth) {
    return enter_vm<jobjectArray>(env, [&](thread& self) {
        return new_thread_infos(self, {ids, depth, with_monitors != JNI_FALSE, with_synchronizers != JNI_FALSE});
    });
}

}  // namespace vmkit::jdk::management
