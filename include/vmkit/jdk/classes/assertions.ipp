#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/classes/assertions.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::jdk {

namespace assertions {

/// Fills two parallel arrays of an AssertionStatusDirectives.
inline void list_directives(thread& self, const rooted& directives, bool of_packages) {
    std::vector<std::string_view> names;
    std::vector<jboolean> verdicts;
    for (const assertion_directive& each : self.vm.settings.assertion_directives) {
        if (each.is_package != of_packages) continue;
        names.emplace_back(each.name);
        verdicts.push_back(each.enabled);
    }
    object* const name_array = new_text_array(self, names);
    set_field(self, directives, of_packages ? "packages" : "classes", name_array);
    object* const verdict_array =
        allocate_array(self, self.vm.core.array_of(basic_type::boolean), static_cast<std::int32_t>(verdicts.size()));
    std::copy(verdicts.begin(), verdicts.end(), elements_of<jboolean>(self, verdict_array).begin());
    set_field(self, directives, of_packages ? "packageEnabled" : "classEnabled", verdict_array);
}

}  // namespace assertions

VMKIT_JVM_ENTRY jboolean JVM_DesiredAssertionStatus(JNIEnv* env, jclass, jclass mirror) {
    return enter_vm<jboolean>(env, [&](thread& self) {
        const java_class& type = class_of_handle(self, mirror);
        return type.file != nullptr &&
               wants_assertions(self.vm.settings, type.external_name(), type.defining_loader->is_boot());
    });
}

VMKIT_JVM_ENTRY jobject JVM_AssertionStatusDirectives(JNIEnv* env, jclass) {
    return enter_vm<jobject>(env, [&](thread& self) {
        const rooted directives{self, construct(self, "java/lang/AssertionStatusDirectives", "()V")};
        assertions::list_directives(self, directives, false);
        assertions::list_directives(self, directives, true);
        set_field(self, directives, "deflt", self.vm.settings.enable_assertions);
        return directives.get();
    });
}

}  // namespace vmkit::jdk
