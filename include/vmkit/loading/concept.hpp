#pragma once

#include <concepts>
#include <string>

#include <vmkit/loading/plan.hpp>
#include <vmkit/runtime/options.hpp>
#include <vmkit/support/member_name.hpp>

namespace vmkit::loading {

struct axis {};

/// Decides where application classes come from, and who is asked first.
///
/// `configure` runs once, after the options are parsed and before the VM boots. It may add to the class path and set
/// properties, `java.system.class.loader` among them. It drops no entry or property that the user gave.
///
/// If the policy is also a `planner`, the loader that it plans is the system class loader.
///
/// `testing::check_loading` tests these laws.
template <class Loading>
concept policy =
    std::default_initializable<Loading> && std::same_as<typename Loading::axis, axis> && requires(options& settings) {
        { Loading::name() } -> std::same_as<std::string>;
        Loading::configure(settings);
    };

/// Describes a loader of the kit's. It need have no default value, unless it is a VM's policy.
///
/// Each place of the plan keeps the laws of a `source`. `order_of` is set, and gives one answer for each path.
/// The plan refers to nothing in the planner, which may be gone by the time that a loader follows it.
template <class Planner>
concept planner = requires(const Planner& chosen) {
    { chosen.plan() } -> std::same_as<loader_plan>;
};

VMKIT_MEMBER_NAME(plan);

template <policy Loading>
constexpr bool plans_loader() {
    static_assert(planner<Loading> || !has_member<Loading, plan_name>,
                  "vmkit: a loading policy's `plan` is a public `loading::loader_plan plan() const`");
    return planner<Loading>;
}

}  // namespace vmkit::loading
