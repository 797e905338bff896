#pragma once

#include <chrono>
#include <cstdint>
#include <system_error>
#include <thread>

#include <vmkit/observe/properties.hpp>
#include <vmkit/observe/sampling/allocation_sampler.hpp>
#include <vmkit/observe/sampling/samplers.hpp>
#include <vmkit/observe/sampling/stack_sampler.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::observe {

VMKIT_DECL void start_allocation_sampler(runtime& vm) {
    constexpr std::uint64_t tebibyte = std::uint64_t{1} << 40;
    sample_allocations(vm, number_property_of(vm.settings, sampling_bytes_property, 1, tebibyte).value_or(mebibyte));
}

VMKIT_DECL void start_stack_sampler(runtime& vm) {
    constexpr std::uint64_t usual = 10;
    constexpr std::uint64_t an_hour = 3'600'000;
    const std::chrono::milliseconds interval{
        number_property_of(vm.settings, sampling_milliseconds_property, 1, an_hour).value_or(usual)};
    try {
        std::thread{[&vm, interval] { sample_stacks(vm, interval); }}.detach();
    } catch (const std::system_error& refusal) {
        throw startup_error{formatted("Could not start the thread that samples stacks: {}", refusal.what())};
    }
}

}  // namespace vmkit::observe
