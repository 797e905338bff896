#pragma once

#include <string>
#include <vector>

#include "process.hpp"

namespace java_tests {

/// One way to run Java. Its name is that of a Catch2 section, so `-c NAME` selects it.
struct vm {
    std::string name;
    std::string folder;  ///< Holds `java`.
    words options = {};

    /// The command that starts this VM, with `what`'s arguments.
    command launch(command what) const;
};

const vm& hotspot();
const std::vector<vm>& plain_vms();
const std::vector<vm>& stressed_vms();

/// Runs one of the JDK's tools, on HotSpot, and requires that it succeeds.
void run_tool(const std::string& tool, words arguments);

/// A run of `java` whose output and ending on any VM must be HotSpot's.
class comparison {
public:
    /// Runs HotSpot and requires `exit_code` of it, so that a test cannot pass by failing alike everywhere.
    explicit comparison(command what, int exit_code = 0, bool with_stderr = false);

    void check(const vm& subject) const;
    const outcome& expected() const { return expected_; }

private:
    command what_;
    bool with_stderr_;
    outcome expected_;
};

}  // namespace java_tests
