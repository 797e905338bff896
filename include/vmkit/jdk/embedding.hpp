#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/options.hpp>

/// What a program that holds a VM does with it, in this order: `complete_options`, compose, `boot`, `run_main` as often
/// as it likes, `shut_down`.
namespace vmkit::jdk {

/// Parses `given.arguments` and the environment's options, and finds the JDK. Throws startup_error, also if this
/// process cannot boot a VM.
options complete_options(options given);

/// Runs a class's `main` on the calling thread, which may be any, with the system class loader. Names and arguments
/// are UTF-8. Then waits for the non-daemon threads that Java has started. Returns 0, or else prints one message and
/// returns 1: there is no such class or method, `main` threw, or the VM has been shut down. An exit ends it at once,
/// with that status. Returns nothing if the VM closes before it has ended.
std::optional<int> run_main(runtime& vm, std::string_view class_name, std::span<const std::string> arguments);

/// Sets who hears of an exit on a thread that the host has not called into. It may be empty.
void set_exit_callback(runtime& vm, std::function<void(int)> callback);

/// Runs the shutdown hooks, cancels the host's calls and stops every Java thread for good. Later calls do nothing. The
/// runtime's memory must stay, since the stopped threads refer to it.
void shut_down(runtime& vm);

}  // namespace vmkit::jdk
