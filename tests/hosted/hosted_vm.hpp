#pragma once

#include <memory>
#include <utility>

#include <vmkit/embed/jvm.hpp>
#include <vmkit/loading/plan.hpp>

/// Boots a `vmkit::vm<>`, which is compiled once for all the hosted tests. It closes with its last owner.
std::shared_ptr<vmkit::embed::jvm> boot_default_vm(vmkit::options settings);

/// Boots one whose system class loader follows `plan`.
std::shared_ptr<vmkit::embed::jvm> boot_planned_vm(vmkit::options settings, vmkit::loading::loader_plan plan);

#ifdef VMKIT_TEST_CLASSES
/// The same, with the classes of the test's folder first on the class path. For test cases tagged `[.alone]`.
inline std::shared_ptr<vmkit::embed::jvm> boot_vm(vmkit::options settings = {}) {
    settings.class_path.insert(settings.class_path.begin(), VMKIT_TEST_CLASSES);
    return boot_default_vm(std::move(settings));
}

/// The VM of all the other test cases in the program.
inline vmkit::embed::jvm& shared_vm() {
    static const std::shared_ptr<vmkit::embed::jvm> booted = boot_vm();
    return *booted;
}
#endif
