#pragma once

#include <string>
#include <string_view>

#include <vmkit/loading/parent_first.hpp>

namespace example {

/// A loading policy: the class path without its tests, whose libraries win over the parent's, except for logging.
/// There must be one logging library in a program, or its messages go two ways.
struct production_loading {
    using axis = vmkit::loading::axis;
    static std::string name() { return "example::production_loading"; }
    static void configure(vmkit::options& settings) { settings.properties.push_back({"example.stage", "production"}); }

    vmkit::loading::loader_plan plan() const {
        using namespace vmkit::loading;
        const auto is_no_test = [](std::string_view path) { return !path.ends_with("Test.class"); };
        return {
            .places = {place_of(filtered{class_path{}, is_no_test})},
            .order_of =
                [](std::string_view path) {
                    return path.starts_with("org/slf4j/") ? order::parent_first : order::child_first;
                },
        };
    }
};

static_assert(vmkit::loading::policy<production_loading> && vmkit::loading::planner<production_loading>);

}  // namespace example
