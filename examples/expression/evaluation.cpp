#include <utility>

#include <expression/evaluation.hpp>

namespace expr {

evaluation::evaluation(const program& evaluated, value root_object, value named_values, known_values known)
    : java{*evaluated.java},
      root{std::move(root_object)},
      variables{std::move(named_values)},
      program_{evaluated},
      known_{std::move(known)},
      work_left_{java.settings().max_work} {}

value evaluation::evaluate(const node& part) {
    const auto handed_over = known_.extract(part.number_);
    value result = handed_over ? handed_over.mapped() : part.evaluate(*this);
    if (part.has_recorded(result)) return result;

    const shape type = shape::of(java, result);
    java.screen(part.names_a_type() ? type.represented : type.type);
    if (part.record(result, type)) ++program_.discoveries;
    return result;
}

bool evaluation::test(const node& condition) {
    const value result = evaluate(condition);
    return (result.kind() == basic_type::boolean ? result : java.to_boolean({result})).as<bool>();
}

void evaluation::spend(std::int64_t work) {
    work_left_ -= work;
    if (work_left_ >= 0) return;
    throw evaluation_error{failure::too_large,
                           formatted("the evaluation visits or makes more than {} elements", java.settings().max_work)};
}

}  // namespace expr
