// The command line: expression [--mode MODE] [--repeat N] EXPRESSION

#include <charconv>
#include <cstdio>
#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>

#include <expression/cli/boot.hpp>
#include <expression/engine.hpp>

namespace {

constexpr std::string_view usage = R"(Usage: expression [OPTION]... EXPRESSION
Evaluates an expression in the core of Spring's expression language, and prints its value.

  --mode MODE   when to compile: off (the default), immediate or mixed
  --repeat N    evaluate it N times, and print the last value
  --template    take EXPRESSION as text with #{...} in it
  --allow-all   allow T(), new, static members and reflection
  --status      say on standard error whether it was compiled
  --help        print this
  --            end the options

Example: expression '{1, 2, 3}.![#this * 2]'
Exit status: 0 for a value, 1 if the evaluation fails, 2 for a fault in the syntax or the options.
)";

enum exit_status { succeeded, failed, misused };

struct request {
    expr::options settings;
    std::uint64_t repeat = 1;
    bool is_template = false;
    bool wants_status = false;
    bool wants_help = false;
    std::optional<std::string_view> source;
};

expr::mode mode_named(std::string_view name) {
    if (name == "off") return expr::mode::off;
    if (name == "immediate") return expr::mode::immediate;
    if (name == "mixed") return expr::mode::mixed;
    throw std::invalid_argument{vmkit::formatted("--mode takes off, immediate or mixed, not '{}'", name)};
}

std::uint64_t count_in(std::string_view digits) {
    std::uint64_t count = 0;
    const char* const end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, count).ptr == end && count != 0) return count;
    throw std::invalid_argument{vmkit::formatted("--repeat takes a positive whole number, not '{}'", digits)};
}

request read_request(std::span<char* const> arguments) {
    request asked;
    bool options_have_ended = false;
    for (std::size_t index = 0; index != arguments.size(); ++index) {
        const std::string_view argument = arguments[index];
        const std::string_view option = argument.substr(0, argument.find('='));
        const auto its_value = [&]() -> std::string_view {
            if (option != argument) return argument.substr(option.size() + 1);
            if (++index == arguments.size()) throw std::invalid_argument{vmkit::formatted("{} needs a value", option)};
            return arguments[index];
        };
        if (options_have_ended || !argument.starts_with("--")) {
            if (asked.source) throw std::invalid_argument{"there is more than one expression: put it in quotes"};
            asked.source = argument;
        } else if (option == "--mode") {
            asked.settings.compile = mode_named(its_value());
        } else if (option == "--repeat") {
            asked.repeat = count_in(its_value());
        } else if (argument == "--template") {
            asked.is_template = true;
        } else if (argument == "--allow-all") {
            asked.settings.allow = expr::permissions::everything();
        } else if (argument == "--status") {
            asked.wants_status = true;
        } else if (argument == "--help") {
            asked.wants_help = true;
        } else if (argument == "--") {
            options_have_ended = true;
        } else {
            throw std::invalid_argument{vmkit::formatted("there is no option {}", argument)};
        }
    }
    if (!asked.source && !asked.wants_help) throw std::invalid_argument{"there is no expression"};
    return asked;
}

/// As Java prints it, but an array shows its elements.
std::string text_of(vmkit::embed::jvm& vm, const expr::value& result) {
    const expr::value alone = expr::value::array_of(vm.find_class("java.lang.Object"), {&result, 1});
    const auto bracketed = vm.find_class("java.util.Arrays").call<std::string>("deepToString", alone);
    return bracketed.substr(1, bracketed.size() - 2);
}

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw std::runtime_error{"cannot write to standard output"};
    }
}

void run(const request& asked) {
    const std::shared_ptr<vmkit::embed::jvm> vm = expr::boot();
    const expr::engine engine{*vm, asked.settings};
    const expr::expression parsed =
        asked.is_template ? engine.parse_template(*asked.source) : engine.parse(*asked.source);
    expr::value result;
    for (std::uint64_t done = 0; done != asked.repeat; ++done) result = parsed.evaluate();
    print(text_of(*vm, result) + '\n');

    if (!asked.wants_status) return;
    const expr::compile_status status = parsed.status();
    const std::string reason = status.last_failure.empty() ? "" : ": " + status.last_failure;
    std::fprintf(stderr, "%s\n", status.is_compiled ? "compiled" : ("interpreted" + reason).c_str());
}

exit_status report(exit_status status, const char* before, const std::exception& problem, const char* after = "") {
    std::fprintf(stderr, "expression: %s%s%s\n", before, problem.what(), after);
    return status;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const request asked = read_request({argv + 1, argv + argc});
        asked.wants_help ? print(usage) : run(asked);
        return succeeded;
    } catch (const std::invalid_argument& misuse) {
        return report(misused, "", misuse, " (try --help)");
    } catch (const expr::syntax_error& fault) {
        return report(misused, "syntax error: ", fault);
    } catch (const std::exception& problem) {
        return report(failed, "", problem);
    }
}
