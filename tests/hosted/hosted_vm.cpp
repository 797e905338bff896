#include "hosted_vm.hpp"

#include <vmkit/vm.hpp>

std::shared_ptr<vmkit::embed::jvm> boot_default_vm(vmkit::options settings) {
    return std::make_shared<vmkit::vm<>>(std::move(settings));
}

namespace {

struct planned_by_test : vmkit::loading::standard {
    static inline vmkit::loading::loader_plan chosen;
    vmkit::loading::loader_plan plan() const { return chosen; }
};

}  // namespace

std::shared_ptr<vmkit::embed::jvm> boot_planned_vm(vmkit::options settings, vmkit::loading::loader_plan plan) {
    planned_by_test::chosen = std::move(plan);
    return std::make_shared<vmkit::vm<planned_by_test>>(std::move(settings));
}
