#pragma once

#include <string>

#include <vmkit/observe/concept.hpp>
#include <vmkit/observe/sampling/profile.hpp>

namespace vmkit::observe {

/// Writes the bytes allocated by stack and class, as collapsed stacks, when the VM ends.
class allocation_profile {
public:
    static std::string name() { return "observe::allocation_profile"; }

    /// The profile so far. Any thread may ask.
    std::string collapsed() const { return profile_.text(); }

    void on_vm_start(const vm_start& event) { profile_.open(event.settings, "allocation"); }
    void on_vm_end(const vm_end&) { profile_.close(); }
    void on_allocation_sample(const allocation_sample& event) { profile_.add(event.stack, event.type, event.weight); }

private:
    profile profile_;
};
static_assert(observer<allocation_profile>);

}  // namespace vmkit::observe
