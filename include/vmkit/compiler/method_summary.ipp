#pragma once

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/compiler/method_summary.hpp>
#include <vmkit/compiler/profile/profile.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler {

VMKIT_DECL method_summary summary_of(const method& described) {
    const classfile::class_file& file = *described.holder->file;
    const auto code = described.is_linker ? std::nullopt : file.code(file.methods[described.index]);
    return {.class_name = described.holder->name(),
            .name = described.name(),
            .descriptor = described.descriptor(),
            .bytecode_size = code ? code->bytes.size() : 0,
            .optimized_size = method_profile{described}.optimized_size()};
}

}  // namespace vmkit::compiler
