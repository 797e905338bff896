#include <algorithm>
#include <utility>

#include <expression/compiler.hpp>
#include <expression/evaluation.hpp>
#include <expression/nodes/linked_node.hpp>

namespace expr {

value linked_node::evaluate(evaluation& run) const {
    std::vector<value> operands;
    operands.reserve(children().size());
    for (const node_ptr& each : children()) operands.push_back(run.evaluate(*each));
    if (navigation_ == navigation::safe && operands.front().is_null()) return {};
    return apply(run.java, operands);
}

formula_ptr linked_node::cached(std::span<const value> operands) const {
    const std::lock_guard lock{cache_mutex_};
    for (const cache_entry& entry : cache_) {
        if (std::ranges::equal(entry.keys, operands, {}, {}, &value::type_key)) return entry.meaning;
    }
    return nullptr;
}

value linked_node::apply(const library& java, std::span<const value> operands) const {
    if (const formula_ptr meaning = cached(operands)) return meaning->compute(operands);

    cache_entry fresh;
    for (const value& each : operands) {
        fresh.keys.push_back(each.type_key());
        fresh.operands.push_back(shape::of(java, each));
    }
    fresh.meaning = link_for(java, fresh.operands).meaning;
    {
        const std::lock_guard lock{cache_mutex_};
        if (cache_.size() == cache_size) cache_.erase(cache_.begin());
        cache_.push_back(fresh);
    }
    return fresh.meaning->compute(operands);
}

operand linked_node::emit(compiler& out) const {
    std::vector<const node*> sources;
    std::vector<operand> operands;
    for (const node_ptr& each : children()) {
        sources.push_back(each.get());
        operands.push_back(out.compile_in_pieces(*each));
    }
    const auto applied = [&] { return emit_applied(out, sources, operands); };
    if (navigation_ == navigation::plain || !operands.front().can_be_null) return applied();
    out.push(operands.front());
    operands.front().can_be_null = false;
    return out.either(opcode::ifnull, applied, [] { return operand{}; });
}

operand linked_node::emit_applied(compiler& out, std::span<const node* const> sources,
                                  std::vector<operand> operands) const {
    if (!out.code.is_reachable()) return {};
    std::vector<shape> expected;
    for (std::size_t index = 0; index != operands.size(); ++index) {
        expected.push_back(out.expected_shape(*sources[index], operands[index]));
    }
    link linked;
    try {
        linked = link_for(out.java, expected);
    } catch (const evaluation_error&) {
        out.hand_over();  // As for a `?.` whose target has only been null so far.
        return {};
    }
    linked.demands.resize(operands.size());
    for (std::size_t index = 0; index != operands.size(); ++index) {
        operands[index] = out.expect(*sources[index], operands[index], expected[index], linked.demands[index]);
    }
    return linked.meaning->emit(out, operands);
}

}  // namespace expr
