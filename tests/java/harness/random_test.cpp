#include <catch2/catch.hpp>

#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "comparison.hpp"

namespace java_tests {
namespace {

struct random_program {
    comparison hot;
    comparison brief;  ///< Few enough rounds for -XX:+StressGC.
};

/// Generates and compiles the programs of VMKIT_SEEDS. They stay in the build tree, to be read after a failure.
std::vector<random_program> prepare() {
    const char* chosen = std::getenv("VMKIT_SEEDS");
    const std::string range = chosen != nullptr ? chosen : "1-24";
    int first = 0;
    int last = 0;
    if (std::sscanf(range.c_str(), "%d-%d", &first, &last) != 2 || first < 0 || last < first) {
        FAIL("VMKIT_SEEDS is '" << range << "', not a range such as 100-199");
    }
    const std::string folder = VMKIT_JAVA_BUILD_DIR "/random/" + std::to_string(first) + '-' + std::to_string(last);
    std::filesystem::remove_all(folder);
    run_tool("java", {"-cp", VMKIT_JAVA_BUILD_DIR "/classes", "generator.RandomProgram", std::to_string(first),
                      std::to_string(last), folder});

    words javac{"-J-XX:TieredStopAtLevel=1", "-nowarn", "-XDstringConcat=inline", "-d", folder};
    for (int seed = first; seed <= last; ++seed) javac.push_back(folder + "/Random" + std::to_string(seed) + ".java");
    run_tool("javac", javac);

    std::vector<random_program> programs;
    for (int seed = first; seed <= last; ++seed) {
        const std::string name = "Random" + std::to_string(seed);
        programs.push_back(
            {.hot = comparison{{{"-cp", folder, name, "3000"}}}, .brief = comparison{{{"-cp", folder, name, "20"}}}});
    }
    return programs;
}

TEST_CASE("random") {
    static const std::vector<random_program> programs = prepare();
    for (const vm& subject : plain_vms()) {
        DYNAMIC_SECTION(subject.name) {
            for (const random_program& program : programs) program.hot.check(subject);
        }
    }
    for (const vm& subject : stressed_vms()) {
        DYNAMIC_SECTION(subject.name) {
            for (const random_program& program : programs) program.brief.check(subject);
        }
    }
}

}  // namespace
}  // namespace java_tests
