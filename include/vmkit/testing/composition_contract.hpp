#pragma once

#include <string>

#include <vmkit/compose/composition.hpp>
#include <vmkit/testing/dispatch_contract.hpp>
#include <vmkit/testing/gc_contract.hpp>
#include <vmkit/testing/inlining_contract.hpp>
#include <vmkit/testing/instructions_contract.hpp>
#include <vmkit/testing/jit_contract.hpp>
#include <vmkit/testing/layout_contract.hpp>
#include <vmkit/testing/linking_contract.hpp>
#include <vmkit/testing/loading_contract.hpp>
#include <vmkit/testing/locking_contract.hpp>
#include <vmkit/testing/observe_contract.hpp>
#include <vmkit/testing/tiering_contract.hpp>

namespace vmkit::testing {

namespace detail {

template <class Policy, class Layout>
report check_on_its_axis() {
    if constexpr (dispatch::policy<Policy>) {
        return check_dispatch<Policy>();
    } else if constexpr (instructions::policy<Policy>) {
        return check_instructions<Policy>();
    } else if constexpr (layout::policy<Policy>) {
        return check_layout<Policy>();
    } else if constexpr (gc::policy<Policy>) {
        return check_gc<Policy, Layout>();
    } else if constexpr (locking::policy<Policy>) {
        return check_locking<Policy, Layout>();
    } else if constexpr (loading::policy<Policy>) {
        return check_loading<Policy>();
    } else if constexpr (linking::policy<Policy>) {
        return check_linking<Policy>();
    } else if constexpr (jit::policy<Policy>) {
        return check_jit<Policy>();
    } else if constexpr (inlining::policy<Policy>) {
        return check_inlining<Policy>();
    } else if constexpr (tiering::policy<Policy>) {
        return check_tiering<Policy>();
    } else {
        return check_observer<Policy>();
    }
}

template <class Layout, class... Policies>
report check_each(type_list<Policies...>) {
    report all;
    [[maybe_unused]] const auto add = [&all](const report& broken) {
        for (const std::string& law : broken.violations) all.expect(false, law);
    };
    (add(check_on_its_axis<Policies, Layout>()), ...);
    return all;
}

}  // namespace detail

/// Puts each policy through the contract test of its axis, and a collector or locks over the layout that
/// `vm<Policies...>` has. A `linking` or `jit` policy needs a running VM, as `check_linking` and `check_jit` say.
template <class... Policies>
report check() {
    using layout_type = compose::policy_on<layout::axis, Policies...>;
    return detail::check_each<layout_type>(compose::unbundled<Policies...>{});
}

}  // namespace vmkit::testing
