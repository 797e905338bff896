#pragma once

#include <algorithm>

#include <vmkit/loading/concept.hpp>
#include <vmkit/testing/loading/probe_loaders.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

namespace detail {

/// Returns whether a loader could follow the plan.
inline bool check_plan(const loading::loader_plan& plan, report& laws) {
    if (!laws.expect(static_cast<bool>(plan.order_of), "its plan has an order")) return false;
    for (const char* path : {"Main.class", "com/example/Main.class", "META-INF/services/a.B"}) {
        const loading::order first = plan.order_of(path);
        laws.expect(plan.order_of(path) == first, "its order is the same each time");
    }
    return laws.empty();
}

inline void check_delegation(loading::loader_plan plan, report& laws) {
    const std::string inherited = "vmkit/testing/Inherited";
    const std::string own = "vmkit/testing/Own";
    const std::string both = "vmkit/testing/Both";
    const loading::memory above{empty_class(inherited), empty_class(both)};
    const loading::memory below{empty_class(own), empty_class(both), empty_class("java/lang/String")};
    plan.places.push_back(loading::place_of(below));

    probe_loaders loaders{*thread::current()};
    const auto parent = loaders.make({.places = {loading::place_of(above)}});
    const auto child = loaders.make(plan, parent);
    const auto sibling = loaders.make(plan, parent);

    laws.expect(loaders.is_defined_by(loaders.load(child, inherited), parent), "its loader sees the parent's classes");
    laws.expect(loaders.is_defined_by(loaders.load(child, own), child) &&
                    loaders.is_defined_by(loaders.load(sibling, own), sibling) && loaders.load(parent, own) == nullptr,
                "siblings define distinct classes, and their parent sees neither");
    const bool parent_wins = plan.order_of(both + ".class") == loading::order::parent_first;
    laws.expect(loaders.is_defined_by(loaders.load(child, both), parent_wins ? parent : child),
                "its loader asks first whom the plan says");
    laws.expect(loaders.is_defined_by(loaders.load(child, "java/lang/String"), {}), "java.* is not shadowed");
}

}  // namespace detail

/// Puts a planner through the laws of `loading::planner`, and its loaders through those of delegation, visibility and
/// uniqueness. It makes real loaders: call it on the thread that has just constructed a VM.
template <loading::planner Planner>
report check_planner(const Planner& checked) {
    report laws;
    const loading::loader_plan plan = checked.plan();
    if (!detail::check_plan(plan, laws)) return laws;
    if (!laws.expect(thread::current() != nullptr, "it is checked on a thread of a running VM")) return laws;
    try {
        detail::check_delegation(plan, laws);
    } catch (const loading::source_error& failure) {
        laws.expect(false, formatted("its places open ({})", failure.what()));
    }
    return laws;
}

/// Puts a loading policy through the laws of `loading::policy`, and of its plan those that need no VM.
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
    if constexpr (loading::plans_loader<Loading>()) detail::check_plan(Loading{}.plan(), laws);
    return laws;
}

}  // namespace vmkit::testing
