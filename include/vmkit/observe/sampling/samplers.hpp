#pragma once

#include <string_view>

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::observe {

/// The mean number of bytes that a thread allocates between two samples.
constexpr std::string_view sampling_bytes_property = "vmkit.sampling.bytes";
/// The mean time between two samples of a busy thread's stack.
constexpr std::string_view sampling_milliseconds_property = "vmkit.sampling.milliseconds";

// Each is called before the first thread attaches, and throws startup_error.

void start_allocation_sampler(runtime& vm);

/// Starts a thread, which uses the runtime until nobody hears `stack_sample` any more.
void start_stack_sampler(runtime& vm);

}  // namespace vmkit::observe
