#include "test_vm.hpp"

#include <utility>

#include <vmkit/vm.hpp>

struct test_vm::composed : vmkit::vm<vmkit::jit::none, vmkit::gc::none> {
    using basic_vm::basic_vm;
};

test_vm::test_vm(vmkit::options settings) : vm_{std::make_unique<composed>(std::move(settings))} {}

test_vm::~test_vm() = default;

int test_vm::run_main(std::string_view class_name, const std::vector<std::string>& arguments) {
    return vm_->run_main(class_name, arguments);
}
