#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include <expression/operand.hpp>

namespace expr {

class compiler;

/// What an operation comes down to once the types of its operands are known: a few calls and instructions.
/// A node decides on it once, and both the interpreter and the compiler follow it.
class formula {
public:
    virtual ~formula() = default;

    virtual value compute(std::span<const value> operands) const = 0;
    virtual operand emit(compiler& out, std::span<const operand> operands) const = 0;
};

using formula_ptr = std::shared_ptr<const formula>;
using formula_list = std::vector<formula_ptr>;

/// In the order of the JVM's instructions.
enum class arithmetic { add, subtract, multiply, divide, remainder };
enum class comparison { equal, unequal, less, at_least, greater, at_most };

namespace formulas {

formula_ptr input(std::size_t index);
/// `input(first)` to `input(end - 1)`.
formula_list inputs(std::size_t first, std::size_t end);
formula_ptr constant(value known);
/// Also reads a field. Any receiver comes first.
formula_ptr call(member_ref called, formula_list arguments);
formula_ptr new_array(type_ref component, formula_list elements);
formula_ptr array_length(const library& java, formula_ptr array);
formula_ptr array_element(const library& java, formula_ptr array, formula_ptr index);
/// A value as text, and null as no text.
formula_ptr template_text(const library& java, formula_ptr shown);
/// Both values as text, one after the other.
formula_ptr join(const library& java, formula_ptr left, formula_ptr right);

// Both sides are widened to `kind`, which is int, long, float or double.
formula_ptr calculate(const library& java, arithmetic operation, basic_type kind, formula_ptr left, formula_ptr right);
formula_ptr compare(comparison relation, basic_type kind, formula_ptr left, formula_ptr right);
formula_ptr negation(formula_ptr truth);

}  // namespace formulas

/// A formula, and the values for which it is right.
struct link {
    formula_ptr meaning;
    /// One for each operand. Those left out are `same_shape`.
    std::vector<demand> demands{};
};

/// A formula made of others, which come first, from left to right.
class compound_formula : public formula {
public:
    explicit compound_formula(formula_list parts) : parts_{std::move(parts)} {}

    value compute(std::span<const value> operands) const final;
    operand emit(compiler& out, std::span<const operand> operands) const final;

private:
    virtual value compute_from(std::span<const value> parts) const = 0;
    virtual operand emit_from(compiler& out, std::span<const operand> parts) const = 0;

    formula_list parts_;
};

}  // namespace expr
