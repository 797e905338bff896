#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace vmkit::testing {

/// The laws that a policy broke in a contract test. It belongs to no test framework: assert that it is empty.
struct report {
    std::vector<std::string> violations;

    /// Notes `law`, once, unless it `holds`. Returns `holds`.
    bool expect(bool holds, std::string_view law) {
        if (!holds && std::find(violations.begin(), violations.end(), law) == violations.end()) {
            violations.emplace_back(law);
        }
        return holds;
    }

    bool empty() const { return violations.empty(); }

    /// One violation to a line.
    std::string text() const {
        std::string lines;
        for (const std::string& law : violations) lines += law + '\n';
        return lines;
    }
};

}  // namespace vmkit::testing
