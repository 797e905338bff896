#pragma once

#include <cstddef>
#include <cstdint>

#include <vmkit/classfile/bytes.hpp>
#include <vmkit/classfile/constant_pool.hpp>

// The decoded forms of attributes (JVMS 4.7). An `_index` is into the constant pool.
namespace vmkit::classfile {

/// Where a list of attributes starts in the class's bytes.
struct attribute_owner {
    std::uint32_t attributes_offset = 0;
};

struct exception_handler {
    std::uint16_t start_pc;
    std::uint16_t end_pc;  ///< Exclusive.
    std::uint16_t handler_pc;
    std::uint16_t catch_type_index;  ///< Zero catches everything.

    static constexpr std::size_t encoded_size = 8;
    static exception_handler decode(const std::uint8_t* at) {
        return {read_u2(at), read_u2(at + 2), read_u2(at + 4), read_u2(at + 6)};
    }
};

struct code_attribute : attribute_owner {
    std::uint16_t max_stack = 0;
    std::uint16_t max_locals = 0;
    byte_span bytes;
    table<exception_handler> handlers;
};

struct line_number_row {
    std::uint16_t start_pc;
    std::uint16_t line;

    static constexpr std::size_t encoded_size = 4;
    static line_number_row decode(const std::uint8_t* at) { return {read_u2(at), read_u2(at + 2)}; }
};

struct local_variable {
    std::uint16_t start_pc;
    std::uint16_t length;
    std::uint16_t name_index;
    std::uint16_t descriptor_index;
    std::uint16_t slot;

    static constexpr std::size_t encoded_size = 10;
    static local_variable decode(const std::uint8_t* at) {
        return {read_u2(at), read_u2(at + 2), read_u2(at + 4), read_u2(at + 6), read_u2(at + 8)};
    }
};

struct inner_class {
    std::uint16_t inner_class_index;
    std::uint16_t outer_class_index;  ///< Zero unless the class is a member.
    std::uint16_t name_index;         ///< Zero if the class is anonymous.
    std::uint16_t flags;              ///< As written: mask with `inner_class_modifiers`.

    static constexpr std::size_t encoded_size = 8;
    static inner_class decode(const std::uint8_t* at) {
        return {read_u2(at), read_u2(at + 2), read_u2(at + 4), read_u2(at + 6)};
    }
};

struct enclosing_method_attribute {
    std::uint16_t class_index;
    std::uint16_t name_and_type_index;  ///< Zero if an initialiser encloses the class.
};

struct method_parameter {
    std::uint16_t name_index;  ///< Unchecked: reflection reports a bad one.
    std::uint16_t flags;

    static constexpr std::size_t encoded_size = 4;
    static method_parameter decode(const std::uint8_t* at) { return {read_u2(at), read_u2(at + 2)}; }
};

struct bootstrap_specifier {
    std::uint16_t method_handle_index;
    index_table arguments;
};

}  // namespace vmkit::classfile
