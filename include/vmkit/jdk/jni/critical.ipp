#pragma once

#include <cstdlib>

#include <vmkit/jdk/jni/functions.hpp>
#include <vmkit/jdk/lang/string_contents.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

// Pointers into the heap. While a thread holds one into an object that could move, collections wait. Any other object
// is pinned.
namespace vmkit::jdk::jni {

/// Keeps the array that `find_array` gives in place. Returns its elements, or null if it gave null.
template <class FindArray>
void* enter_critical_region(thread& self, FindArray find_array) {
    const running_scope running{self};
    if (find_array() == nullptr) return nullptr;
    critical_sections& sections = self.vm.threads->critical;
    if (self.heap.is_immovable(find_array())) {
        sections.pin(self);
    } else {
        sections.enter(self);
        // The collection that the thread waited for may have put the array where it stays.
        if (self.heap.is_immovable(find_array())) {
            sections.pin(self);
            sections.leave(self);
        }
    }
    return elements_of<char>(self, find_array()).data();
}

/// `find_array` gives what it gave on entry.
template <class FindArray>
void leave_critical_region(thread& self, FindArray find_array) {
    const running_scope running{self};
    const object* const array = find_array();
    if (array == nullptr) return;
    critical_sections& sections = self.vm.threads->critical;
    self.heap.is_immovable(array) ? sections.unpin(self) : sections.leave(self);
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
