#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/loading/concept.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

/// Puts a loading policy through the laws of `loading::policy`.
template <loading::policy Loading>
report check_loading() {
    report laws;
    laws.expect(!Loading::name().empty(), "it has a name");

    const options samples[] = {
        {},
        {.class_path = {"b.jar", "café classes", "a.jar"},
         .properties = {{"colour", "red"}, {"empty", ""}, {"colour", "green"}, {"jdk.module.path", "modules"}}},
    };
    for (const options& given : samples) {
        options configured = given;
        Loading::configure(configured);

        const auto keeps_in_order = [](const auto& before, const auto& after) {
            auto missing = before.begin();
            for (const auto& each : after) {
                if (missing != before.end() && each == *missing) ++missing;
            }
            return missing == before.end();
        };
        laws.expect(keeps_in_order(given.class_path, configured.class_path), "it keeps the user's class path");
        laws.expect(keeps_in_order(given.properties, configured.properties), "it keeps the user's properties");
    }
    return laws;
}

}  // namespace vmkit::testing
