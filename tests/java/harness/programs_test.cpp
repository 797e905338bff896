// One test case for each file programs/AREA/NAME.java, called AREA/NAME.

#include <catch2/catch.hpp>

#include <filesystem>
#include <fstream>
#include <optional>
#include <regex>
#include <sstream>

#include "comparison.hpp"

namespace java_tests {
namespace {

/// What the `// @tag` lines at the top of a program ask for. README.md lists them.
struct needs {
    command launch;
    int exit_code = 0;
    bool compares_stderr = false;
    bool stress = false;
};

needs needs_of(std::string name) {
    needs found;
    words& arguments = found.launch.arguments;
    std::ifstream source{VMKIT_JAVA_SOURCE_DIR "/programs/" + name + ".java"};
    for (std::string line; std::getline(source, line) && line.starts_with("//");) {
        if (!line.starts_with("// @")) continue;
        std::istringstream rest{line.substr(3)};
        std::string tag;
        rest >> tag;
        if (tag == "@options") {
            for (std::string option; rest >> option;) arguments.push_back(option);
        } else if (tag == "@asm") {
            arguments.emplace_back("@" VMKIT_JAVA_SOURCE_DIR "/support/asm.options");
        } else if (tag == "@jni") {
            arguments.emplace_back("-Djava.library.path=" VMKIT_JAVA_BUILD_DIR);
        } else if (tag == "@exit") {
            rest >> found.exit_code;
        } else if (tag == "@stderr") {
            found.compares_stderr = true;
        } else if (tag == "@interrupt") {
            found.launch.interrupt = true;
        } else if (tag == "@stress") {
            found.stress = true;
        } else {
            FAIL(name << " has the unknown tag " << tag);
        }
    }
    name[name.find('/')] = '.';
    arguments.insert(arguments.end(), {"-cp", VMKIT_JAVA_BUILD_DIR "/classes", name});
    return found;
}

/// A thread that dies on both VMs skips its checks, and only stderr tells. The VM's own listener has none to skip.
void require_no_thread_died(const std::string& errors) {
    CAPTURE(errors);
    REQUIRE_FALSE(std::regex_search(errors, std::regex{"Exception in thread \"(?!Attach Listener)"}));
}

class program_test : public Catch::ITestInvoker {
public:
    explicit program_test(std::string name) : name_{std::move(name)} {}

    void invoke() const override {
        const needs program = needs_of(name_);
        if (!oracle_) oracle_.emplace(program.launch, program.exit_code, program.compares_stderr);
        if (program.exit_code == 0 && !program.compares_stderr) require_no_thread_died(oracle_->expected().err);
        DYNAMIC_SECTION("hotspot") { SUCCEED(oracle_->expected().out); }
        check_on(plain_vms());
        if (program.stress) check_on(stressed_vms());
    }

private:
    void check_on(const std::vector<vm>& vms) const {
        for (const vm& subject : vms) {
            DYNAMIC_SECTION(subject.name) { oracle_->check(subject); }
        }
    }

    std::string name_;
    mutable std::optional<comparison> oracle_;  // Catch2 invokes a test once for each of its sections.
};

const bool registered = [] {
    for (const auto& entry : std::filesystem::recursive_directory_iterator{VMKIT_JAVA_SOURCE_DIR "/programs"}) {
        if (entry.path().extension() != ".java") continue;
        const std::string name = entry.path().parent_path().filename() / entry.path().stem();
        const Catch::AutoReg test{new program_test{name}, CATCH_INTERNAL_LINEINFO, "", {name, "[program]"}};
    }
    return true;
}();

}  // namespace
}  // namespace java_tests
