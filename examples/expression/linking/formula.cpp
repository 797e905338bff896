#include <utility>

#include <expression/compiler.hpp>
#include <expression/linking/formula.hpp>

namespace expr {

value compound_formula::compute(std::span<const value> operands) const {
    std::vector<value> computed;
    computed.reserve(parts_.size());
    for (const formula_ptr& each : parts_) computed.push_back(each->compute(operands));
    return compute_from(computed);
}

operand compound_formula::emit(compiler& out, std::span<const operand> operands) const {
    std::vector<operand> emitted;
    for (const formula_ptr& each : parts_) emitted.push_back(each->emit(out, operands));
    return emit_from(out, emitted);
}

namespace {

class input_formula final : public formula {
public:
    explicit input_formula(std::size_t index) : index_{index} {}

    value compute(std::span<const value> operands) const override { return operands[index_]; }
    operand emit(compiler&, std::span<const operand> operands) const override { return operands[index_]; }

private:
    std::size_t index_;
};

class constant_formula final : public formula {
public:
    explicit constant_formula(value known) : known_{std::move(known)} {}

    value compute(std::span<const value>) const override { return known_; }
    operand emit(compiler& out, std::span<const operand>) const override { return out.constant(known_); }

private:
    value known_;
};

class call_formula : public compound_formula {
public:
    call_formula(member_ref called, formula_list arguments)
        : compound_formula{std::move(arguments)}, called_{std::move(called)} {}

protected:
    value compute_from(std::span<const value> arguments) const final { return called_.invoke(arguments); }
    operand emit_from(compiler& out, std::span<const operand> arguments) const override {
        return out.call(called_, arguments);
    }

private:
    member_ref called_;
};

/// The member for this type of the family that starts with `iaload` or `iastore`.
opcode element_instruction(opcode first, const type_ref& component) {
    const char letter = component.kind() == basic_type::boolean ? 'B' : classfile::letter_of(component.kind());
    return static_cast<opcode>(static_cast<std::size_t>(first) + std::string_view{"IJFDLBCS"}.find(letter));
}

class new_array_formula final : public compound_formula {
public:
    new_array_formula(type_ref component, formula_list elements)
        : compound_formula{std::move(elements)}, component_{std::move(component)} {}

private:
    value compute_from(std::span<const value> elements) const override { return value::array_of(component_, elements); }

    operand emit_from(compiler& out, std::span<const operand> elements) const override {
        out.name_of(component_);
        out.code.push_int(static_cast<int>(elements.size())).new_array(component_.descriptor());
        for (std::size_t index = 0; index != elements.size(); ++index) {
            out.code.duplicate().push_int(static_cast<int>(index));
            out.push(elements[index], component_);
            out.code.op(element_instruction(opcode::iastore, component_));
        }
        return out.pop(value::array_of(component_, {}).type(out.java.vm()), false);
    }

    type_ref component_;
};

// The rest are a call for the interpreter, and something quicker when compiled.

class array_length_formula final : public call_formula {
    using call_formula::call_formula;

    operand emit_from(compiler& out, std::span<const operand> parts) const override {
        out.push(parts[0]);
        out.code.op(opcode::arraylength);
        return out.pop(out.java.primitive(basic_type::int_));
    }
};

class array_element_formula final : public call_formula {
    using call_formula::call_formula;

    operand emit_from(compiler& out, std::span<const operand> parts) const override {
        const type_ref component = parts[0].type.component();
        out.push(parts[0]);
        out.push(parts[1]);
        out.code.op(element_instruction(opcode::iaload, component));
        return out.pop(component);
    }
};

class template_text_formula final : public call_formula {
    using call_formula::call_formula;

    operand emit_from(compiler& out, std::span<const operand> parts) const override {
        if (!parts[0].is_primitive()) return call_formula::emit_from(out, parts);
        return {.type = out.java.string_type, .can_be_null = false, .pieces = {parts[0]}};
    }
};

class join_formula final : public call_formula {
    using call_formula::call_formula;

    /// A call site of StringConcatFactory takes up to 200 slots.
    static constexpr std::size_t most_pieces = 32;

    operand emit_from(compiler& out, std::span<const operand> parts) const override {
        operand joined{.type = out.java.string_type, .can_be_null = false};
        for (const operand& part : parts) {
            if (!part.pieces.empty()) {
                joined.pieces.insert(joined.pieces.end(), part.pieces.begin(), part.pieces.end());
            } else if (part.is_primitive() || part.type == out.java.string_type) {
                joined.pieces.push_back(part);
            } else {
                joined.pieces.push_back(out.call(out.java.helper("Text", "of"), {part}));
            }
        }
        return joined.pieces.size() > most_pieces ? out.settle(joined) : joined;
    }
};

}  // namespace

namespace formulas {

formula_ptr input(std::size_t index) { return std::make_shared<input_formula>(index); }

formula_list inputs(std::size_t first, std::size_t end) {
    formula_list all;
    for (std::size_t index = first; index != end; ++index) all.push_back(input(index));
    return all;
}

formula_ptr constant(value known) { return std::make_shared<constant_formula>(std::move(known)); }

formula_ptr call(member_ref called, formula_list arguments) {
    return std::make_shared<call_formula>(std::move(called), std::move(arguments));
}

formula_ptr new_array(type_ref component, formula_list elements) {
    return std::make_shared<new_array_formula>(std::move(component), std::move(elements));
}

formula_ptr array_length(const library& java, formula_ptr array) {
    const member_ref length = java.method(java.type("java.lang.reflect.Array"), "getLength");
    return std::make_shared<array_length_formula>(length, formula_list{std::move(array)});
}

formula_ptr array_element(const library& java, formula_ptr array, formula_ptr index) {
    return std::make_shared<array_element_formula>(java.helper("Elements", "inArray"),
                                                   formula_list{std::move(array), std::move(index)});
}

formula_ptr template_text(const library& java, formula_ptr shown) {
    return std::make_shared<template_text_formula>(java.helper("Text", "inTemplate"), formula_list{std::move(shown)});
}

formula_ptr join(const library& java, formula_ptr left, formula_ptr right) {
    return std::make_shared<join_formula>(java.helper("Text", "join"), formula_list{std::move(left), std::move(right)});
}

}  // namespace formulas

}  // namespace expr
