#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <expression/expression.hpp>
#include <expression/nodes/building.hpp>

namespace expr {

/// Makes expressions. Keep one for as long as the options stay the same. Its expressions may outlive it.
///
///     const expr::engine engine{vm, {.compile = expr::mode::mixed}};
///     const bool is_adult = engine.parse("age >= 18").evaluate(person).as<bool>();
class engine {
public:
    /// `T()`, `new` and compiled code see the classes that `loader` sees. Null stands for the system loader.
    explicit engine(embed::jvm& vm, const options& settings = {}, const loader_ref& loader = nullptr);

    /// Makes `#name(...)` a node of the host's own. Unlike all else here, it must not run beside other calls.
    void define(std::string name, node_factory make) { functions_.insert_or_assign(std::move(name), std::move(make)); }

    /// These throw `syntax_error`. The source is UTF-8.
    expression parse(std::string_view source) const;
    /// Text with expressions in it, each as `#{...}`.
    expression parse_template(std::string_view source) const;

    /// A map for `expression::evaluate`.
    variable_map variables(std::initializer_list<std::pair<std::string_view, value>> named) const;
    /// Anything that crosses to Java, such as a string, as a value.
    template <class T>
    value to_value(const T& given) const {
        return java_->vm().to_java(given);
    }

private:
    expression make(std::string_view source, phrase (*grammar)(const lexer&, const permissions&)) const;

    std::shared_ptr<const library> java_;
    std::shared_ptr<code_space> code_space_;
    function_table functions_;
};

}  // namespace expr
