#include <algorithm>
#include <cstdio>
#include <vector>

#include "fixtures.hpp"

namespace expression_tests {

namespace {

constexpr int runs = 200;

std::vector<std::string> random_expressions(int seed, int count, bool types_change) {
    return shared_vm()
        .find_class("RandomExpressions")
        .call<std::vector<std::string>>("generate", seed, count, types_change);
}

/// A Subject, and the outcomes of expressions over it with the count of their side effects.
struct trial {
    std::string run(const expr::expression& parsed) const {
        const std::string result = outcome(parsed, root, variables);
        return vmkit::formatted("{} after {}", result, take_effects(root));
    }

    value root;
    expr::variable_map variables = root.as_object().call<expr::variable_map>("variables");
};

std::vector<trial> trials() {
    std::vector<trial> all;
    for (int number = 0; number != runs; ++number) all.push_back({subject(number)});
    return all;
}

/// What Spring prints for the same expressions.
class spring_oracle {
public:
    spring_oracle(int seed, int count)
        : output_{popen(vmkit::formatted("{} {} {} {}", command, seed, count, runs).c_str(), "r")} {}
    spring_oracle(const spring_oracle&) = delete;
    ~spring_oracle() { pclose(output_); }

    std::string next_line() {
        std::string line;
        for (int letter = std::getc(output_); letter != '\n'; letter = std::getc(output_)) {
            if (letter == EOF) FAIL("Spring has stopped early. Is libspring-expression-java installed?");
            line += static_cast<char>(letter);
        }
        return line;
    }

private:
    /// Spring 4.3 calls a method in the class that declares it, public or not, so it needs packages opened.
    static constexpr const char* command =
        "'" VMKIT_JAVA_HOME
        "/bin/java' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "
        "--add-opens java.base/java.util=ALL-UNNAMED --add-opens java.base/java.lang=ALL-UNNAMED "
        "-cp /usr/share/java/spring3-expression.jar:/usr/share/java/spring3-core.jar:"
        "/usr/share/java/commons-logging.jar:'" VMKIT_TEST_CLASSES "' '" VMKIT_SPRING_ORACLE "'";

    std::FILE* output_;
};

/// The two differ in their own errors, but not in what the subject or a division throws.
std::string as_spring_has_it(const std::string& ours) {
    if (ours.starts_with("throws java.lang.ArithmeticException") || ours.starts_with("throws Subject$Trouble")) {
        return "fails with" + ours.substr(ours.find(' '));
    }
    const bool fails = ours.starts_with("throws ") || ours.starts_with("invalid: ");
    return fails ? "fails" + ours.substr(ours.rfind(" after ")) : ours;
}

bool has_a_loop(std::string_view source) {
    return std::ranges::any_of(std::array{".?[", ".^[", ".$[", ".!["},
                               [&](const char* mark) { return source.find(mark) != std::string_view::npos; });
}

}  // namespace

TEST_CASE("random expressions of stable types agree with Spring in every mode") {
    const int seed = number_from_environment("VMKIT_EXPRESSION_SEED", 1);
    const int count = number_from_environment("VMKIT_EXPRESSIONS", 400);
    const expr::engine engines[] = {engine_for(mode::off, expr::permissions::everything()),
                                    engine_for(mode::immediate, expr::permissions::everything()),
                                    engine_for(mode::mixed, expr::permissions::everything())};
    const std::vector<trial> all = trials();
    spring_oracle spring{seed, count};
    int without_loops = 0;
    int compiled = 0;
    int values = 0;
    for (const std::string& source : random_expressions(seed, count, false)) {
        const expr::expression off = engines[0].parse(source);
        const expr::expression immediate = engines[1].parse(source);
        const expr::expression mixed = engines[2].parse(source);
        bool agrees = true;
        const int values_before = values;
        for (int run = 0; run != runs; ++run) {
            const std::string expected = spring.next_line();
            const std::string results[] = {all[run].run(off), all[run].run(immediate), all[run].run(mixed)};
            values += expected.starts_with("fails") ? 0 : 1;
            if (as_spring_has_it(results[0]) == expected && results[1] == results[0] && results[2] == results[0])
                continue;
            if (!std::exchange(agrees, false)) continue;
            FAIL_CHECK(source << "\non subject " << run << "\nSpring: " << expected << "\noff: " << results[0]
                              << "\nimmediate: " << results[1] << "\nmixed: " << results[2]);
        }
        if (has_a_loop(source)) continue;
        CAPTURE(source);
        CHECK(immediate.status().last_failure.empty());
        CHECK(immediate.status().is_compiled == (values != values_before));
        ++without_loops;
        compiled += immediate.status().is_compiled && mixed.status().is_compiled ? 1 : 0;
    }
    std::printf(
        "%d expressions, %d runs each; %d runs gave a value; %d of the %d without selection or projection "
        "compiled in both modes\n",
        count, runs, values, compiled, without_loops);
    CHECK(compiled * 10 >= without_loops * 9);
}

TEST_CASE("with changing types, off and mixed agree on values and side effects") {
    const int count = number_from_environment("VMKIT_EXPRESSIONS", 400) / 4;
    const expr::engine interpreting = engine_for(mode::off, expr::permissions::everything());
    const expr::engine compiling = engine_for(mode::mixed, expr::permissions::everything());
    const std::vector<trial> all = trials();
    unsigned fallbacks = 0;
    for (const std::string& source :
         random_expressions(number_from_environment("VMKIT_EXPRESSION_SEED", 1), count, true)) {
        const expr::expression off = interpreting.parse(source);
        const expr::expression mixed = compiling.parse(source);
        for (int run = 0; run != runs; ++run) {
            if (run > runs / 2 && run % 5 == 0) mixed.compile();  // Waiting 100 runs each time would try few fallbacks.
            const bool was_compiled = mixed.status().is_compiled;
            const std::string expected = all[run].run(off);
            const std::string found = all[run].run(mixed);
            if (found != expected)
                FAIL(source << "\non subject " << run << "\noff: " << expected << "\nmixed: " << found);
            fallbacks += was_compiled && !mixed.status().is_compiled ? 1 : 0;
        }
        CHECK_THAT(mixed.status().last_failure, !Contains("Error"));
    }
    std::printf("%d expressions with changing types fell back %u times\n", count, fallbacks);
    CHECK(fallbacks > static_cast<unsigned>(count / 2));
}

}  // namespace expression_tests
