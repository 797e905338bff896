#pragma once

#include <chrono>
#include <string>

#include <vmkit/observe/concept.hpp>
#include <vmkit/observe/sampling/profile.hpp>

namespace vmkit::observe {

/// Writes the microseconds of CPU time by stack, as collapsed stacks, when the VM ends.
class cpu_profile {
public:
    static std::string name() { return "observe::cpu_profile"; }

    /// The profile so far. Any thread may ask.
    std::string collapsed() const { return profile_.text(); }

    void on_vm_start(const vm_start& event) { profile_.open(event.settings, "cpu"); }
    void on_vm_end(const vm_end&) { profile_.close(); }

    void on_stack_sample(const stack_sample& event) {
        profile_.add(event.stack, std::nullopt, std::chrono::round<std::chrono::microseconds>(event.cpu_time).count());
    }

private:
    profile profile_;
};
static_assert(observer<cpu_profile>);

}  // namespace vmkit::observe
