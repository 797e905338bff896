#pragma once

#include <concepts>
#include <cstdint>

#include <vmkit/heap/basic_collector.hpp>
#include <vmkit/heap/hooks.hpp>
#include <vmkit/runtime/fwd.hpp>

namespace vmkit::observe {

template <class Collector>
using allocation_path_of = heap::hooks::detail::identity<&Collector::template try_allocate<direct_words, address>>;

/// Its fast path is the TLABs' own, which counts bytes and which the sampler can make fail at the next sample. The heap
/// of any other collector has to `withhold_tlabs`.
template <class Collector>
concept has_sampled_fast_path = std::same_as<allocation_path_of<Collector>, allocation_path_of<heap::basic_collector>>;

/// From now on announces an `allocation_sample` for about every `mean_bytes` that a thread allocates.
///
/// Samples are the points of a Poisson process over those bytes. So an object's chance depends on its size alone, and
/// no pattern of allocation can fall into step with the sampler.
void sample_allocations(runtime& vm, std::uint64_t mean_bytes);

}  // namespace vmkit::observe
