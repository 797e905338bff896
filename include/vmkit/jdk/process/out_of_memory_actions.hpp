#pragma once

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/plain_text.hpp>

/// What -XX:OnOutOfMemoryError, -XX:+CrashOnOutOfMemoryError and -XX:+ExitOnOutOfMemoryError do.
namespace vmkit::jdk::out_of_memory_actions {

/// A program can do without one more thread or native buffer.
inline bool apply_to(std::string_view resource) {
    return resource == "Java heap space" || resource == "Metaspace" || resource.starts_with("Requested array size");
}

inline void run_command(thread& self, std::string_view resource) {
    const options& settings = self.vm.settings;
    std::string command = plain_text::replace_all(settings.on_out_of_memory, "%p", formatted("{}", ::getpid()));
    print_to(stdout, settings.hooks,
             formatted("#\n# java.lang.OutOfMemoryError: {}\n# -XX:OnOutOfMemoryError=\"{}\"\n#   Executing /bin/sh -c "
                       "\"{}\"...\n",
                       resource, settings.on_out_of_memory, command));

    const safe_scope waiting{self};  // The command may ask this VM for its threads.
    std::string shell = "/bin/sh";
    std::string option = "-c";
    const std::array<char*, 4> arguments{shell.data(), option.data(), command.data(), nullptr};
    pid_t child = 0;
    if (::posix_spawn(&child, shell.c_str(), nullptr, nullptr, arguments.data(), environ) != 0) {
        return print_to(stderr, settings.hooks, "vmkit warning: could not start /bin/sh for -XX:OnOutOfMemoryError\n");
    }
    while (::waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
}

[[noreturn]] inline void end_process(thread& self, std::string_view resource) {
    constexpr int status = 3;
    const options& settings = self.vm.settings;
    events::announce(self.vm, [&] {
        self.vm.threads->halt_others(self);
        return events::vm_end{};
    });
    ::flockfile(stdout);  // For good, so that only one thread reports.
    print_to(stdout, settings.hooks,
             formatted("{} due to java.lang.OutOfMemoryError: {}\n",
                       settings.crash_on_out_of_memory ? "Aborting" : "Terminating", resource));
    if (!settings.crash_on_out_of_memory) std::_Exit(status);
    if (settings.hooks.abort != nullptr) settings.hooks.abort();
    std::abort();
}

}  // namespace vmkit::jdk::out_of_memory_actions
