#pragma once

#include <atomic>
#include <string>
#include <vector>

#include <vmkit/jdk/kit_loader/hooks.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/classes/definition/unloading_retry.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

// Between java.lang.ClassLoader and the runtime's `loader`.
namespace vmkit::jdk {

namespace loaders {

inline std::atomic_ref<std::uint32_t> record_field(const thread& self, const object* class_loader) {
    return std::atomic_ref{class_loader->at<std::uint32_t>(fields_of(self).loader_record)};
}

/// Null if it has none yet.
inline loader* existing_record(const thread& self, const object* class_loader) {
    if (class_loader == nullptr) return &self.vm.classes->boot_loader();
    return pointer_at<loader>(record_field(self, class_loader).load(std::memory_order_acquire));
}

inline loader& make_record(thread& self, object* class_loader, loader& parent) {
    const known_fields& offsets = fields_of(self);
    const java_class& type = class_of(class_loader);
    const auto is = [&](std::string_view name) { return type.defining_loader->is_boot() && type.name() == name; };
    const bool is_platform = is("jdk/internal/loader/ClassLoaders$PlatformClassLoader");
    const object* const given_name = load_reference(self, class_loader, offsets.loader_name_and_id);
    const std::string name_and_id = given_name != nullptr ? text_of(self, given_name) : type.external_name();

    loader& made = self.vm.classes->create_loader({
        .java_object = class_loader,
        .unnamed_module = load_reference(self, class_loader, offsets.loader_unnamed_module),
        .name_and_id = name_and_id,
        .parent = &parent,
        .is_permanent =
            is_platform || is("jdk/internal/loader/ClassLoaders$AppClassLoader") || is(kit_loader::system_loader_class),
        .is_platform = is_platform,
        .is_parallel_capable = load_reference(self, class_loader, offsets.loader_parallel_lock_map) != nullptr,
        .is_reflection_loader = is("jdk/internal/reflect/DelegatingClassLoader"),
    });
    std::uint32_t rival = 0;
    const bool is_first = record_field(self, class_loader).compare_exchange_strong(rival, low_ptr{&made}.bits());
    return is_first ? made : *pointer_at<loader>(rival);
}

}  // namespace loaders

VMKIT_DECL loader& loader_of(thread& self, object* class_loader) {
    std::vector<object*> unrecorded;
    loader* record = nullptr;
    while ((record = loaders::existing_record(self, class_loader)) == nullptr) {
        unrecorded.push_back(class_loader);
        class_loader = load_reference(self, class_loader, fields_of(self).loader_parent);
    }
    for (; !unrecorded.empty(); unrecorded.pop_back()) record = &loaders::make_record(self, unrecorded.back(), *record);
    return *record;
}

VMKIT_DECL loader& enrol_loader(thread& self, object* class_loader) {
    const rooted enrolled{self, class_loader};
    return *classes::retry_after_unloading(self, [&] { return &loader_of(self, enrolled); });
}

VMKIT_DECL java_class* library17::load_with(thread& self, loader& asked, std::string_view name) {
    object* const dotted_name = new_string(self, classfile::external_class_name(name));
    const value mirror = call_virtual(self, "java/lang/ClassLoader", "loadClass",
                                      "(Ljava/lang/String;)Ljava/lang/Class;", {asked.java_object(), dotted_name});
    return mirror.reference() != nullptr ? &class_of_mirror(mirror.reference()) : nullptr;
}

VMKIT_DECL void library17::class_defined(thread& self, java_class& type) {
    call_virtual(self, "java/lang/ClassLoader", "addClass", "(Ljava/lang/Class;)V",
                 {loader_object_of(self, type), type.mirror()});
}

}  // namespace vmkit::jdk
