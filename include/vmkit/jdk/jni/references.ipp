#pragma once

#include <vmkit/jdk/jni/functions.hpp>

// Local, global and weak references. Each is the address of a cell that collections update.
namespace vmkit::jdk::jni {

/// A native method's argument is referred to where it lies, in the method's frame.
inline bool is_argument(const thread& self, jobject handle) {
    return self.java_stack.range().contains(address_of(handle));
}

/// Local references are limited only by memory, but programs expect an absurd request to be refused.
constexpr bool is_reasonable_capacity(jint capacity) { return capacity >= 0 && capacity <= 1 << 16; }

inline jint push_local_frame(JNIEnv* env, jint capacity) {
    if (!is_reasonable_capacity(capacity)) return JNI_ERR;
    return enter_for_status(env, [](thread& self) { self.handles->frames.push_back(self.handles->push_scope()); });
}

inline jobject pop_local_frame(JNIEnv* env, jobject result) {
    return enter_vm<jobject>(env, [&](thread& self) {
        object* const kept = target_of(result);
        local_handles& handles = *self.handles;
        if (handles.frames.size() > handles.frames_of_callers) {
            handles.pop_scope(handles.frames.back());
            handles.frames.pop_back();
        }
        return kept;
    });
}

inline void delete_local_reference(JNIEnv* env, jobject handle) {
    if (handle == nullptr) return;
    enter_vm<void>(env, [&](thread& self) {
        if (!is_argument(self, handle)) return self.handles->remove(cell_of(handle));
        *cell_of(handle) = nullptr;
    });
}

template <handle_table global_handles::* Table>
jobject new_global_reference(JNIEnv* env, jobject handle) {
    return enter_vm<jobject>(env, [&](thread& self) -> jobject {
        object* const target = target_of(handle);
        if (target == nullptr) return nullptr;
        const address cell = address_of((*self.vm.globals.*Table).add(target));
        return reinterpret_cast<jobject>(Table == &global_handles::weak ? cell + weak_handle_tag : cell);
    });
}

template <handle_table global_handles::* Table>
void delete_global_reference(JNIEnv* env, jobject handle) {
    if (handle == nullptr) return;
    enter_vm<void>(env, [&](thread& self) { (*self.vm.globals.*Table).remove(cell_of(handle)); });
}

inline jobjectRefType reference_type(JNIEnv* env, jobject handle) {
    if (handle == nullptr) return JNIInvalidRefType;
    return enter_vm<jobjectRefType>(env, [&](thread& self) {
        if (is_argument(self, handle) || self.handles->contains(cell_of(handle))) return JNILocalRefType;
        if (self.vm.globals->strong.contains(cell_of(handle))) return JNIGlobalRefType;
        return self.vm.globals->weak.contains(cell_of(handle)) ? JNIWeakGlobalRefType : JNIInvalidRefType;
    });
}

/// Asking whether a weak reference has been cleared does not keep its object alive.
inline jboolean is_same_object(JNIEnv* env, jobject first, jobject second) {
    return enter_vm<jboolean>(env, [&](thread& self) {
        const auto peek = [&](jobject handle) {
            return is_weak(handle) ? self.heap.peek_weak_root(*cell_of(handle)) : target_of(handle);
        };
        return peek(first) == peek(second);
    });
}

VMKIT_DECL void add_reference_functions(function_table& table) {
    table.PushLocalFrame = push_local_frame;
    table.PopLocalFrame = pop_local_frame;
    table.EnsureLocalCapacity = [](JNIEnv*, jint capacity) {
        return is_reasonable_capacity(capacity) ? JNI_OK : JNI_ERR;
    };
    table.NewLocalRef = [](JNIEnv* env, jobject handle) {
        return enter_vm<jobject>(env, [&](thread&) { return target_of(handle); });
    };
    table.DeleteLocalRef = delete_local_reference;
    table.NewGlobalRef = new_global_reference<&global_handles::strong>;
    table.DeleteGlobalRef = delete_global_reference<&global_handles::strong>;
    table.NewWeakGlobalRef = new_global_reference<&global_handles::weak>;
    table.DeleteWeakGlobalRef = delete_global_reference<&global_handles::weak>;
    table.GetObjectRefType = reference_type;
    table.IsSameObject = is_same_object;
}

}  // namespace vmkit::jdk::jni
