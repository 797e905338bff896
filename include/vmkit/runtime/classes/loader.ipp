#pragma once

#include <vmkit/runtime/classes/loader.hpp>

namespace vmkit {

VMKIT_DECL loader::loader(class_owner& owner, const loader_description& description)
    : owner_{owner},
      parent_{description.parent},
      name_and_id_{owner.arena().copy(description.name_and_id)},
      is_platform_{description.is_platform},
      is_parallel_capable_{description.is_parallel_capable},
      is_reflection_loader_{description.is_reflection_loader},
      unnamed_module_{.defining_loader = this} {
    if (description.java_object == nullptr) {
        // HotSpot does not count the JDK's commonest classes, which it maps from an archive. They take 12 MiB here.
        owner.arena().exempt_up_to(16 * mebibyte);
        add_module("java.base");
        return;
    }
    object_cell_ = &owner.add_root(description.java_object);
    owner.set_holder(*object_cell_);
    if (description.unnamed_module != nullptr) unnamed_module_.set_java_object(description.unnamed_module);
}

VMKIT_DECL loader::~loader() {
    packages_.for_each([](package& each) { each.~package(); });
    for (java_module* each : modules_) each->~java_module();
}

VMKIT_DECL java_class& loader::record_class(java_class& type) {
    const std::lock_guard lock{mutex_};
    if (java_class* const known = classes_.find(type.name())) return *known;
    owner_.depend_on(*type.owner);
    classes_.add(owner_.arena(), type);
    return type;
}

VMKIT_DECL package& loader::package_for(std::string_view name) {
    if (package* const known = find_package(name)) return *known;
    const std::lock_guard lock{mutex_};
    if (package* const known = find_package(name)) return *known;
    java_module* const java_base = unfinished_java_base();
    return add_package(name, java_base != nullptr ? *java_base : unnamed_module_);
}

VMKIT_DECL java_module* loader::find_module(std::string_view name) const {
    const std::lock_guard lock{mutex_};
    for (java_module* each : modules_) {
        if (each->name == name) return each;
    }
    return nullptr;
}

VMKIT_DECL loader::module_result loader::define_module(const module_description& description) {
    const std::lock_guard lock{mutex_};
    java_module* defined = description.name == "java.base" ? unfinished_java_base() : nullptr;
    if (defined == nullptr) {
        for (const java_module* each : modules_) {
            if (each->name == description.name) return {};
        }
        for (const std::string& name : description.packages) {
            if (package* const taken = find_package(name)) return {.taken_package = taken};
        }
        defined = &add_module(description.name);
    }
    defined->version = owner_.arena().copy(description.version);
    defined->location = owner_.arena().copy(description.location);
    defined->is_open = description.is_open;
    defined->set_java_object(description.java_object);
    for (const std::string& name : description.packages) {
        if (find_package(name) == nullptr) add_package(name, *defined);
    }
    return {.defined = defined};
}

VMKIT_DECL void loader::forget_dying_modules() {
    if (modules_.empty()) return;
    const auto is_dying = [](const java_module* each) { return each->defining_loader->owner().is_dying(); };
    for (java_module* each : modules_) std::erase_if(each->read_modules, is_dying);
    packages_.for_each([&](package& each) { std::erase_if(each.export_targets, is_dying); });
}

VMKIT_DECL java_module& loader::add_module(std::string_view name) {
    return *modules_.emplace_back(&owner_.arena().make<java_module>(this, owner_.arena().copy(name)));
}

VMKIT_DECL package& loader::add_package(std::string_view name, java_module& in_module) {
    package& added = owner_.arena().make<package>(owner_.arena().copy(name), &in_module);
    packages_.add(owner_.arena(), added);
    return added;
}

VMKIT_DECL java_module* loader::unfinished_java_base() const {
    return is_boot() && modules_.front()->object_cell == nullptr ? modules_.front() : nullptr;
}

}  // namespace vmkit
