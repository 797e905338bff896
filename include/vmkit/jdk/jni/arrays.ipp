#pragma once

#include <algorithm>
#include <cstdlib>

#include <vmkit/jdk/jni/functions.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/support/tearing.hpp>

namespace vmkit::jdk::jni {

inline jsize array_length(JNIEnv* env, jarray array) {
    thread& self = thread_of(env);
    const running_scope running{self};
    return length_of(self, target_of(array));
}

inline void check_index(thread& self, jarray array, jsize index) {
    const jsize length = length_of(self, target_of(array));
    if (index >= 0 && index < length) return;
    throw_new(self, "java/lang/ArrayIndexOutOfBoundsException",
              formatted("Index {} out of bounds for length {}", index, length));
}

inline void check_region(thread& self, jarray array, jsize start, jsize count) {
    constexpr std::string_view out_of_bounds = "java/lang/ArrayIndexOutOfBoundsException";
    const jsize length = length_of(self, target_of(array));
    if (count < 0) throw_new(self, out_of_bounds, formatted("Length {} is negative", count));
    if (start >= 0 && start <= length - count) return;
    throw_new(self, out_of_bounds,
              formatted("Array region {}..{} out of bounds for length {}", start, jlong{start} + count, length));
}

inline java_class& innermost_type(java_class& type) { return type.is_array() ? innermost_type(*type.component) : type; }

inline jobjectArray new_object_array(JNIEnv* env, jsize length, jclass element_class, jobject initial) {
    return enter<jobjectArray>(env, [&](thread& self) {
        java_class& element_type = class_of_handle(self, element_class);
        if (!innermost_type(element_type).is_primitive()) initialize_class(self, innermost_type(element_type));
        object* const array = allocate_array(self, array_class_of(self, element_type), length);
        if (object* const element = target_of(initial)) {
            for (jsize index = 0; index != length; ++index) store_element(self, array, index, element);
        }
        return array;
    });
}

inline jobject get_array_element(JNIEnv* env, jobjectArray array, jsize index) {
    return enter<jobject>(env, [&](thread& self) {
        check_index(self, array, index);
        return load_element(self, target_of(array), index);
    });
}

[[noreturn]] inline void refuse_element(thread& self, java_class& array_class, jsize index, const java_class& stored) {
    std::string message = formatted("type mismatch: can not store {} to {}[{}]", stored.external_name(),
                                    innermost_type(array_class).external_name(), index);
    for (const java_class* row = array_class.component; row->is_array(); row = row->component) message += "[]";
    throw_new(self, "java/lang/ArrayStoreException", message);
}

inline void set_array_element(JNIEnv* env, jobjectArray array, jsize index, jobject element) {
    enter<void>(env, [&](thread& self) {
        check_index(self, array, index);
        java_class& array_class = class_of(target_of(array));
        object* const stored = target_of(element);
        if (stored != nullptr && !is_instance(stored, *array_class.component)) {
            refuse_element(self, array_class, index, class_of(stored));
        }
        store_element(self, target_of(array), index, stored);
    });
}

/// The functions for arrays of one primitive type.
template <basic_type Type, class Element, class Array>
struct primitive_arrays {
    static void transfer(const Element* from, Element* to, std::size_t count) {
        copy_without_tearing(address_of(from), address_of(to), count * sizeof(Element));
    }

    static Array make(JNIEnv* env, jsize length) {
        return enter<Array>(env,
                            [&](thread& self) { return allocate_array(self, self.vm.core.array_of(Type), length); });
    }

    static Element* get_elements(JNIEnv* env, Array array, jboolean* is_copy) {
        thread& self = thread_of(env);
        const running_scope running{self};
        const std::span<Element> elements = elements_of<Element>(self, target_of(array));
        Element* const copy = allocate_copy<Element>(elements.size(), is_copy);
        if (copy != nullptr) transfer(elements.data(), copy, elements.size());
        return copy;
    }

    static void release_elements(JNIEnv* env, Array array, Element* copy, jint mode) {
        if (mode != JNI_ABORT) {
            thread& self = thread_of(env);
            const running_scope running{self};
            const std::span<Element> elements = elements_of<Element>(self, target_of(array));
            transfer(copy, elements.data(), elements.size());
        }
        if (mode != JNI_COMMIT) std::free(copy);
    }

    static void get_region(JNIEnv* env, Array array, jsize start, jsize count, Element* out) {
        enter<void>(env, [&](thread& self) {
            check_region(self, array, start, count);
            transfer(elements_of<Element>(self, target_of(array)).data() + start, out, count);
        });
    }

    static void set_region(JNIEnv* env, Array array, jsize start, jsize count, const Element* in) {
        enter<void>(env, [&](thread& self) {
            check_region(self, array, start, count);
            transfer(in, elements_of<Element>(self, target_of(array)).data() + start, count);
        });
    }

    static void install(auto& make_slot, auto& get_slot, auto& release_slot, auto& read_slot, auto& write_slot) {
        make_slot = make;
        get_slot = get_elements;
        release_slot = release_elements;
        read_slot = get_region;
        write_slot = set_region;
    }
};

VMKIT_DECL void add_array_functions(function_table& t) {
    t.GetArrayLength = array_length;
    t.NewObjectArray = new_object_array;
    t.GetObjectArrayElement = get_array_element;
    t.SetObjectArrayElement = set_array_element;

    primitive_arrays<basic_type::boolean, jboolean, jbooleanArray>::install(
        t.NewBooleanArray, t.GetBooleanArrayElements, t.ReleaseBooleanArrayElements, t.GetBooleanArrayRegion,
        t.SetBooleanArrayRegion);
    primitive_arrays<basic_type::byte, jbyte, jbyteArray>::install(
        t.NewByteArray, t.GetByteArrayElements, t.ReleaseByteArrayElements, t.GetByteArrayRegion, t.SetByteArrayRegion);
    primitive_arrays<basic_type::char_, jchar, jcharArray>::install(
        t.NewCharArray, t.GetCharArrayElements, t.ReleaseCharArrayElements, t.GetCharArrayRegion, t.SetCharArrayRegion);
    primitive_arrays<basic_type::short_, jshort, jshortArray>::install(t.NewShortArray, t.GetShortArrayElements,
                                                                       t.ReleaseShortArrayElements,
                                                                       t.GetShortArrayRegion, t.SetShortArrayRegion);
    primitive_arrays<basic_type::int_, jint, jintArray>::install(
        t.NewIntArray, t.GetIntArrayElements, t.ReleaseIntArrayElements, t.GetIntArrayRegion, t.SetIntArrayRegion);
    primitive_arrays<basic_type::long_, jlong, jlongArray>::install(
        t.NewLongArray, t.GetLongArrayElements, t.ReleaseLongArrayElements, t.GetLongArrayRegion, t.SetLongArrayRegion);
    primitive_arrays<basic_type::float_, jfloat, jfloatArray>::install(t.NewFloatArray, t.GetFloatArrayElements,
                                                                       t.ReleaseFloatArrayElements,
                                                                       t.GetFloatArrayRegion, t.SetFloatArrayRegion);
    primitive_arrays<basic_type::double_, jdouble, jdoubleArray>::install(
        t.NewDoubleArray, t.GetDoubleArrayElements, t.ReleaseDoubleArrayElements, t.GetDoubleArrayRegion,
        t.SetDoubleArrayRegion);
}

}  // namespace vmkit::jdk::jni
