#pragma once

#include <string_view>

#include <vmkit/classfile/builder.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/native_binding.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::embed {

/// The class `name` of `home`, initialised and with all its methods bound to `body`. If the loader has none yet,
/// `describe` adds the members. So the loader is the cache, and the class goes when the loader does.
inline java_class& generated_class(thread& self, loader& home, std::string_view name, native_binding& body,
                                   function_ref<void(classfile::class_builder&)> describe) {
    if (find_loaded_class(home, name) == nullptr) {
        classfile::class_builder builder{name};
        builder.flags = classfile::acc_final | classfile::acc_super | classfile::acc_synthetic;
        describe(builder);
        try {
            define_class(self, home, {.bytes = builder.build(), .expected_name = name, .source = "C++"});
        } catch (const java_exception&) {
            const bool lost_race = exception_is(self, "java/lang/LinkageError") && find_loaded_class(home, name);
            if (!lost_race) throw;
            take_exception(self);
        }
    }
    java_class& type = *find_loaded_class(home, name);
    for (method& each : type.methods) {
        if (native_binding::behind(each.native_function.load()) != &body) body.bind_to(each);
    }
    initialize_class(self, type);
    return type;
}

/// A `builtin` as a binding.
template <value (*Function)(thread&, value*)>
native_binding& binding_of() {
    struct stateless final : native_binding {
        value call(thread& self, value* arguments) override { return Function(self, arguments); }
    };
    static auto* const only = new stateless;  // Daemon threads may call it while the process exits.
    return *only;
}

}  // namespace vmkit::embed
