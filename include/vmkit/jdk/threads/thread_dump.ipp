#pragma once

#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/management/locks.hpp>
#include <vmkit/jdk/threads/thread_dump.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/jdk/threads/thread_list.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::jdk {
namespace threading {

inline std::string to_text(thread& self, object* shown) {
    const value string = call_virtual(self, "java/lang/Object", "toString", "()Ljava/lang/String;", {shown});
    return modified_utf8::to_utf8(text_of(self, string.reference()));
}

inline std::string heading_of(thread& self, const rooted& java_thread) {
    const std::string name = to_text(self, get_field(self, java_thread, "name").reference());
    const value state = call_static(self, "jdk/internal/misc/VM", "toThreadState", "(I)Ljava/lang/Thread$State;",
                                    {status_field(self, java_thread).load()});
    const std::string state_name = to_text(self, state.reference());
    return formatted("\"{}\" #{}{}\n   java.lang.Thread.State: {}\n", name,
                     get_field(self, java_thread, "tid").as<std::int64_t>(),
                     is_daemon(self, java_thread) ? " daemon" : "", state_name);
}

inline std::string deadlock_report(thread& self) {
    const auto name_of = [&self](const object* java_thread) {
        return modified_utf8::to_utf8(text_of(self, get_field(self, java_thread, "name").reference()));
    };
    std::string waits;
    stop_the_world(self, [&] {
        management::monitor_owners owners{self.vm};
        for (thread* const stuck : management::threads_in_cycles(self, false)) {
            const management::awaited_lock awaited = management::lock_awaited_by(self, *stuck, owners);
            waits += formatted("\"{}\" waits for {}a {}, which \"{}\" holds\n", name_of(stuck->java_thread),
                               awaited.is_monitor ? "the monitor of " : "", class_of(awaited.target).external_name(),
                               name_of(awaited.owner));
        }
    });
    return waits.empty() ? waits : formatted("Found a Java-level deadlock:\n{}\n", waits);
}

}  // namespace threading

VMKIT_DECL std::string thread_dump(thread& self) {
    const rooted threads{self, all_threads(self)};
    const rooted traces{self, stack_traces_of(self, threads)};
    std::string dump = "Full thread dump vmkit:\n\n";
    for (std::int32_t index = 0; index < length_of(self, threads); ++index) {
        const rooted java_thread{self, load_element(self, threads, index)};
        const rooted trace{self, load_element(self, traces, index)};
        if (trace == nullptr) continue;
        dump += threading::heading_of(self, java_thread);
        for (std::int32_t depth = 0; depth < length_of(self, trace); ++depth) {
            dump += formatted("\tat {}\n", threading::to_text(self, load_element(self, trace, depth)));
        }
        dump += '\n';
    }
    return dump + threading::deadlock_report(self);
}

}  // namespace vmkit::jdk
