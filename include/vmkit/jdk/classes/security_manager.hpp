#pragma once

#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::jdk {

/// Never collects.
inline bool has_security_manager(thread& self) {
    const java_class& system = *find_loaded_class(*self.vm.core.object_class->defining_loader, "java/lang/System");
    return load_reference(self, system.mirror(), field_named(system, "security").offset) != nullptr;
}

}  // namespace vmkit::jdk
