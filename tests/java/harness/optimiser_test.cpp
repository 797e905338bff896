// What the optimiser makes of launcher/Optimised.java. CMakeLists.txt reads the names of the test cases from this file.

#include <catch2/catch.hpp>

#include <algorithm>
#include <sstream>

#include "comparison.hpp"

namespace java_tests {
namespace {

using Catch::Contains;

/// The text of a method's graph as it was built, and after the last pass.
struct graphs {
    /// `command` is a CompileCommand for the method, which gives it a compilation of its own.
    explicit graphs(const std::string& method, const std::string& command = "dontinline") {
        const vm& subject = *std::find_if(plain_vms().begin(), plain_vms().end(),
                                          [](const vm& each) { return each.name == "default"; });
        const outcome result = run(subject.launch(
            {{"-Xbatch", "-XX:+VerifyIR", "-XX:+PrintIR", "-XX:CompileCommand=print,launcher.Optimised::" + method,
              "-XX:CompileCommand=" + command + ",launcher.Optimised::" + method, "-cp",
              VMKIT_JAVA_BUILD_DIR "/classes", "launcher.Optimised", method}}));
        INFO(result.err);
        REQUIRE(result.ending == "exit 0");
        const std::size_t start = result.out.rfind(" after build_graph\n");
        REQUIRE(start != std::string::npos);
        built = result.out.substr(start, result.out.find("\n--- ", start) - start);
        optimised = result.out.substr(result.out.rfind("--- "));
    }

    std::string built;
    std::string optimised;
};

/// The lines of the blocks that are in a loop.
std::string loops_of(const std::string& graph) {
    std::istringstream lines{graph};
    std::string kept;
    bool is_in_loop = false;
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(' ')) is_in_loop = line.find("; loop ") != std::string::npos;
        if (is_in_loop) kept += line + '\n';
    }
    return kept;
}

int occurrences(const std::string& text, const std::string& part) {
    int count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

TEST_CASE("optimiser/allocation-removed") {
    const graphs method{GENERATE("allocation", "iterator")};
    CHECK_THAT(method.built, Contains("allocate_instance"));
    CHECK_THAT(method.optimised, !Contains("allocate_instance"));
}

TEST_CASE("optimiser/box-removed") {
    const graphs method{GENERATE("boxing", "lookup")};
    CHECK_THAT(method.built, Contains("= box"));
    CHECK_THAT(method.optimised, !Contains("= box"));
}

TEST_CASE("optimiser/nested-locks-removed") {
    const graphs method{"locks"};
    CHECK(occurrences(method.built, "  lock ") == 3);
    CHECK(occurrences(method.optimised, "  lock ") == 1);
}

TEST_CASE("optimiser/range-check-removed") {
    const graphs method{"rangeCheck"};
    CHECK_THAT(loops_of(method.built), Contains("guard below"));
    CHECK_THAT(loops_of(method.optimised), Contains("load_element") && !Contains("guard"));
}

TEST_CASE("optimiser/lambda-inlined") {
    const graphs method{"lambda"};
    CHECK_THAT(method.optimised, Contains(", 12345\n") && !Contains("call") && !Contains("allocate_instance"));
}

TEST_CASE("optimiser/compileonly-inlines-callees") {
    CHECK_THAT(graphs("allocation", "compileonly").optimised, !Contains("call") && !Contains("allocate_instance"));
}

TEST_CASE("optimiser/value-selected") {
    const graphs method{"choice"};
    CHECK_THAT(method.built, Contains("branch"));
    CHECK_THAT(method.optimised, Contains("select") && !Contains("branch"));
}

TEST_CASE("optimiser/failed-check-jumps") {
    const graphs method{"failingCheck"};
    CHECK_THAT(method.optimised, Contains("-4321") && !Contains("guard below"));
}

TEST_CASE("optimiser/initialiser-compiled") {
    const graphs method{"duringInitialisation"};
    CHECK_THAT(method.optimised, Contains("is_initializer"));
    CHECK_THAT(loops_of(method.optimised), Contains("store_field") && !Contains("guard") && !Contains("exit"));
}

TEST_CASE("optimiser/retargeted-site-folded") {
    CHECK_THAT(graphs{"retargeted"}.optimised, Contains("return_value 7654"));
}

TEST_CASE("optimiser/loop-vectorised") {
    const bool has_avx2 = __builtin_cpu_supports("avx2") != 0;
    CHECK(occurrences(graphs{"vectors"}.optimised, "vector_loop") == (has_avx2 ? 1 : 0));
}

}  // namespace
}  // namespace java_tests
