#pragma once

#include <memory>
#include <string>

#include <expression/node.hpp>

namespace expr {

class code_space;

/// From names to values.
using variable_map = embed::ref<"java.util.Map">;

struct compile_status {
    bool is_compiled = false;
    unsigned compilations = 0;
    /// Declined compilations and changed types, since the last `revert`.
    unsigned failed_attempts = 0;
    /// Of the last of those.
    std::string last_failure;
};

/// A parsed expression. Copies share what it has learnt. Any number of threads may use it at once.
class expression {
public:
    /// Made by `engine::parse`.
    expression(std::shared_ptr<const program> parsed, std::shared_ptr<code_space> space);

    /// Throws `evaluation_error`, or `embed::java_error` for what a Java method throws.
    value evaluate(const value& root = {}, const variable_map& variables = nullptr) const;

    /// Compiles it now, in any mode, for the types that it has seen so far. Returns whether it is compiled.
    bool compile() const;
    /// Drops its code, and starts counting runs and failed attempts anew.
    void revert() const;
    compile_status status() const;

    /// The expression as a Java function of its root. If it is compiled, this is that code itself, which Java calls and
    /// inlines like its own; it is a BiFunction of root and variables too. Otherwise each call crosses to `evaluate`.
    /// Either stays right for as long as Java holds it.
    embed::ref<"java.util.function.Function"> as_function() const;

private:
    class state;

    std::shared_ptr<state> state_;
};

}  // namespace expr
