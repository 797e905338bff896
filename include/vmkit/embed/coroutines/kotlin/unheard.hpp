#pragma once

#include <cstdio>
#include <exception>

#include <vmkit/embed/java_error.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::embed::kotlin::detail {

/// Runs Kotlin code that has no caller to throw to, as when a coroutine is resumed or cancelled. A failure is printed,
/// like a thread's uncaught exception. In a VM that has closed there is nothing left to do.
inline void run_unheard(const runtime& vm, function_ref<void()> action) noexcept {
    const auto warn = [&](std::string_view text) {
        print_to(stderr, vm.settings.hooks, formatted("vmkit: warning: uncaught in a Kotlin coroutine: {}", text));
    };
    try {
        action();
    } catch (const closed_error&) {
        return;
    } catch (const java_error& failure) {
        warn(failure.trace());
    } catch (const std::exception& failure) {
        warn(formatted("{}\n", failure.what()));
    }
}

}  // namespace vmkit::embed::kotlin::detail
