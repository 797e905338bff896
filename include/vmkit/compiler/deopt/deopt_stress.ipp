#pragma once

#include <chrono>

#include <vmkit/compiler/deopt/deopt_stress.hpp>
#include <vmkit/compiler/deopt/optimized_code.hpp>
#include <vmkit/runtime/frames/site_format.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>
#include <vmkit/support/fibonacci_hash.hpp>

namespace vmkit::compiler {

VMKIT_DECL void deopt_stress::start() {
    if (!is_ending_ && !ticker_.joinable()) ticker_ = std::thread{[this] { run(); }};
}

VMKIT_DECL void deopt_stress::stop() {
    if (is_ending_.exchange(true)) return;
    std::unique_lock lock{stressed_.mutex_};
    std::thread ending = std::move(ticker_);
    lock.unlock();
    if (ending.joinable()) ending.join();
}

VMKIT_DECL bool deopt_stress::one_in(unsigned odds) {
    std::uint64_t bits = (draws_.fetch_add(1, std::memory_order_relaxed) + 1) * golden_multiplier;
    bits = (bits ^ bits >> 31) * golden_multiplier;
    return (bits >> 32) % odds == 0;
}

VMKIT_DECL void deopt_stress::disturb_callers(thread& stopped) {
    constexpr int deepest = 32;
    frame* callee = stopped.top_frame;
    for (int depth = 0; depth < deepest && callee != nullptr && callee->caller != nullptr; ++depth) {
        frame& caller = *callee->caller;
        if (caller.is_optimized() && sites::site_of(caller).what == sites::action::call && one_in(4)) {
            callee->return_address = stressed_.return_to_invalid_code;
        }
        callee = &caller;
    }
}

VMKIT_DECL bool deopt_stress::disturb_at_site(thread& self) {
    // Some loops come to a site on every iteration, and would then hardly leave the interpreter.
    if (one_in(16)) disturb_callers(self);
    return one_in(sites::site_of(*self.top_frame).what == sites::action::poll ? 2 : 8);
}

VMKIT_DECL void deopt_stress::disturb_world() {
    std::vector<optimized_code::entry*> chosen;
    stressed_.vm_.threads->for_each([&](thread& stopped) {
        disturb_callers(stopped);
        frame* const top = stopped.top_frame;
        if (chosen.empty() && top != nullptr && top->is_optimized() && one_in(32)) {
            chosen.push_back(&stressed_.entry_at(address_of(top->position().pc.get())));
        }
    });
    if (!chosen.empty()) stressed_.invalidate(chosen);
}

VMKIT_DECL void deopt_stress::run() {
    runtime& vm = stressed_.vm_;
    thread self{vm, page_size};
    self.become_current();
    vm.threads->add(self);
    while (!is_ending_) {
        {
            const running_scope running{self};
            stop_the_world(self, [this] { disturb_world(); });
        }
        std::this_thread::sleep_for(std::chrono::microseconds{500});
    }
    vm.threads->remove(self);
}

}  // namespace vmkit::compiler
