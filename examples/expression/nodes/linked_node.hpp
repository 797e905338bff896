#pragma once

#include <mutex>
#include <span>
#include <vector>

#include <expression/nodes/nodes.hpp>

namespace expr {

/// A node that evaluates its children and then does what their shapes call for. A subclass says only what that is.
/// The interpreter keeps the answers in an inline cache, and the compiler asks for the shapes that were recorded.
class linked_node : public node {
public:
    explicit linked_node(node_list operands, navigation how = navigation::plain)
        : node{std::move(operands)}, navigation_{how} {}

    value evaluate(evaluation& run) const override;
    bool can_compile() const override { return true; }
    operand emit(compiler& out) const override;

protected:
    virtual link link_for(const library& java, shapes operands) const = 0;

    /// The second halves of `evaluate` and `emit`.
    value apply(const library& java, std::span<const value> operands) const;
    operand emit_applied(compiler& out, std::span<const node* const> sources, std::vector<operand> operands) const;

private:
    struct cache_entry {
        std::vector<std::uintptr_t> keys;
        /// These keep the classes loaded, and so the keys valid.
        std::vector<shape> operands;
        formula_ptr meaning;
    };
    static constexpr std::size_t cache_size = 8;

    formula_ptr cached(std::span<const value> operands) const;

    navigation navigation_;
    mutable std::mutex cache_mutex_;
    mutable std::vector<cache_entry> cache_;
};

}  // namespace expr
