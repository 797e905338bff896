// expression_benchmark [ROUNDS]: times compiled expressions, called from Java, beside the same code written in Java.

#include <cstdio>
#include <string>
#include <vector>

#include <expression/engine.hpp>

#include "../../tests/hosted/hosted_vm.hpp"

int main(int argc, char** argv) try {
    const int rounds = argc > 1 ? std::stoi(argv[1]) : 20;
    const auto vm = boot_default_vm({.class_path = {VMKIT_EXPRESSION_BENCHMARK_CLASSES}});
    const vmkit::embed::class_ref race = vm->find_class("Race");
    const expr::engine engine{*vm, {.compile = expr::mode::mixed}};

    if (rounds > 0) std::printf("%9s %9s %6s\n", "ns", "Java ns", "ratio");
    for (const std::string& source : race.call<std::vector<std::string>>("sources")) {
        const expr::expression parsed =
            source.starts_with("Dear") ? engine.parse_template(source) : engine.parse(source);
        for (const expr::value& order : race.call<std::vector<expr::value>>("orders")) parsed.evaluate(order);
        if (!parsed.status().is_compiled) throw std::runtime_error{source + ": " + parsed.status().last_failure};

        const auto times = race.call<std::vector<double>>("run", source, parsed.as_function(), rounds);
        if (rounds > 0) std::printf("%9.2f %9.2f %6.2f  %s\n", times[0], times[1], times[0] / times[1], source.c_str());
    }
    return 0;
} catch (const std::exception& problem) {
    std::fprintf(stderr, "%s\n", problem.what());
    return 1;
}
