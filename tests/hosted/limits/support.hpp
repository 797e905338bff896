#pragma once

#include <chrono>
#include <fstream>
#include <iterator>
#include <optional>
#include <string>

#include <vmkit/embed.hpp>

#include "hosted_vm.hpp"

namespace limit_tests {

namespace embed = vmkit::embed;
using namespace std::chrono_literals;

inline embed::limits within(std::chrono::microseconds time) {
    return {.deadline = std::chrono::steady_clock::now() + time};
}

/// Empty if the body was not cancelled.
inline std::optional<embed::stop_reason> stop_of(embed::jvm& vm, const embed::limits& chosen,
                                                 vmkit::function_ref<void()> body) {
    try {
        embed::with_limits(vm, chosen, body);
        return std::nullopt;
    } catch (const embed::call_stopped& stopped) {
        return stopped.reason;
    }
}

inline bool take_interrupt(embed::jvm& vm) { return vm.find_class("java.lang.Thread").call<bool>("interrupted"); }

inline std::string contents_of(const std::string& path) {
    std::ifstream in{path};
    return {std::istreambuf_iterator<char>{in}, {}};
}

}  // namespace limit_tests
