#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

#include <expression/node.hpp>

namespace expr {

/// One run of the tree interpreter.
class evaluation {
public:
    /// By the number of the node.
    using known_values = std::map<std::size_t, value>;

    /// `known` has what compiled code computed before it handed over. Those nodes do not run again, and since they
    /// include the conditions on the way, the interpreter arrives just where that code stopped.
    evaluation(const program& evaluated, value root_object, value named_values, known_values known = {});

    /// Runs a node, screens its value, and records the type.
    value evaluate(const node& part);
    /// The same, for a condition.
    bool test(const node& condition);
    /// Counts towards `options::max_work`.
    void spend(std::int64_t work);
    std::int64_t work_left() const { return work_left_; }

    const library& java;
    const value root;
    /// A java.util.Map, or null.
    const value variables;
    /// Of the innermost selection or projection.
    value element;

private:
    const program& program_;
    known_values known_;
    std::int64_t work_left_;
};

}  // namespace expr
