#pragma once

#include <cstdlib>

#include <vmkit/jdk/jni/functions.hpp>
#include <vmkit/jdk/string_contents.hpp>

// Pointers into the heap. While a thread holds one into an object that could move, it stays `running`, in native code
// too, and so no collection can start.
namespace vmkit::jdk::jni {

/// Runs `find_array`, and keeps the array that it returns in place. Returns its elements, or null if it gave null.
template <class FindArray>
void* enter_critical_region(thread& self, FindArray find_array) {
    const bool was_safe = self.state.load(std::memory_order_relaxed) == thread_state::safe;
    if (was_safe) become_running(self);
    const object* const array = find_array();
    void* const elements = array == nullptr ? nullptr : elements_of<char>(self, array).data();

    unsigned& regions = self.handles->critical_regions;
    if (array == nullptr || self.heap.is_immovable(array)) {
        if (was_safe) become_safe(self);
    } else if (was_safe) {
        regions = 1;
    } else if (regions != 0) {
        ++regions;
    }
    return elements;
}

/// `find_array` gives what it gave on entry.
template <class FindArray>
void leave_critical_region(thread& self, FindArray find_array) {
    const running_scope running{self};
    const object* const array = find_array();
    unsigned& regions = self.handles->critical_regions;
    if (regions == 0 || array == nullptr || self.heap.is_immovable(array)) return;
    if (--regions == 0) become_safe(self);
}

inline void* get_array_critical(JNIEnv* env, jarray array, jboolean* is_copy) {
    report_copy(is_copy, false);
    return enter_critical_region(thread_of(env), [&] { return target_of(array); });
}

inline void release_array_critical(JNIEnv* env, jarray array, void*, jint) {
    leave_critical_region(thread_of(env), [&] { return target_of(array); });
}

/// A Latin-1 string has no UTF-16 to point at, so it is copied.
inline const jchar* get_string_critical(JNIEnv* env, jstring string, jboolean* is_copy) {
    thread& self = thread_of(env);
    const void* const in_place = enter_critical_region(self, [&] {
        const string_contents contents{self, target_of(string)};
        return contents.is_latin1() ? nullptr : contents.array();
    });
    if (in_place == nullptr) return env->GetStringChars(string, is_copy);
    report_copy(is_copy, false);
    return static_cast<const jchar*>(in_place);
}

inline void release_string_critical(JNIEnv* env, jstring string, const jchar* units) {
    thread& self = thread_of(env);
    leave_critical_region(self, [&]() -> object* {
        const string_contents contents{self, target_of(string)};
        if (!contents.is_latin1()) return contents.array();
        env->ReleaseStringChars(string, units);
        return nullptr;
    });
}

VMKIT_DECL void add_critical_functions(function_table& table) {
    table.GetPrimitiveArrayCritical = get_array_critical;
    table.ReleasePrimitiveArrayCritical = release_array_critical;
    table.GetStringCritical = get_string_critical;
    table.ReleaseStringCritical = release_string_critical;
}

}  // namespace vmkit::jdk::jni
