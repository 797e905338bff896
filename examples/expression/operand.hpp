#pragma once

#include <optional>
#include <vector>

#include <expression/library.hpp>
#include <vmkit/classfile/writing/method_writer.hpp>

namespace expr {

/// A value that compiled code has computed. None stays on the operand stack, so the code can stop at any node and hand
/// them all to the interpreter. The VM's optimiser makes nothing of the extra variables.
struct operand {
    /// What the verifier knows of it: a primitive type, a class that the code may name, or empty for the null constant.
    type_ref type{};
    bool can_be_null = true;

    // It is one of these:
    std::optional<vmkit::classfile::local> variable{};
    /// A string that is still to be joined from these, so that `a + b + c` makes one string and not two.
    std::vector<operand> pieces{};
    value constant{};

    bool is_primitive() const { return type && type.is_primitive(); }
    bool is_constant() const { return !variable && pieces.empty(); }
};

/// What a piece of code needs to be true of a value.
struct demand {
    enum class level { anything, instance_or_null, instance, same_shape };

    level strictness = level::same_shape;
    type_ref supertype{};

    static demand anything() { return {level::anything}; }
    static demand instance_or_null(const type_ref& type) { return {level::instance_or_null, type}; }
    static demand instance(const type_ref& type) { return {level::instance, type}; }
    /// It has the very shape that its node has recorded.
    static demand same_shape() { return {}; }
};

}  // namespace expr
