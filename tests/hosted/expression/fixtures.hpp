#pragma once

#include <catch2/catch.hpp>
#include <cstdlib>
#include <string>
#include <string_view>

#include <expression/engine.hpp>

#include "../hosted_vm.hpp"

namespace expression_tests {

using Catch::Contains;
using Catch::StartsWith;
using expr::mode;
using expr::value;

inline expr::engine engine_for(mode when, expr::permissions allowed = {}) {
    return expr::engine{shared_vm(), {.compile = when, .allow = allowed}};
}

inline value subject(int number) { return shared_vm().find_class("Subject").construct(number); }

inline int take_effects(const value& root) { return root.as_object().call<int>("takeEffects"); }

/// "Integer 3", "throws java.lang.ArithmeticException", or the kind of an error and its message.
inline std::string outcome(const expr::expression& parsed, const value& root = {},
                           const expr::variable_map& variables = nullptr) {
    static const auto show = shared_vm().find_class("Subject").static_method<std::string(value)>("show");
    try {
        return show(parsed.evaluate(root, variables));
    } catch (const expr::evaluation_error& error) {
        constexpr std::string_view kinds[] = {"invalid", "refused", "too large", "type changed"};
        return vmkit::formatted("{}: {}", kinds[static_cast<int>(error.kind())], error.what());
    } catch (const vmkit::embed::java_error& thrown) {
        return "throws " + thrown.class_name();
    }
}

inline int number_from_environment(const char* name, int otherwise) {
    const char* const text = std::getenv(name);
    return text != nullptr ? std::stoi(text) : otherwise;
}

}  // namespace expression_tests
