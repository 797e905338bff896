#pragma once

#include <algorithm>

#include <vmkit/jdk/classes/boot_class_path.hpp>
#include <vmkit/jdk/classes/class_path_entry.hpp>
#include <vmkit/jdk/classes/modules_image.hpp>
#include <vmkit/jdk/kit_loader/hooks.hpp>
#include <vmkit/jdk/releases/library17.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::jdk {

VMKIT_DECL boot_class_path::boot_class_path(library17& owner)
    : vm_{owner.vm}, image_{modules_image::shared(vm_.settings.java_home)} {
    for (const module_patch& patch : vm_.settings.module_patches) {
        for (const std::string& path : patch.paths) {
            if (!path.empty()) patches_.push_back({patch.module, std::make_unique<class_path_entry>(vm_, path)});
        }
    }
    for (const std::string& path : vm_.settings.boot_class_path_append) {
        if (!path.empty()) append(path);
    }
}

VMKIT_DECL boot_class_path::~boot_class_path() = default;

VMKIT_DECL void boot_class_path::append(std::string path) {
    auto entry = std::make_unique<class_path_entry>(vm_, std::move(path));
    const std::lock_guard guard{appended_mutex_};
    appended_.push_back(std::move(entry));
}

VMKIT_DECL std::vector<std::string> boot_class_path::appended() const {
    const std::lock_guard guard{appended_mutex_};
    std::vector<std::string> paths;
    for (const auto& entry : appended_) paths.push_back(entry->path());
    return paths;
}

VMKIT_DECL bool boot_class_path::read(std::string_view class_name, boot_class_bytes& found) const {
    // No class's name has a dot, and with ".." or a zero in it a path would lead to some other file.
    std::string file_name = modified_utf8::to_utf8(class_name);
    if (file_name.find_first_of(std::string_view{".\0", 2}) != std::string::npos) return false;
    file_name += ".class";

    const java_module& java_base = vm_.classes->java_base();
    if (java_base.object_cell.acquire() == nullptr) return read_from_module(java_base.name, file_name, found);

    const package* const home = vm_.classes->boot_loader().find_package(package_name_of(class_name));
    if (home != nullptr && home->in_module->is_named()) {
        return read_from_module(home->in_module->name, file_name, found);
    }
    const std::lock_guard guard{appended_mutex_};
    return std::any_of(appended_.begin(), appended_.end(),
                       [&](const auto& entry) { return entry->read(file_name, found); });
}

VMKIT_DECL bool boot_class_path::read_from_module(std::string_view module_name, const std::string& file_name,
                                                  boot_class_bytes& found) const {
    for (const patch_entry& patch : patches_) {
        if (patch.module_name == module_name && patch.entry->read(file_name, found)) return true;
    }
    if (!image_->read(std::string{module_name}.c_str(), file_name.c_str(), found.bytes)) return false;
    found.source = formatted("jrt:/{}", module_name);
    return true;
}

VMKIT_DECL bool library17::read_boot_class(thread& self, std::string_view name, boot_class_bytes& found) {
    if (kit_loader::generate_class(name, found)) return true;
    const safe_scope reading{self};
    return boot_path->read(name, found);
}

}  // namespace vmkit::jdk
