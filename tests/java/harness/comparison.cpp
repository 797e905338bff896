#include "comparison.hpp"

#include <catch2/catch.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace java_tests {
namespace {

std::string jvm_folder(const std::string& name) {
    const char* chosen = std::getenv("VMKIT_JVMS");
    return std::string{chosen != nullptr ? chosen : VMKIT_JVMS_DIR} + '/' + name;
}

std::string lines_from(const std::string& text, std::size_t start) {
    constexpr int shown = 4;
    std::size_t end = start;
    for (int line = 0; line < shown && end < text.size(); ++line) end = std::min(text.find('\n', end), text.size()) + 1;
    return start == text.size() ? "(the end)\n" : text.substr(start, end - start);
}

/// Where two outputs part, or nothing if they are equal.
std::string difference(const std::string& stream, const std::string& expected, const std::string& actual) {
    if (expected == actual) return {};
    const auto parting = std::mismatch(expected.begin(), expected.end(), actual.begin(), actual.end()).first;
    const std::string common{expected.begin(), parting};
    const std::size_t line_start = common.rfind('\n') + 1;  // With no newline, npos wraps to 0.
    return stream + " differs at line " + std::to_string(std::count(common.begin(), common.end(), '\n') + 1) +
           "\n--- HotSpot\n" + lines_from(expected, line_start) + "--- this VM\n" + lines_from(actual, line_start);
}

/// Given a `-c` that names no section, Catch2 runs none, and passes.
void require_known_sections() {
    words known{hotspot().name};
    for (const auto* group : {&plain_vms(), &stressed_vms()}) {
        for (const vm& each : *group) known.push_back(each.name);
    }
    for (const std::string& chosen : Catch::getCurrentContext().getConfig()->getSectionsToRun()) {
        REQUIRE_THAT(known, Catch::VectorContains(chosen));
    }
}

}  // namespace

command vm::launch(command what) const {
    what.arguments.insert(what.arguments.begin(), options.begin(), options.end());
    what.arguments.insert(what.arguments.begin(), folder + "/java");
    return what;
}

const vm& hotspot() {
    static const vm oracle{"hotspot", VMKIT_JAVA_HOME "/bin", {"-XX:-OmitStackTraceInFastThrow"}};
    return oracle;
}

const std::vector<vm>& plain_vms() {
    if (const char* name = std::getenv("VMKIT_CHOSEN")) {
        static const std::vector<vm> chosen{{"chosen", jvm_folder(name), {"-XX:+VerifyHeap"}}};
        return chosen;
    }
    static const std::vector<vm> all{{"interpreter", jvm_folder("interpreter")},
                                     {"baseline", jvm_folder("baseline")},
                                     {"xcomp", jvm_folder("baseline"), {"-Xcomp"}},
                                     {"default", jvm_folder("default")},
                                     {"deopt", jvm_folder("default"), {"-XX:+StressDeopt"}},
                                     {"immediate", jvm_folder("immediate"), {"-XX:+VerifyIR"}},
                                     {"immediate-deopt", jvm_folder("immediate"), {"-XX:+StressDeopt"}},
                                     {"verify", jvm_folder("default"), {"-XX:+VerifyHeap"}}};
    return all;
}

const std::vector<vm>& stressed_vms() {
    static const std::vector<vm> all{{"stress", jvm_folder("interpreter"), {"-XX:+StressGC"}},
                                     {"xcomp-stress", jvm_folder("default"), {"-Xcomp", "-XX:+StressGC"}}};
    return all;
}

void run_tool(const std::string& tool, words arguments) {
    arguments.insert(arguments.begin(), hotspot().folder + '/' + tool);
    const outcome result = run({.arguments = arguments, .limit = std::chrono::minutes{10}});
    if (result.ending != "exit 0") FAIL(tool << ": " << result.ending << '\n' << result.out << result.err);
}

comparison::comparison(command what, int exit_code, bool with_stderr)
    : what_{std::move(what)}, with_stderr_{with_stderr}, expected_{run(hotspot().launch(what_))} {
    require_known_sections();
    INFO(shell_text(hotspot().launch(what_)) << '\n' << expected_.err);
    REQUIRE(expected_.ending == "exit " + std::to_string(exit_code));
    REQUIRE_FALSE((expected_.out.empty() && (expected_.err.empty() || !with_stderr)));
}

void comparison::check(const vm& subject) const {
    const command launched = subject.launch(what_);
    const outcome actual = run(launched);
    std::string faults = difference("stdout", expected_.out, actual.out);
    if (with_stderr_) faults += difference("stderr", expected_.err, actual.err);
    if (actual.ending != expected_.ending) faults += actual.ending + ", but HotSpot: " + expected_.ending + '\n';
    if (!faults.empty()) {  // Not through Catch2, which would wrap the lines of the command and of the output.
        std::printf("\n%s\n%s--- stderr\n%.3000s\n", shell_text(launched).c_str(), faults.c_str(), actual.err.c_str());
    }
    CHECK(faults.empty());
}

}  // namespace java_tests
