#pragma once

#include <memory_resource>
#include <string_view>

#include <vmkit/classfile/bytes.hpp>
#include <vmkit/classfile/class_file.hpp>

namespace vmkit::classfile {

struct read_options {
    /// Checks only the version and that every part lies within the bytes. For the JDK's own classes.
    bool trusted = false;
    /// For -Xverify:none: lets odd names, modifiers and attributes of methods pass, and members that are declared
    /// twice.
    bool lenient = false;
    /// Accepts a class that uses the preview features of Java 17.
    bool enable_preview = false;
    /// What error messages call the class. By default they take its name from the file, if they can.
    std::string_view name = unknown;

    static constexpr std::string_view unknown = "<Unknown>";
};

/// Indexes a class of version 45 to 61 and checks its format (JVMS 4.8), or throws `error`.
/// The result points into `bytes` and into tables from `arena`, which are never deallocated.
/// Flags come out as the VM must see them: unassigned bits clear, `<clinit>` static, an interface abstract.
class_file read_class(byte_span bytes, std::pmr::memory_resource& arena, read_options options = {});

}  // namespace vmkit::classfile
