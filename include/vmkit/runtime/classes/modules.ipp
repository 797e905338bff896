#pragma once

#include <algorithm>

#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/classes/modules.hpp>

namespace vmkit {

namespace classes {

/// Lists of modules are sorted by address, and guarded by the mutex of the loader that they belong to.
inline void add_to_list(const loader& guard, std::vector<const java_module*>& list, const java_module* added) {
    const std::lock_guard lock{guard.mutex()};
    const auto place = std::lower_bound(list.begin(), list.end(), added, std::less<>{});
    if (place == list.end() || *place != added) list.insert(place, added);
}

inline bool is_in_list(const loader& guard, const std::vector<const java_module*>& list, const java_module* sought) {
    const std::lock_guard lock{guard.mutex()};
    return std::binary_search(list.begin(), list.end(), sought, std::less<>{});
}

}  // namespace classes

VMKIT_DECL void java_module::set_java_object(object* module_object) {
    object_cell.publish(&defining_loader->owner().add_root(module_object));
}

VMKIT_DECL void java_module::add_read(const java_module* other) {
    if (other == nullptr) {
        reads_all_unnamed = true;
    } else if (is_named()) {
        classes::add_to_list(*defining_loader, read_modules, other);
    }
}

VMKIT_DECL bool java_module::reads(const java_module& other) const {
    if (!is_named() || &other == this || other.name == "java.base") return true;
    if (!other.is_named() && reads_all_unnamed) return true;
    // One thread tells the library that an agent has changed the module, and others run its classes meanwhile.
    if (!other.is_named() && is_instrumented && other.defining_loader->owner().is_permanent()) return true;
    return classes::is_in_list(*defining_loader, read_modules, &other);
}

VMKIT_DECL void package::add_export(const java_module* target) {
    if (target == nullptr) {
        is_exported_to_all = true;
    } else {
        classes::add_to_list(*in_module->defining_loader, export_targets, target);
    }
}

VMKIT_DECL bool package::is_exported_to(const java_module& reader) const {
    if (is_exported_to_all || &reader == in_module || !in_module->is_named() || in_module->is_open) return true;
    if (!reader.is_named() && is_exported_to_all_unnamed) return true;
    return classes::is_in_list(*in_module->defining_loader, export_targets, &reader);
}

}  // namespace vmkit
