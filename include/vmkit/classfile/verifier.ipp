#pragma once

#include <vmkit/classfile/verification/method_checker.hpp>
#include <vmkit/classfile/verifier.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::classfile {

VMKIT_DECL void verify_class(const class_file& file, class_hierarchy& hierarchy, std::string_view hidden_name) {
    verification::method_checker checker{file, hierarchy, hidden_name};
    for (const member& method : file.methods) {
        if (const auto code = file.code(method)) checker.check(method, *code);
    }
}

}  // namespace vmkit::classfile
