// The formulas that are single instructions on numbers.

#include <cmath>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <expression/compiler.hpp>
#include <expression/linking/formula.hpp>

namespace expr {

namespace {

opcode offset(opcode first, std::size_t distance) {
    return static_cast<opcode>(static_cast<std::size_t>(first) + distance);
}

/// Calls `operation` with both values as the C++ type for `kind`.
value with_numbers(basic_type kind, std::span<const value> sides, auto operation) {
    switch (kind) {
    case basic_type::int_: return operation(sides[0].as<std::int32_t>(), sides[1].as<std::int32_t>());
    case basic_type::long_: return operation(sides[0].as<std::int64_t>(), sides[1].as<std::int64_t>());
    case basic_type::float_: return operation(sides[0].as<float>(), sides[1].as<float>());
    default: return operation(sides[0].as<double>(), sides[1].as<double>());
    }
}

/// Java's integers wrap around, as C++'s unsigned ones do. `formulas::calculate` leaves their division to Java.
template <class Number>
Number calculated(arithmetic operation, Number left, Number right) {
    using wrapping = std::conditional_t<std::is_integral_v<Number>, std::uint64_t, Number>;
    const auto one = static_cast<wrapping>(left);
    const auto other = static_cast<wrapping>(right);
    switch (operation) {
    case arithmetic::add: return static_cast<Number>(one + other);
    case arithmetic::subtract: return static_cast<Number>(one - other);
    case arithmetic::multiply: return static_cast<Number>(one * other);
    case arithmetic::divide: return left / right;
    default: return static_cast<Number>(std::fmod(left, right));
    }
}

class arithmetic_formula final : public compound_formula {
public:
    arithmetic_formula(arithmetic operation, basic_type kind, formula_list sides)
        : compound_formula{std::move(sides)}, operation_{operation}, kind_{kind} {}

private:
    value compute_from(std::span<const value> sides) const override {
        return with_numbers(kind_, sides,
                            [this](auto left, auto right) { return calculated(operation_, left, right); });
    }

    operand emit_from(compiler& out, std::span<const operand> sides) const override {
        constexpr std::string_view family = "IJFD";
        const type_ref type = out.java.primitive(kind_);
        for (const operand& each : sides) out.push(each, type);
        const std::size_t row = static_cast<std::size_t>(operation_) * family.size();
        out.code.op(offset(opcode::iadd, row + family.find(classfile::letter_of(kind_))));
        return out.pop(type);
    }

    arithmetic operation_;
    basic_type kind_;
};

class comparison_formula final : public compound_formula {
public:
    comparison_formula(comparison relation, basic_type kind, formula_list sides)
        : compound_formula{std::move(sides)}, relation_{relation}, kind_{kind} {}

private:
    value compute_from(std::span<const value> sides) const override {
        return with_numbers(kind_, sides, [this](auto left, auto right) {
            switch (relation_) {
            case comparison::equal: return left == right;
            case comparison::unequal: return left != right;
            case comparison::less: return left < right;
            case comparison::at_least: return left >= right;
            case comparison::greater: return left > right;
            default: return left <= right;
            }
        });
    }

    operand emit_from(compiler& out, std::span<const operand> sides) const override {
        for (const operand& each : sides) out.push(each, out.java.primitive(kind_));
        // NaN has to land on the side where the relation fails.
        const bool nan_is_greater = relation_ == comparison::less || relation_ == comparison::at_most;
        if (kind_ == basic_type::long_) out.code.op(opcode::lcmp);
        if (kind_ == basic_type::float_) out.code.op(nan_is_greater ? opcode::fcmpg : opcode::fcmpl);
        if (kind_ == basic_type::double_) out.code.op(nan_is_greater ? opcode::dcmpg : opcode::dcmpl);

        const classfile::label holds = out.code.new_label();
        const classfile::label done = out.code.new_label();
        const opcode first_jump = kind_ == basic_type::int_ ? opcode::if_icmpeq : opcode::ifeq;
        out.code.jump(offset(first_jump, static_cast<std::size_t>(relation_)), holds);
        out.code.push_int(0).jump(opcode::goto_, done);
        out.code.place(holds).push_int(1).place(done);
        return out.pop(out.java.primitive(basic_type::boolean));
    }

    comparison relation_;
    basic_type kind_;
};

class negation_formula final : public compound_formula {
    using compound_formula::compound_formula;

    value compute_from(std::span<const value> truth) const override { return !truth[0].as<bool>(); }

    operand emit_from(compiler& out, std::span<const operand> truth) const override {
        out.push(truth[0]);
        out.code.push_int(1).op(opcode::ixor);
        return out.pop(truth[0].type);
    }
};

}  // namespace

namespace formulas {

formula_ptr calculate(const library& java, arithmetic operation, basic_type kind, formula_ptr left, formula_ptr right) {
    formula_list sides{std::move(left), std::move(right)};
    if (operation >= arithmetic::divide && (kind == basic_type::int_ || kind == basic_type::long_)) {
        const std::string_view name = operation == arithmetic::divide ? "quotient" : "remainder";
        return call(java.helper("Operators", name, formatted("({}", classfile::letter_of(kind))), std::move(sides));
    }
    return std::make_shared<arithmetic_formula>(operation, kind, std::move(sides));
}

formula_ptr compare(comparison relation, basic_type kind, formula_ptr left, formula_ptr right) {
    return std::make_shared<comparison_formula>(relation, kind, formula_list{std::move(left), std::move(right)});
}

formula_ptr negation(formula_ptr truth) { return std::make_shared<negation_formula>(formula_list{std::move(truth)}); }

}  // namespace formulas

}  // namespace expr
