#pragma once

#include <string>

#include <vmkit/classfile/verification/method_checker.hpp>
#include <vmkit/classfile/verifier.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::classfile {

VMKIT_DECL void verify_class(const class_file& file, class_hierarchy& hierarchy) {
    verification::method_checker checker{file, hierarchy};
    for (const member& method : file.methods) {
        const auto code = file.code(method);
        if (!code) continue;
        try {
            checker.check(method, *code);
        } catch (const error& fault) {
            std::string message =
                concat(fault.what(), " in ", file.name(), '.', file.name(method), file.descriptor(method));
            if (const auto bci = checker.position())
                message += concat(" @", *bci, ": ", name_of(opcode{code->bytes[*bci]}));
            throw error{fault.kind(), message};
        }
    }
}

}  // namespace vmkit::classfile
