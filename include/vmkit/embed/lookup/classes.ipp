#pragma once

#include <string>

#include <vmkit/classfile/names.hpp>
#include <vmkit/embed/class_ref.hpp>
#include <vmkit/embed/core/assignment.hpp>
#include <vmkit/embed/core/descriptors.hpp>
#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/errors.hpp>
#include <vmkit/embed/lookup/classes.hpp>
#include <vmkit/embed/lookup/similar_classes.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::embed {
namespace detail {

inline java_class* load_if_present(thread& self, loader& initiating, std::string_view descriptor) {
    try {
        return &load_type(self, initiating, descriptor);
    } catch (const java_exception&) {
        if (!exception_is(self, "java/lang/ClassNotFoundException")) throw;
        take_exception(self);
        return nullptr;
    }
}

/// Empty unless the class path has an entry that Java cannot open, since it takes file names to be ASCII.
inline std::string locale_trouble(thread& self) {
    for (const std::string& path : self.vm.settings.class_path) {
        if (modified_utf8::is_ascii(path)) continue;
        const class_ref system = jvm_of(self).find_class("java.lang.System");
        if (system.call("getProperty", "sun.jnu.encoding").to_string() != "ANSI_X3.4-1968") break;
        return formatted(". Java cannot spell the class path's \"{}\" in this locale: set LC_ALL=C.UTF-8", path);
    }
    return "";
}

}  // namespace detail

VMKIT_DECL loader& system_loader(thread& self) {
    std::atomic<loader*>& known = state_of(self.vm).system_loader;
    if (known.load() == nullptr) {
        const value found =
            call_static(self, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
        known = &jdk::enrol_loader(self, found.reference());
    }
    return *known.load();
}

VMKIT_DECL loader& loader_for(thread& self, const java_class* user) {
    const bool is_application = user != nullptr && !user->defining_loader->is_boot_or_platform();
    return is_application ? *user->defining_loader : system_loader(self);
}

VMKIT_DECL java_class& load_type(thread& self, loader& initiating, std::string_view descriptor) {
    const basic_type type = classfile::basic_type_of(descriptor);
    if (type != basic_type::reference) return self.vm.core.primitive(type);
    return load_class(self, initiating, classfile::class_name_of(descriptor));
}

VMKIT_DECL java_class* find_type(thread& self, const java_class* user, std::string_view descriptor) {
    return detail::load_if_present(self, loader_for(self, user), descriptor);
}

VMKIT_DECL java_class& look_up_class(thread& self, loader& initiating, std::string_view name) {
    std::string descriptor;
    spell_descriptor(modified_utf8::from_utf8(name), [&](char letter) { descriptor += letter; });
    if (descriptor != "V" && !classfile::is_field_descriptor(descriptor)) {
        throw lookup_error{formatted("\"{}\" is not the name of a class, such as java.util.Map$Entry or int[]", name)};
    }
    if (java_class* const found = detail::load_if_present(self, initiating, descriptor)) return *found;
    throw lookup_error{formatted("The loader {} has no class {}{}", modified_utf8::to_utf8(initiating.name_and_id()),
                                 name, detail::locale_trouble(self)),
                       similar_classes(self, initiating, name.substr(0, name.find('[')))};
}

VMKIT_DECL bool may_convert(thread& self, const java_class& user, std::string_view from, std::string_view to) {
    if (from == to || to == "V") return true;
    if (from == object_descriptor || to == object_descriptor) return from != "V";
    java_class* const source = find_type(self, &user, from);
    java_class* const target = find_type(self, &user, to);
    return source == nullptr || target == nullptr || may_convert(self, *source, *target);
}

}  // namespace vmkit::embed
