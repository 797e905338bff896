#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace java_tests {

using words = std::vector<std::string>;

struct command {
    words arguments;         ///< The first is the program's path.
    words environment = {};  ///< NAME=VALUE entries that replace the inherited ones.
    bool interrupt = false;  ///< Sends SIGINT, as Ctrl-C does, once the program has printed a line.
    std::chrono::seconds limit{120};
};

struct outcome {
    std::string out;
    std::string err;
    std::string ending;  ///< "exit N", "signal N" or "timed out".
};

/// Runs the command to its end, with no input. Throws if it cannot start.
outcome run(const command& what);

/// The command as one would type it into a shell.
std::string shell_text(const command& what);

}  // namespace java_tests
