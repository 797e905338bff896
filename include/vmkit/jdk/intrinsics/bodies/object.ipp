#pragma once

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/intrinsics/bodies/adapter.hpp>
#include <vmkit/jdk/reflection/arrays.hpp>
#include <vmkit/jdk/stack/stack_traces.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::jdk {

namespace object_natives {

inline object* clone(thread& self, object* original) {
    const java_class& type = class_of(original);
    if (!type.is_array() && (type.is_reference() || !type.is_subtype_of(*self.vm.core.cloneable_class))) {
        throw_new(self, "java/lang/CloneNotSupportedException", type.external_name());
    }
    const rooted copy{self, copy_object(self, original)};
    if (type.has_finalizer) library_of(self).register_finalizer(self, copy);
    return copy;
}

inline object* caller(thread& self) {
    const java_class* found = caller_class(self);
    return found == nullptr ? nullptr : found->mirror();
}

}  // namespace object_natives

VMKIT_DECL std::span<const substitution> object_builtins() {
    using namespace object_natives;
    static constexpr substitution table[] = {
        {"java/lang/Object", "clone", "", as_builtin<object_natives::clone>},
        {"java/lang/Object", "notify", "", as_builtin<notify_one>},
        {"java/lang/Object", "notifyAll", "", as_builtin<notify_all>},
        {"java/lang/Object", "wait", "(J)V", as_builtin<wait_on>},
        {"java/lang/reflect/Array", "newArray", "", as_builtin<new_array_of>},
        {"jdk/internal/reflect/Reflection", "getCallerClass", "", as_builtin<caller>},
    };
    return table;
}

}  // namespace vmkit::jdk
