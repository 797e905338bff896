#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/classfile/writing/method_writer.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::classfile {

/// Writes a class for a compiler: see docs/embedding/class-writer.md. Names are internal ones, in modified UTF-8.
///
///     class_writer answer{"Answer"};
///     answer.method(acc_public | acc_static, "get", "()I").push_int(42).return_result();
///     const std::vector<std::uint8_t> bytes = answer.build();
class class_writer {
public:
    /// The file itself, for flags, attributes, bootstrap methods, and methods with no code.
    class_builder file;

    /// Decides the type where paths meet with references of different types on the stack.
    supertype_finder common_supertype = [](std::string_view, std::string_view) {
        return std::string{object_descriptor};
    };

    explicit class_writer(std::string_view name, std::string_view super_name = "java/lang/Object")
        : file{name, super_name}, name_{name}, super_name_{super_name} {}

    const std::string& name() const { return name_; }

    void implement(std::string_view interface_name) { file.implement(interface_name); }

    member_name field(std::uint16_t flags, std::string_view name, std::string_view descriptor) {
        file.field(flags, name, descriptor);
        return {name_, std::string{name}, std::string{descriptor}};
    }

    /// Several methods can be in the making at once. Each lasts as long as the class's writer.
    method_writer& method(std::uint16_t flags, std::string_view name, std::string_view descriptor) {
        return methods_.emplace_back(file, common_supertype, flags,
                                     member_name{name_, std::string{name}, std::string{descriptor}});
    }

    /// Adds a public constructor that takes nothing.
    void default_constructor() {
        method_writer& constructor = method(acc_public, "<init>", "()V");
        constructor.load(constructor.parameter(0)).member(opcode::invokespecial, {super_name_, "<init>", "()V"});
        constructor.return_result();
    }

    /// The class's one initialiser, to append to. `build` ends it.
    method_writer& static_initializer() {
        if (initializer_ == nullptr) initializer_ = &method(acc_static, "<clinit>", "()V");
        return *initializer_;
    }

    /// Adds a private static final field with a name of its own, set to the value that `compute` pushes.
    member_name constant(std::string_view descriptor, function_ref<void(method_writer&)> compute) {
        member_name added =
            field(acc_private | acc_static | acc_final, formatted("constant${}", constants_++), descriptor);
        compute(static_initializer());
        static_initializer().member(opcode::putstatic, added);
        return added;
    }

    std::vector<std::uint8_t> build() {
        if (initializer_ != nullptr) initializer_->return_result();
        for (method_writer& each : methods_) each.finish();
        return file.build();
    }

private:
    std::string name_;
    std::string super_name_;
    std::deque<method_writer> methods_;
    method_writer* initializer_ = nullptr;
    unsigned constants_ = 0;
};

}  // namespace vmkit::classfile
