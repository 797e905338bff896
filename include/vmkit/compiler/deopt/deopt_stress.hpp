#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::compiler {

class optimized_code;

/// -XX:+StressDeopt. Frames leave their code at random, both from sites and on return from calls, and now and then a
/// whole method is invalidated. The choices are seeded; a thread of its own stops the world, so that polls are taken.
class deopt_stress {
public:
    explicit deopt_stress(optimized_code& stressed) : stressed_{stressed} {}
    deopt_stress(const deopt_stress&) = delete;
    deopt_stress& operator=(const deopt_stress&) = delete;
    ~deopt_stress() { stop(); }

    /// Under the registry's lock. Only the first call counts.
    void start();
    void stop();

    /// The thread has performed a site. Some of its older frames will leave; returns whether this one is to.
    bool disturb_at_site(thread& self);

private:
    bool one_in(unsigned odds);
    void disturb_callers(thread& stopped);
    void disturb_world();
    void run();

    optimized_code& stressed_;
    std::atomic<std::uint64_t> draws_{0};
    std::atomic<bool> is_ending_{false};
    std::thread ticker_;
};

}  // namespace vmkit::compiler
