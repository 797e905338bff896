#include <algorithm>

#include <expression/linking/linker.hpp>

namespace expr {

namespace {

using formulas::call;
using formulas::input;

/// Two numbers meet at the higher of their ranks.
enum class rank { other, int_, long_, big_integer, float_, double_, big_decimal };

rank rank_of(const library& java, const shape& number) {
    switch (number.kind()) {
    case basic_type::long_: return rank::long_;
    case basic_type::float_: return rank::float_;
    case basic_type::double_: return rank::double_;
    case basic_type::reference: break;
    default: return rank::int_;
    }
    if (number.is(java.big_decimal_type)) return rank::big_decimal;
    return number.is(java.big_integer_type) ? rank::big_integer : rank::other;
}

bool is_big(rank level) { return level == rank::big_integer || level == rank::big_decimal; }

const type_ref& big_type(const library& java, rank level) {
    return level == rank::big_integer ? java.big_integer_type : java.big_decimal_type;
}

basic_type kind_at(rank level) {
    if (level == rank::int_) return basic_type::int_;
    if (level == rank::long_) return basic_type::long_;
    return level == rank::float_ ? basic_type::float_ : basic_type::double_;
}

formula_ptr number_value(const library& java, std::size_t index, basic_type kind) {
    return call(java.method(java.number_type, formatted("{}Value", vmkit::classfile::java_name_of(kind))),
                {input(index)});
}

/// A primitive is left for the instruction or call to widen.
formula_ptr promoted(const library& java, std::size_t index, const shape& given, rank level) {
    if (is_big(level)) return convert(java, index, given, big_type(java, level));
    return given.kind() == basic_type::reference ? number_value(java, index, kind_at(level)) : input(index);
}

formula_ptr big_arithmetic(const library& java, arithmetic operation, const type_ref& type, formula_list sides) {
    constexpr std::string_view names[] = {"add", "subtract", "multiply", "divide", "remainder"};
    const std::string first = formatted("({}", type.descriptor());
    if (operation == arithmetic::multiply) return call(java.helper("Bounds", "multiply", first), std::move(sides));
    if (operation == arithmetic::divide && type == java.big_decimal_type) {
        return call(java.helper("Operators", "quotient", first), std::move(sides));
    }
    return call(java.method(type, names[static_cast<int>(operation)], first + ')'), std::move(sides));
}

formula_ptr numeric(const library& java, arithmetic operation, shapes sides) {
    const rank level = std::max(rank_of(java, sides[0]), rank_of(java, sides[1]));
    const formula_ptr left = promoted(java, 0, sides[0], level);
    const formula_ptr right = promoted(java, 1, sides[1], level);
    if (is_big(level)) return big_arithmetic(java, operation, big_type(java, level), {left, right});
    return formulas::calculate(java, operation, kind_at(level), left, right);
}

formula_ptr power(const library& java, shapes sides) {
    const rank base = rank_of(java, sides[0]);
    if (is_big(base)) {
        const member_ref raise = java.helper("Bounds", "pow", formatted("({}", big_type(java, base).descriptor()));
        return call(raise, {input(0), number_value(java, 1, basic_type::int_)});
    }
    const rank exponent = rank_of(java, sides[1]);
    const rank level = is_big(exponent) ? base : std::max(base, exponent);
    formula_list numbers;
    for (const std::size_t index : {0, 1}) {
        numbers.push_back(level == rank::float_ ? number_value(java, index, basic_type::float_)
                                                : promoted(java, index, sides[index], rank::double_));
    }
    if (level >= rank::float_) return call(java.method(java.type("java.lang.Math"), "pow"), numbers);
    return call(java.helper("Operators", level == rank::long_ ? "longPower" : "intPower"), numbers);
}

[[noreturn]] void fail_on(std::string_view symbol, shapes sides) {
    const std::string second = sides.size() > 1 ? " and " + sides[1].type.name() : "";
    fail_to_link(formatted("the operator {} does not apply to {}{}", symbol, sides[0].type.name(), second));
}

link link_arithmetic(const library& java, arithmetic operation, shapes sides, bool right_is_literal) {
    if (sides[0].is(java.number_type) && sides[1].is(java.number_type)) return {numeric(java, operation, sides)};

    const bool left_is_text = sides[0].is(java.string_type);
    const bool right_is_text = sides[1].is(java.string_type);
    if (operation == arithmetic::add && (left_is_text || right_is_text)) {
        link joined{formulas::join(java, input(0), input(1)), {demand::anything(), demand::anything()}};
        joined.demands[right_is_text && (right_is_literal || !left_is_text) ? 1 : 0] = demand::same_shape();
        return joined;
    }
    if (left_is_text && sides[1].kind() == basic_type::int_) {
        if (operation == arithmetic::multiply) return {call(java.helper("Text", "times"), formulas::inputs(0, 2))};
        if (operation == arithmetic::subtract) {
            return {call(java.helper("Operators", "earlierLetter"), formulas::inputs(0, 2))};
        }
    }
    fail_on(std::string_view{"+-*/%"}.substr(static_cast<std::size_t>(operation), 1), sides);
}

/// A call of a method in runtime/ that takes any two objects.
link link_helper(const library& java, std::string_view owner, std::string_view name) {
    return {call(java.helper(owner, name), formulas::inputs(0, 2)), {demand::anything(), demand::anything()}};
}

link link_equality(const library& java, shapes sides) {
    const type_ref& type = sides[0].type;
    const bool equals_decides = type == java.string_type || sides[0].kind() == basic_type::boolean ||
                                (sides[0].is(java.enum_type) && java.can_name(type));
    if (!equals_decides || sides[1].type != type) return link_helper(java, "Operators", "equal");
    return {call(java.method(java.type("java.util.Objects"), "equals", "(Ljava/lang/Object;L"), formulas::inputs(0, 2)),
            {demand::instance_or_null(type), demand::instance_or_null(type)}};
}

link link_comparison(const library& java, comparison relation, shapes sides) {
    const auto is_plain_number = [&](const shape& side) {
        return side.is(java.number_type) && side.kind() != basic_type::reference;
    };
    if (std::ranges::all_of(sides, is_plain_number)) {
        const rank level = std::max(rank_of(java, sides[0]), rank_of(java, sides[1]));
        return {formulas::compare(relation, kind_at(level), input(0), input(1))};
    }
    if (relation == comparison::equal || relation == comparison::unequal) {
        link equality = link_equality(java, sides);
        if (relation == comparison::unequal) equality.meaning = formulas::negation(equality.meaning);
        return equality;
    }
    link order = link_helper(java, "Operators", "order");
    order.meaning = formulas::compare(relation, basic_type::float_, order.meaning, formulas::constant(0.0F));
    return order;
}

}  // namespace

link link_unary(const library& java, unary operation, const shape& given) {
    if (operation == unary::not_) {
        if (given.kind() == basic_type::boolean) return {formulas::negation(input(0))};
        return {formulas::negation(call(java.to_boolean, {input(0)})), {demand::anything()}};
    }
    if (!given.is(java.number_type)) fail_on(operation == unary::plus ? "+" : "-", {&given, 1});
    if (operation == unary::plus) return {input(0)};

    const rank level = rank_of(java, given);
    if (is_big(level)) return {call(java.method(big_type(java, level), "negate", "()"), {input(0)})};
    // As in Spring, this is a subtraction, so -0.0 is 0.0.
    return {formulas::calculate(java, arithmetic::subtract, kind_at(level), formulas::constant(0),
                                promoted(java, 0, given, level))};
}

link link_binary(const library& java, binary operation, shapes sides, bool right_is_literal) {
    if (operation < binary::equal) {
        return link_arithmetic(java, static_cast<arithmetic>(operation), sides, right_is_literal);
    }
    if (operation < binary::power) {
        const int relation = static_cast<int>(operation) - static_cast<int>(binary::equal);
        return link_comparison(java, static_cast<comparison>(relation), sides);
    }
    if (operation == binary::matches) return link_helper(java, "Text", "matches");
    if (operation == binary::between) return link_helper(java, "Operators", "between");
    if (operation == binary::instance_of) return link_helper(java, "Operators", "isInstance");
    if (!sides[0].is(java.number_type) || !sides[1].is(java.number_type)) fail_on("^", sides);
    return {power(java, sides)};
}

}  // namespace expr
