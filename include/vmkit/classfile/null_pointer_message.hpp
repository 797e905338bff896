#pragma once

#include <cstddef>
#include <string>

#include <vmkit/classfile/class_file.hpp>

namespace vmkit::classfile {

/// JEP 358's message, in modified UTF-8, for a `NullPointerException` raised at `bci` of a verified method:
/// `Cannot read field "next" because "this.head" is null`. Empty if the instruction dereferences nothing, or if it
/// calls a constructor, since then the program made the exception itself.
std::string null_pointer_message(const class_file& file, const member& method, std::size_t bci);

}  // namespace vmkit::classfile
