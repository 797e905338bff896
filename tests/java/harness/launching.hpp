#pragma once

#include <catch2/catch.hpp>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "comparison.hpp"

/// What the tests that start a VM by hand share.
namespace java_tests {

namespace fs = std::filesystem;

inline const std::string classes = VMKIT_JAVA_BUILD_DIR "/classes";

/// A folder with a space and accents in its name, removed with this object.
struct scratch {
    scratch() {
        std::string pattern = fs::canonical(fs::temp_directory_path()) / "vmkit déjà vu XXXXXX";
        REQUIRE(mkdtemp(pattern.data()) != nullptr);
        path = pattern;
    }
    scratch(const scratch&) = delete;
    ~scratch() { fs::remove_all(path); }

    std::string write(const std::string& name, const std::string& text) const {
        std::ofstream{path + '/' + name} << text;
        return path + '/' + name;
    }

    std::string path;
};

inline const vm& named(const std::string& name) {
    return *std::find_if(plain_vms().begin(), plain_vms().end(), [&](const vm& each) { return each.name == name; });
}

inline const vm& subject() { return named("default"); }

inline void same_as_hotspot(const command& what, int exit_code = 0) {
    comparison{what, exit_code, true}.check(subject());
}

inline outcome succeed(const command& what) {
    outcome result = run(what);
    INFO(shell_text(what) << '\n' << result.out << result.err);
    REQUIRE(result.ending == "exit 0");
    return result;
}

inline outcome succeed(const vm& machine, const words& arguments) { return succeed(machine.launch({arguments})); }

/// The options, then what has launcher.Surroundings report on `topic`.
inline words surroundings(const std::string& topic, words options = {}) {
    options.insert(options.end(), {"-cp", classes, "launcher.Surroundings", topic});
    return options;
}

}  // namespace java_tests
