#pragma once

#include <string>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/classes/class_queries.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/access.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

// ClassLoader.defineClass, and Lookup's defineClass and defineHiddenClass.
namespace vmkit::jdk {

namespace defining {

/// As in java.lang.invoke.MethodHandleNatives.Constants.
enum lookup_flag : jint { nestmate = 1, hidden = 2, strong = 4, vm_annotations = 8 };

inline class_definition describe(thread& self, const char* name, const jbyte* bytes, jsize size,
                                 jobject protection_domain) {
    return {.bytes = {reinterpret_cast<const std::uint8_t*>(bytes), static_cast<std::size_t>(size)},
            .expected_name = name != nullptr ? given_class_name(self, name) : "",
            .protection_domain = target_of(protection_domain)};
}

inline void check_ordinary_class(thread& self, jint flags, jobject class_data) {
    const auto refuse_if = [&](bool is_wrong, std::string_view message) {
        if (is_wrong) throw_new(self, "java/lang/IllegalArgumentException", message);
    };
    refuse_if(class_data != nullptr, "classData is only applicable for hidden classes");
    refuse_if((flags & nestmate) != 0, "dynamic nestmate is only applicable for hidden classes");
    refuse_if((flags & strong) == 0, "an ordinary class must be strongly referenced by its defining loader");
    refuse_if((flags & vm_annotations) != 0, "vm annotations only allowed for hidden classes");
}

}  // namespace defining

VMKIT_JVM_ENTRY jclass JVM_DefineClassWithSource(JNIEnv* env, const char* name, jobject class_loader,
                                                 const jbyte* bytes, jsize size, jobject protection_domain,
                                                 const char* source) {
    return enter_vm<jclass>(env, [&](thread& self) {
        loader& definer = enrol_loader(self, target_of(class_loader));
        class_definition definition = defining::describe(self, name, bytes, size, protection_domain);
        if (source != nullptr) definition.source = source;
        return define_class(self, definer, definition);
    });
}

VMKIT_JVM_ENTRY jclass JVM_LookupDefineClass(JNIEnv* env, jclass lookup, const char* name, const jbyte* bytes,
                                             jsize size, jobject protection_domain, jboolean initializes, jint flags,
                                             jobject class_data) {
    return enter_vm<jclass>(env, [&](thread& self) {
        if (lookup == nullptr) throw_new(self, "java/lang/IllegalArgumentException", "Lookup class is null");
        if ((flags & defining::hidden) == 0) defining::check_ordinary_class(self, flags, class_data);
        java_class& lookup_class = class_of_handle(self, lookup);
        java_class* const host = (flags & defining::nestmate) != 0 ? &nest_host_of(self, lookup_class) : nullptr;
        const std::string source = host != nullptr ? host->external_name() : "__JVM_LookupDefineClass__";

        class_definition definition = defining::describe(self, name, bytes, size, protection_domain);
        definition.source = source;
        definition.class_data = target_of(class_data);
        definition.nest_host = host;
        definition.hidden = (flags & defining::hidden) != 0;
        definition.weak = (flags & defining::strong) == 0;
        definition.honors_vm_annotations = (flags & defining::vm_annotations) != 0;
        const rooted mirror{self, define_class(self, *lookup_class.defining_loader, definition)};

        if (initializes) {
            initialize_class(self, class_of_mirror(self, mirror));
        } else {
            link_class(self, class_of_mirror(self, mirror));
        }
        return mirror.get();
    });
}

}  // namespace vmkit::jdk
