#include <algorithm>
#include <limits>
#include <utility>

#include <expression/linking/linker.hpp>
#include <vmkit/jdk/boxing.hpp>

namespace expr {

namespace {

/// How well arguments suit parameters, the best first.
enum class fit { exact, assignable, converted, none };

bool is_assignable(const shape& given, const type_ref& wanted) {
    return given.is_null() ? !wanted.is_primitive() : given.is(wanted.boxed());
}

/// The method of Conversions for a type, or nothing.
std::string_view conversion_to(const library& java, const shape& given, const type_ref& wanted) {
    const bool is_text = given.is(java.string_type);
    const bool is_number = given.is(java.number_type);
    if (wanted.unboxed_kind() == basic_type::boolean) return is_text ? "toBoolean" : "";
    if (wanted.unboxed_kind() == basic_type::char_) return is_text || is_number ? "toChar" : "";
    if (!is_text && !is_number && given.kind() != basic_type::char_) return "";
    switch (wanted.unboxed_kind()) {
    case basic_type::byte: return "toByte";
    case basic_type::short_: return "toShort";
    case basic_type::int_: return "toInt";
    case basic_type::long_: return "toLong";
    case basic_type::float_: return "toFloat";
    case basic_type::double_: return "toDouble";
    default:
        return wanted == java.big_integer_type ? "toBigInteger" : wanted == java.big_decimal_type ? "toBigDecimal" : "";
    }
}

bool converts_to_text(const library& java, const shape& given) {
    return given.kind() != basic_type::reference || given.type.is_array() || given.is(java.number_type) ||
           given.is(java.enum_type) || given.is(java.collection_type) || given.is(java.type("java.lang.CharSequence"));
}

/// Whether the arguments from the last parameter on go into a new array.
bool gathers(const member_ref& candidate, shapes arguments) {
    if (!candidate.is_varargs()) return false;
    return arguments.size() != candidate.parameters().size() || !arguments.back().is(candidate.parameters().back());
}

type_ref parameter_for(const member_ref& candidate, shapes arguments, std::size_t index) {
    const std::vector<type_ref>& parameters = candidate.parameters();
    const bool is_gathered = index + 1 >= parameters.size() && gathers(candidate, arguments);
    return is_gathered ? parameters.back().component() : parameters[index];
}

fit fit_of(const library& java, const member_ref& candidate, shapes arguments) {
    const std::size_t count = candidate.parameters().size();
    if (candidate.is_varargs() ? arguments.size() + 1 < count : arguments.size() != count) return fit::none;
    fit worst = fit::exact;
    for (std::size_t index = 0; index != arguments.size(); ++index) {
        const shape& given = arguments[index];
        const type_ref wanted = parameter_for(candidate, arguments, index);
        if (!is_assignable(given, wanted)) {
            if (convert(java, index, given, wanted) == nullptr) return fit::none;
            worst = fit::converted;
        } else if (!given.is_null() && given.type != wanted) {
            worst = std::max(worst, fit::assignable);
        }
    }
    return worst;
}

/// How far above its arguments' classes a candidate's parameters are: two for each superclass, and one for an
/// interface. A primitive counts as Object, as in Spring. Spring leaves a tie to chance; here the primitive wins.
std::pair<int, int> distance_of(const library& java, const member_ref& candidate, shapes arguments) {
    int steps = 0;
    int primitives = 0;
    for (std::size_t index = 0; index != std::min(arguments.size(), candidate.parameters().size()); ++index) {
        const type_ref& declared = candidate.parameters()[index];
        if (arguments[index].is_null()) continue;
        if (!is_assignable(arguments[index], declared)) return {std::numeric_limits<int>::max(), 0};
        const type_ref& wanted = declared.is_primitive() ? java.object_type : declared;
        type_ref above = arguments[index].type.superclass();
        for (; above && above.is_subtype_of(wanted); above = above.superclass()) steps += 2;
        steps += wanted.is_interface() ? 1 : 0;
        primitives += declared.is_primitive() ? 1 : 0;
    }
    return {steps, -primitives};
}

std::string list_of_types(shapes arguments) {
    std::string list;
    for (const shape& each : arguments) list += formatted("{}{}", list.empty() ? "" : ", ", each.type.name());
    return formatted("({})", list);
}

}  // namespace

formula_ptr convert(const library& java, std::size_t index, const shape& given, const type_ref& wanted) {
    formula_ptr argument = formulas::input(index);
    if (is_assignable(given, wanted)) return argument;
    if (given.is_null()) return nullptr;
    if (given.kind() != basic_type::reference && vmkit::jdk::widen({}, given.kind(), wanted.unboxed_kind())) {
        return argument;
    }
    if (const std::string_view name = conversion_to(java, given, wanted); !name.empty()) {
        return formulas::call(java.helper("Conversions", name), {argument});
    }
    if (wanted == java.string_type && converts_to_text(java, given)) {
        return formulas::call(java.helper("Text", "of"), {argument});
    }
    if (wanted.superclass() == java.enum_type && (given.is(java.string_type) || given.kind() == basic_type::int_)) {
        return formulas::call(java.helper("Conversions", "toEnum"),
                              {argument, formulas::constant(wanted.as_class().mirror())});
    }
    return nullptr;
}

member_ref choose_overload(const library& java, std::vector<member_ref> candidates, shapes arguments,
                           std::string_view what) {
    std::ranges::sort(candidates, {},
                      [](const member_ref& each) { return std::pair{each.parameters().size(), each.is_varargs()}; });
    std::vector<member_ref> assignable;
    std::vector<member_ref> converted;
    for (const member_ref& each : candidates) {
        const fit found = fit_of(java, each, arguments);
        if (found == fit::exact) return each;
        if (found != fit::none) (found == fit::assignable ? assignable : converted).push_back(each);
    }
    if (!assignable.empty()) {
        return std::ranges::min(assignable, {},
                                [&](const member_ref& each) { return distance_of(java, each, arguments); });
    }
    if (converted.size() == 1) return converted.front();
    if (converted.empty()) fail_to_link(formatted("there is no {}{}", what, list_of_types(arguments)));
    fail_to_link(formatted("the {}{} is ambiguous: {} overloads fit, each only with a conversion", what,
                           list_of_types(arguments), converted.size()));
}

formula_list pass_arguments(const library& java, const member_ref& chosen, shapes arguments, std::size_t first_index) {
    formula_list passed;
    for (std::size_t index = 0; index != arguments.size(); ++index) {
        passed.push_back(convert(java, first_index + index, arguments[index], parameter_for(chosen, arguments, index)));
    }
    if (!gathers(chosen, arguments)) return passed;
    const auto rest = passed.begin() + (std::ssize(chosen.parameters()) - 1);
    const formula_ptr array = formulas::new_array(chosen.parameters().back().component(), {rest, passed.end()});
    passed.erase(rest, passed.end());
    passed.push_back(array);
    return passed;
}

}  // namespace expr
