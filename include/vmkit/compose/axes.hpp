#pragma once

#include <type_traits>

#include <boost/hana/tuple.hpp>
#include <boost/hana/type.hpp>

#include <vmkit/dispatch/switch_loop.hpp>
#include <vmkit/dispatch/tail_call.hpp>
#include <vmkit/dispatch/threaded.hpp>
#include <vmkit/gc/generational.hpp>
#include <vmkit/gc/immix.hpp>
#include <vmkit/gc/mark_compact.hpp>
#include <vmkit/gc/none.hpp>
#include <vmkit/gc/remembered_set.hpp>
#include <vmkit/gc/semispace.hpp>
#include <vmkit/inlining/by_profile.hpp>
#include <vmkit/inlining/by_size.hpp>
#include <vmkit/inlining/off.hpp>
#include <vmkit/instructions/fused.hpp>
#include <vmkit/instructions/plain.hpp>
#include <vmkit/jit/baseline.hpp>
#include <vmkit/jit/none.hpp>
#include <vmkit/jit/optimizing.hpp>
#include <vmkit/jit/tiers.hpp>
#include <vmkit/layout/compact.hpp>
#include <vmkit/layout/compressed.hpp>
#include <vmkit/layout/wide.hpp>
#include <vmkit/linking/eager.hpp>
#include <vmkit/linking/lazy.hpp>
#include <vmkit/loading/child_first.hpp>
#include <vmkit/loading/parent_first.hpp>
#include <vmkit/loading/standard.hpp>
#include <vmkit/observe/audience.hpp>
#include <vmkit/tiering/immediate.hpp>
#include <vmkit/tiering/mixed.hpp>
#include <vmkit/tiering/off.hpp>

namespace vmkit::compose {

/// What `vmkit::vm<>` is made of: one policy for each axis, in the order of `basic_vm`'s parameters.
constexpr auto defaults =
    boost::hana::tuple_t<std::conditional_t<dispatch::tail_call::is_available, dispatch::tail_call, dispatch::threaded>,
                         instructions::fused<>, layout::compact, gc::generational<>, loading::standard, linking::lazy,
                         jit::tiers<jit::baseline, jit::optimizing<>>, inlining::by_profile<>, tiering::mixed<>,
                         observe::audience<>>;

/// Each concept asks for its own axis first. Observers are not among them, since a VM may have many.
template <class Policy>
concept any_policy = dispatch::policy<Policy> || instructions::policy<Policy> || layout::policy<Policy> ||
                     gc::policy<Policy> || loading::policy<Policy> || linking::policy<Policy> || jit::policy<Policy> ||
                     inlining::policy<Policy> || tiering::policy<Policy>;

}  // namespace vmkit::compose
