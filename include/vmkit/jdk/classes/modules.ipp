#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/process/platform_text.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/objects/objects.hpp>

// Java builds the module graph, and tells the VM what access checks need of it.
namespace vmkit::jdk {

namespace module_graph {

template <class... Parts>
[[noreturn]] void refuse(thread& self, fmt::format_string<const Parts&...> pattern, const Parts&... parts) {
    throw_new(self, "java/lang/IllegalArgumentException", formatted(pattern, parts...));
}

inline object* required(thread& self, jobject handle, std::string_view message_if_null) {
    if (handle == nullptr) throw_new(self, "java/lang/NullPointerException", message_if_null);
    return target_of(handle);
}

inline std::string text_or_empty(thread& self, const object* string) {
    return string != nullptr ? text_of(self, string) : std::string{};
}

inline std::string package_name(thread& self, const object* dotted_name) {
    std::string name = text_of(self, dotted_name);
    std::replace(name.begin(), name.end(), '.', '/');
    return name;
}

inline loader& loader_of_module(thread& self, const object* module_object) {
    return loader_of(self, load_reference(self, module_object, fields_of(self).module_loader));
}

inline low_ptr<java_module>& record_field(const thread& self, const object* module_object) {
    return module_object->at<low_ptr<java_module>>(fields_of(self).module_record);
}

/// `role` names the argument in messages.
inline java_module& record_of(thread& self, jobject handle, std::string_view role) {
    if (handle == nullptr) throw_new(self, "java/lang/NullPointerException", formatted("{} is null", role));
    const object* const module_object = target_of(handle);
    if (java_module* const record = record_field(self, module_object).acquire()) return *record;
    if (load_reference(self, module_object, fields_of(self).module_name) != nullptr)
        refuse(self, "{} is invalid", role);
    return loader_of_module(self, module_object).unnamed_module();
}

inline std::vector<std::string> package_names(thread& self, const loader& defining, const object* array) {
    std::vector<std::string> names(array != nullptr ? static_cast<std::size_t>(length_of(self, array)) : 0);
    for (std::size_t index = 0; index < names.size(); ++index) {
        const object* const dotted_name = load_element(self, array, index);
        if (dotted_name == nullptr || &class_of(dotted_name) != self.vm.core.string_class) {
            refuse(self, "Bad package name");
        }
        const std::string& name = names[index] = package_name(self, dotted_name);
        if (!defining.is_boot_or_platform() && (name == "java" || name.starts_with("java/"))) {
            refuse(self, "Class loader (instance of): {} tried to define prohibited package name: {}",
                   class_of(defining.java_object()).external_name(), text_of(self, dotted_name));
        }
    }
    return names;
}

[[noreturn]] inline void report_clash(thread& self, std::string_view module_name, const package* taken) {
    const std::string_view error =
        module_name == "java.base" ? "java/lang/InternalError" : "java/lang/IllegalStateException";
    if (taken == nullptr) throw_new(self, error, formatted("Module {} is already defined", module_name));
    const java_module& other = *taken->in_module;
    const std::string place = other.is_named() ? formatted("another module, {},", other.name) : "the unnamed module";
    throw_new(self, error,
              formatted("Package {} for module {} is already in {} defined to the class loader", taken->name(),
                        module_name, place));
}

/// The classes made before java.base had an object are all in it. No thread stops between making a mirror and listing
/// its class, so none is missed.
inline void give_early_mirrors_their_module(thread& self) {
    stop_the_world(self, [&] {
        self.vm.classes->for_each_class([&](java_class& type) {
            store_reference(self, type.mirror(), fields_of(self).class_module, module_of(type).java_object());
        });
    });
}

/// Null if the module exports everything as it is.
inline package* package_to_export(thread& self, jobject from, jstring dotted_name) {
    const std::string name = package_name(self, required(self, dotted_name, "package is null"));
    const java_module& exporter = record_of(self, from, "from_module");
    if (!exporter.is_named() || exporter.is_open) return nullptr;
    package* const found = exporter.defining_loader->find_package(name);
    if (found == nullptr) refuse(self, "Package {} not found in from_module {}", name, exporter.name);
    if (found->in_module != &exporter) {
        refuse(self, "Package: {} found in module {}, not in from_module: {}", name, found->in_module->name,
               exporter.name);
    }
    return found;
}

}  // namespace module_graph

VMKIT_JVM_ENTRY void JVM_DefineModule(JNIEnv* env, jobject handle, jboolean is_open, jstring version, jstring location,
                                      jobjectArray packages) {
    enter_vm<void>(env, [&](thread& self) {
        using namespace module_graph;
        object* const module_object = required(self, handle, "Null module object");
        const std::string name = text_or_empty(self, load_reference(self, module_object, fields_of(self).module_name));
        if (name.empty()) refuse(self, "Module name cannot be null");
        loader& home = loader_of_module(self, module_object);
        if (name == "java.base" && !home.is_boot()) refuse(self, "Class loader must be the boot class loader");
        if (home.is_reflection_loader()) refuse(self, "Class loader is an invalid delegating class loader");

        const loader::module_result result = home.define_module({
            .java_object = module_object,
            .name = name,
            .version = text_or_empty(self, target_of(version)),
            .location = text_or_empty(self, target_of(location)),
            .is_open = is_open != JNI_FALSE,
            .packages = package_names(self, home, target_of(packages)),
        });
        if (result.defined == nullptr) report_clash(self, name, result.taken_package);
        record_field(self, module_object).publish(result.defined);
        if (result.defined == &self.vm.classes->java_base()) give_early_mirrors_their_module(self);
    });
}

VMKIT_JVM_ENTRY void JVM_SetBootLoaderUnnamedModule(JNIEnv* env, jobject handle) {
    enter_vm<void>(env, [&](thread& self) {
        object* const module_object = module_graph::required(self, handle, "Null module object");
        self.vm.classes->boot_loader().unnamed_module().set_java_object(module_object);
    });
}

VMKIT_JVM_ENTRY void JVM_AddModuleExports(JNIEnv* env, jobject from, jstring package_name, jobject to) {
    enter_vm<void>(env, [&](thread& self) {
        const java_module& target = module_graph::record_of(self, to, "to_module");
        if (package* const exported = module_graph::package_to_export(self, from, package_name)) {
            exported->add_export(&target);
        }
    });
}

VMKIT_JVM_ENTRY void JVM_AddModuleExportsToAll(JNIEnv* env, jobject from, jstring package_name) {
    enter_vm<void>(env, [&](thread& self) {
        if (package* const exported = module_graph::package_to_export(self, from, package_name)) {
            exported->add_export(nullptr);
        }
    });
}

VMKIT_JVM_ENTRY void JVM_AddModuleExportsToAllUnnamed(JNIEnv* env, jobject from, jstring package_name) {
    enter_vm<void>(env, [&](thread& self) {
        if (package* const exported = module_graph::package_to_export(self, from, package_name)) {
            exported->is_exported_to_all_unnamed = true;
        }
    });
}

/// A null `to` stands for all unnamed modules.
VMKIT_JVM_ENTRY void JVM_AddReadsModule(JNIEnv* env, jobject from, jobject to) {
    enter_vm<void>(env, [&](thread& self) {
        java_module& reader = module_graph::record_of(self, from, "from_module");
        reader.add_read(to != nullptr ? &module_graph::record_of(self, to, "to_module") : nullptr);
    });
}

/// Where the boot loader found the package, whose name has slashes. Null until it has a class.
VMKIT_JVM_ENTRY jstring JVM_GetSystemPackage(JNIEnv* env, jstring name) {
    return enter_vm<jstring>(env, [&](thread& self) -> object* {
        const package* const found =
            self.vm.classes->boot_loader().find_package(text_of(self, require_non_null(self, target_of(name))));
        if (found == nullptr || !found->has_classes) return nullptr;
        const std::string_view module_location = found->in_module->location;
        const std::string_view place = module_location.empty() ? found->first_source.view() : module_location;
        return place.empty() ? nullptr : new_platform_string(self, std::string{place});
    });
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetSystemPackages(JNIEnv* env) {
    return enter_vm<jobjectArray>(env, [&](thread& self) {
        std::vector<std::string_view> names;
        self.vm.classes->boot_loader().for_each_package([&](const package& each) {
            if (each.has_classes && !each.name().empty()) names.push_back(each.name());
        });
        return new_text_array(self, names);
    });
}

}  // namespace vmkit::jdk
