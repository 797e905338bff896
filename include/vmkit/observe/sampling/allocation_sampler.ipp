#pragma once

#include <cmath>
#include <cstdint>
#include <mutex>
#include <random>

#include <vmkit/heap/buffers.hpp>
#include <vmkit/observe/sampling/allocation_sampler.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/threads/thread.hpp>
#include <vmkit/support/float_mode.hpp>

namespace vmkit::observe {

/// Hears the allocations that take the slow path, and sees to it that each sample is one of them.
class allocation_sampler {
public:
    explicit allocation_sampler(std::uint64_t mean_bytes) : mean_{static_cast<double>(mean_bytes)} {}

    static void hear(allocation_sampler& sampler, const events::allocation& made) {
        thread& self = *thread::current();
        const std::uint64_t allocated = heap::buffers::allocated_by(self);
        const bool is_sample =
            allocated >= self.sampling.sampled_byte && sampler.pass_point(self, allocated, made.size);
        heap::buffers::limit_fast_path(self, self.sampling.sampled_byte - allocated - 1);
        if (is_sample) sampler.announce(self, made);
    }

private:
    /// Moves the thread's next point beyond its newest object, and returns whether one lay within that.
    bool pass_point(thread& self, std::uint64_t allocated, std::size_t size) {
        const float_mode::java_scope arithmetic;  // JNI code may allocate with traps enabled.
        const std::lock_guard lock{mutex_};
        std::uint64_t& point = self.sampling.sampled_byte;
        // A new thread has no point yet, and one may fall in the padding of a large object. The points are a
        // Poisson process, so the next can be drawn from anywhere.
        const std::uint64_t before = allocated - size;
        if (point <= before) point = before + draw_distance();
        if (point > allocated) return false;
        point = allocated + draw_distance();
        return true;
    }

    /// 1 for the very next byte.
    std::uint64_t draw_distance() {
        return 1 + static_cast<std::uint64_t>(std::exponential_distribution{1 / mean_}(generator_));
    }

    void announce(const thread& self, const events::allocation& made) const {
        const float_mode::java_scope arithmetic;
        const auto size = static_cast<double>(made.size);
        const double chance = -std::expm1(-size / mean_);
        const auto weight = static_cast<std::uint64_t>(std::llround(size / chance));
        const events::captured_stack stack{self};
        self.vm.listeners->tell(events::allocation_sample{made.type, made.size, weight, stack.view()});
    }

    const double mean_;
    /// Threads share the generator, since they draw seldom.
    std::mutex mutex_;
    std::mt19937_64 generator_;
};

VMKIT_DECL void sample_allocations(runtime& vm, std::uint64_t mean_bytes) {
    // Like the runtime, it is never destroyed.
    vm.listeners->add<events::allocation, &allocation_sampler::hear>(*new allocation_sampler{mean_bytes});
}

}  // namespace vmkit::observe
