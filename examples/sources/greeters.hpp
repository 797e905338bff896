#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <vmkit/classfile/builder.hpp>
#include <vmkit/loading/source.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace example {

/// A source that has every class of the package `hello`, and writes each when it is asked for. Its `main` greets whom
/// the class is named after.
struct greeters {
    static std::string name() { return "example::greeters"; }

    std::optional<vmkit::loading::bytes> read(std::string_view path) const {
        using namespace vmkit::classfile;
        constexpr std::string_view folder = "hello/";
        constexpr std::string_view extension = ".class";
        if (!path.starts_with(folder) || !path.ends_with(extension)) return std::nullopt;

        // Paths are UTF-8, and class files have an encoding of their own.
        const std::string class_name = vmkit::modified_utf8::from_utf8(path.substr(0, path.size() - extension.size()));
        class_builder greeter{class_name};
        greeter.method(acc_public | acc_static, "main", "([Ljava/lang/String;)V")
            .code(2, 1)
            .member(opcode::getstatic, "java/lang/System", "out", "Ljava/io/PrintStream;")
            .op_u2(opcode::ldc_w, greeter.pool.string("Hello, " + class_name.substr(folder.size()) + "!"))
            .member(opcode::invokevirtual, "java/io/PrintStream", "println", "(Ljava/lang/String;)V")
            .op(opcode::return_);
        return greeter.build();
    }
};

static_assert(vmkit::loading::source<greeters>);

}  // namespace example
