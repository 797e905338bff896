#include "hosted_vm.hpp"

#include <vmkit/vm.hpp>

std::shared_ptr<vmkit::embed::jvm> boot_default_vm(vmkit::options settings) {
    return std::make_shared<vmkit::vm<>>(std::move(settings));
}
