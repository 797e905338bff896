#pragma once

#include <string_view>

#include <vmkit/runtime/continuations/continuation.hpp>

namespace vmkit::jdk {

/// Gives a fresh continuation a java.lang.Thread, which is the current one whenever it runs, on whatever OS thread.
/// It is a daemon that inherits from the caller's, and is alive until the continuation finishes or is destroyed.
/// Throws IllegalStateException if the continuation has been started, or has one.
void give_own_thread(thread& self, continuation& given, std::string_view name = "continuation");

}  // namespace vmkit::jdk
