#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler {

struct pipeline_step {
    std::string_view name;
    /// Takes a committed graph whose control flow is analysed, and leaves one. Returns whether it changed anything.
    bool (*run)(ir::graph&);
};

/// A type that names a pass, such as `pass<simplify>`. Any type with these two members will do.
template <class Pass>
concept optimization_pass = requires { pipeline_step{Pass::name, &Pass::run}; };

namespace detail {

/// gcc writes "[with auto Function = a::b; ...]", and clang "[Function = &a::b]".
template <auto Function>
constexpr std::string_view function_name() {
    const std::string_view signature = __PRETTY_FUNCTION__;
    const std::size_t end = signature.find_first_of(";]", signature.find("Function = "));
    const std::size_t start = signature.find_last_of(":& ", end - 1) + 1;
    return signature.substr(start, end - start);
}

}  // namespace detail

/// The tag of a function, under the function's own name.
template <bool (*Function)(ir::graph&)>
struct pass {
    static constexpr std::string_view name = detail::function_name<Function>();
    static bool run(ir::graph& graph) { return Function(graph); }
};

template <optimization_pass... Passes>
struct pipeline;

namespace detail {

template <class... Left, class... Right>
pipeline<Left..., Right...> operator+(pipeline<Left...>, pipeline<Right...>);

template <class Old, class Instead, class... Passes>
struct substitution {
    static_assert((std::is_same_v<Old, Passes> || ...), "vmkit: the pass to edit is not in this pipeline");
    using type = decltype((std::conditional_t<std::is_same_v<Old, Passes>, Instead, pipeline<Passes>>{} + ...));
};

}  // namespace detail

/// The passes that optimise a graph, in order. An edit applies wherever the old pass stands.
template <optimization_pass... Passes>
struct pipeline {
    template <optimization_pass Old, optimization_pass New>
    using insert_after = typename detail::substitution<Old, pipeline<Old, New>, Passes...>::type;

    template <optimization_pass Old, optimization_pass New>
    using insert_before = typename detail::substitution<Old, pipeline<New, Old>, Passes...>::type;

    template <optimization_pass Old, optimization_pass New>
    using replace = typename detail::substitution<Old, pipeline<New>, Passes...>::type;

    template <optimization_pass Old>
    using without = typename detail::substitution<Old, pipeline<>, Passes...>::type;

    static std::span<const pipeline_step> steps() {
        static constexpr std::array<pipeline_step, sizeof...(Passes)> all{{{Passes::name, &Passes::run}...}};
        return all;
    }

    /// Such as "pipeline<simplify, number_values>".
    static std::string name() {
        std::string list;
        for (const pipeline_step& step : steps()) list.append(list.empty() ? "" : ", ").append(step.name);
        return "pipeline<" + list + ">";
    }
};

/// Runs the steps on a graph whose control flow is analysed, but no pass again if no other has changed it since.
/// As the VM's options say, it times each, prints the graph
/// whenever it has changed, and verifies it, which ends the process if there is a flaw.
void run_pipeline(ir::graph& graph, std::span<const pipeline_step> steps);

}  // namespace vmkit::compiler
