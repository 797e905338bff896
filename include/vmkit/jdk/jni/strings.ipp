#pragma once

#include <algorithm>
#include <cstdlib>
#include <limits>

#include <vmkit/jdk/jni/functions.hpp>
#include <vmkit/jdk/lang/string_contents.hpp>
#include <vmkit/jdk/lang/strings.hpp>

namespace vmkit::jdk::jni {

/// Runs `read(contents)`, which neither throws nor collects.
template <class Read>
auto read_string(JNIEnv* env, jstring string, Read read) {
    thread& self = thread_of(env);
    const running_scope running{self};
    return read(string_contents{self, target_of(string)});
}

inline string_contents checked_region(thread& self, jstring string, jsize start, jsize count) {
    const string_contents contents{self, target_of(string)};
    if (start < 0 || count < 0 || start > static_cast<jsize>(contents.size()) - count) {
        throw_new(self, "java/lang/StringIndexOutOfBoundsException");
    }
    return contents;
}

inline void add_utf16_functions(function_table& table) {
    table.NewString = [](JNIEnv* env, const jchar* units, jsize length) {
        return enter<jstring>(env, [&](thread& self) {
            if (length < 0) throw_new(self, "java/lang/NegativeArraySizeException", formatted("{}", length));
            return new_string(self, std::u16string_view(reinterpret_cast<const char16_t*>(units), length));
        });
    };
    table.GetStringLength = [](JNIEnv* env, jstring string) {
        return read_string(env, string, [](const string_contents& text) { return static_cast<jsize>(text.size()); });
    };
    table.GetStringChars = [](JNIEnv* env, jstring string, jboolean* is_copy) -> const jchar* {
        return read_string(env, string, [&](const string_contents& text) -> jchar* {
            if (text.array() == nullptr) return nullptr;
            auto* const copy = allocate_copy<jchar>(text.size(), is_copy);
            if (copy != nullptr) text.copy(0, text.size(), copy);
            return copy;
        });
    };
    table.ReleaseStringChars = [](JNIEnv*, jstring, const jchar* copy) { std::free(const_cast<jchar*>(copy)); };
    table.GetStringRegion = [](JNIEnv* env, jstring string, jsize start, jsize count, jchar* out) {
        enter<void>(env, [&](thread& self) { checked_region(self, string, start, count).copy(start, count, out); });
    };
}

inline void add_utf8_functions(function_table& table) {
    table.NewStringUTF = [](JNIEnv* env, const char* text) -> jstring {
        if (text == nullptr) return nullptr;
        return enter<jstring>(env, [&](thread& self) { return new_string(self, text); });
    };
    table.GetStringUTFLength = [](JNIEnv* env, jstring string) {
        return read_string(env, string, [](const string_contents& text) {
            return static_cast<jsize>(
                std::min<std::size_t>(text.encoded_size(), std::numeric_limits<jsize>::max() - 1));
        });
    };
    table.GetStringUTFChars = [](JNIEnv* env, jstring string, jboolean* is_copy) -> const char* {
        return read_string(env, string, [&](const string_contents& text) -> char* {
            if (text.array() == nullptr) return nullptr;
            auto* const copy = allocate_copy<char>(text.encoded_size(), is_copy);
            if (copy != nullptr) text.encode(0, text.size(), copy);
            return copy;
        });
    };
    table.ReleaseStringUTFChars = [](JNIEnv*, jstring, const char* copy) { std::free(const_cast<char*>(copy)); };
    table.GetStringUTFRegion = [](JNIEnv* env, jstring string, jsize start, jsize count, char* out) {
        enter<void>(env, [&](thread& self) {
            char* const end = checked_region(self, string, start, count).encode(start, count, out);
            if (end != nullptr) *end = '\0';  // The specification does not promise it, but the JDK relies on it.
        });
    };
}

VMKIT_DECL void add_string_functions(function_table& table) {
    add_utf16_functions(table);
    add_utf8_functions(table);
}

}  // namespace vmkit::jdk::jni
