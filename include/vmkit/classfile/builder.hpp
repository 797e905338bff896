#pragma once

#include <cstdint>
#include <deque>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include <vmkit/classfile/building/code_builder.hpp>
#include <vmkit/classfile/building/pool_builder.hpp>
#include <vmkit/classfile/class_file.hpp>

namespace vmkit::classfile {

class member_builder {
public:
    member_builder(pool_builder& pool, std::uint16_t flags, std::string_view name, std::string_view descriptor)
        : pool_{pool} {
        header_.u2(flags).u2(pool.utf8(name)).u2(pool.utf8(descriptor));
    }

    member_builder& attribute(std::string_view name, const byte_writer& body) {
        pool_.add_attribute(attributes_, name, body);
        return *this;
    }
    code_builder& code(std::uint16_t max_stack, std::uint16_t max_locals) {
        return code_.emplace(pool_, max_stack, max_locals);
    }

    byte_writer build() const {
        counted_list attributes = attributes_;
        if (code_) pool_.add_attribute(attributes, "Code", code_->build());
        return byte_writer{header_}.append(attributes.build());
    }

private:
    pool_builder& pool_;
    byte_writer header_;
    counted_list attributes_;
    std::optional<code_builder> code_;
};

/// Writes a class file exactly as told, legal or not. A compiler is better served by `class_writer`.
///
///     class_builder answer{"Answer"};
///     answer.method(acc_static, "get", "()I").code(1, 0).op(opcode::bipush, {42}).op(opcode::ireturn);
///     const std::vector<std::uint8_t> bytes = answer.build();
class class_builder {
public:
    pool_builder pool;
    std::uint16_t minor_version = 0;
    std::uint16_t major_version = version::java_17;
    std::uint16_t flags = acc_public | acc_super;

    /// An empty `super_name` gives no superclass.
    explicit class_builder(std::string_view name, std::string_view super_name = "java/lang/Object") {
        names_.u2(pool.class_(name)).u2(super_name.empty() ? 0 : pool.class_(super_name));
    }
    class_builder(const class_builder&) = delete;  // Members refer to the pool.
    class_builder& operator=(const class_builder&) = delete;

    void implement(std::string_view interface_name) { interfaces_.add().u2(pool.class_(interface_name)); }
    void attribute(std::string_view name, const byte_writer& body) { pool.add_attribute(attributes_, name, body); }

    member_builder& field(std::uint16_t modifiers, std::string_view name, std::string_view descriptor) {
        return fields_.emplace_back(pool, modifiers, name, descriptor);
    }
    member_builder& method(std::uint16_t modifiers, std::string_view name, std::string_view descriptor) {
        return methods_.emplace_back(pool, modifiers, name, descriptor);
    }

    /// Returns the index for `pool.dynamic`.
    std::uint16_t bootstrap_method(std::uint16_t method_handle_index,
                                   std::initializer_list<std::uint16_t> arguments = {}) {
        byte_writer& entry = bootstrap_methods_.add().u2(method_handle_index).count(arguments.size());
        for (const std::uint16_t argument : arguments) entry.u2(argument);
        return static_cast<std::uint16_t>(bootstrap_methods_.size() - 1);
    }

    std::vector<std::uint8_t> build() {
        // The pool stands first in the file, but everything after it can still add constants.
        byte_writer rest;
        rest.u2(flags).append(names_).append(interfaces_.build());
        for (const auto* members : {&fields_, &methods_}) {
            rest.count(members->size());
            for (const member_builder& each : *members) rest.append(each.build());
        }
        counted_list attributes = attributes_;
        if (!bootstrap_methods_.empty()) pool.add_attribute(attributes, "BootstrapMethods", bootstrap_methods_.build());
        rest.append(attributes.build());
        return byte_writer{}.u4(0xcafebabe).u2(minor_version).u2(major_version).append(pool.build()).append(rest).bytes;
    }

private:
    byte_writer names_;
    counted_list interfaces_;
    std::deque<member_builder> fields_;
    std::deque<member_builder> methods_;
    counted_list bootstrap_methods_;
    counted_list attributes_;
};

}  // namespace vmkit::classfile
