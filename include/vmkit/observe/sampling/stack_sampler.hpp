#pragma once

#include <chrono>

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::observe {

/// Announces a `stack_sample` of each thread that is using the CPU, about once in each `interval`, for as long as
/// anybody hears them. The calling thread is not attached.
///
/// It posts handshakes and waits for none, so a thread that is slow to poll holds up nothing. No signal is sent.
void sample_stacks(runtime& vm, std::chrono::nanoseconds interval);

}  // namespace vmkit::observe
