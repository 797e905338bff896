#pragma once

#include <array>
#include <cstdio>

#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/events/log_files.hpp>
#include <vmkit/runtime/events/logs.hpp>
#include <vmkit/runtime/objects/world.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::events {
namespace logs {

inline void print_line(const runtime& vm, std::string_view tags, const std::string& text) {
    const std::chrono::duration<double> uptime = clock::now() - vm.started;
    write_line(tags.starts_with("gc") ? vm.settings.gc_log : vm.settings.class_log, vm.settings.hooks,
               formatted("[{:.3f}s][info][{}] {}\n", uptime.count(), tags, text));
}

// -Xlog:class+load

inline void print_load(const runtime& vm, const class_load& event) {
    const std::string source = event.source.empty() ? "__JVM_DefineClass__" : event.source;
    print_line(vm, "class,load", formatted("{} source: {}", event.type.text(), source));
}

inline void print_unload(const runtime& vm, const class_unload& event) {
    print_line(vm, "class,unload", formatted("unloading class {}", event.type.text()));
}

// -Xlog:class+init

inline void print_phase(const runtime& vm, const class_name& type, std::string_view phase) {
    print_line(vm, "class,init", formatted("{} {}", type.text(), phase));
}

inline void print_request(const runtime& vm, const class_request& event) {
    print_phase(vm, event.type, formatted("requested from {}", event.loader));
}

inline void print_verification(const runtime& vm, const class_verification& event) {
    print_phase(vm, event.type, event.succeeded ? "verified" : "failed verification");
}

inline void print_preparation(const runtime& vm, const class_preparation& event) {
    print_phase(vm, event.type, "prepared");
}

inline void print_resolution(const runtime& vm, const class_resolution& event) {
    print_phase(vm, event.type,
                formatted("{} {} {}", event.succeeded ? "resolved" : "failed to resolve", event.kind, event.symbol));
}

inline void print_initialization_start(const runtime& vm, const class_initialization_start& event) {
    print_phase(vm, event.type, "initializing");
}

inline void print_initialization(const runtime& vm, const class_initialization& event) {
    print_phase(vm, event.type, event.succeeded ? "initialized" : "failed initialization");
}

// -Xlog:gc and -Xlog:gc+age

inline void print_collection(const runtime& vm, const collection& event) {
    const std::chrono::duration<double, std::milli> pause = event.time.duration();
    print_line(vm, "gc",
               formatted("GC({}) Pause {} ({}) {}M->{}M({}M) {:.3f}ms", event.number, event.is_whole ? "Full" : "Young",
                         event.cause, event.used_before / mebibyte, event.used_after / mebibyte,
                         event.committed / mebibyte, pause.count()));
}

inline void print_ages(const runtime& vm, const collection& event) {
    if (!event.ages) return;
    const survivor_ages& ages = *event.ages;
    const auto print = [&](std::string_view text) {
        print_line(vm, "gc,age", formatted("GC({}) {}", event.number, text));
    };
    print(formatted("Desired survivor size {} bytes, new threshold {} (max threshold {})", ages.desired_size,
                    ages.tenuring_threshold, vm.settings.max_tenuring_threshold));
    std::size_t total = 0;
    for (std::size_t age = 1; age < ages.bytes.size(); ++age) {
        total += ages.bytes[age];
        if (ages.bytes[age] != 0) print(formatted("- age {}: {} bytes, {} total", age, ages.bytes[age], total));
    }
}

// -XX:+PrintCompilation

inline void print_code(const runtime& vm, const code_name& code, bool counts, std::string_view details) {
    const std::chrono::duration<double, std::milli> uptime = clock::now() - vm.started;
    print_to(stdout, vm.settings.hooks,
             formatted("{:7.0f} {} {} {} {}\n", uptime.count(), code.loop ? '%' : ' ', code.tier, code.text(counts),
                       details));
}

inline void print_compilation(const runtime& vm, const compilation& event) {
    const auto print = [&](std::string_view details) { print_code(vm, event.code, event.counts, details); };
    switch (event.result) {
    case compilation::outcome::installed:
        return print(formatted("({} bytes of code, {} us){}", event.code_size, event.time.duration().count() / 1000,
                               event.is_recompilation ? " recompiled" : ""));
    case compilation::outcome::retried: return print(formatted("retried with less: {}", event.reason));
    case compilation::outcome::declined: return print(formatted("declined: {}", event.reason));
    case compilation::outcome::discarded: return print(formatted("discarded: {}", event.reason));
    }
}

inline void print_retirement(const runtime& vm, const code_retirement& event) {
    print_code(vm, event.code, event.counts, formatted("invalidated: {}", event.reason));
}

}  // namespace logs

VMKIT_DECL void add_logs(runtime& vm) {
    logs::require_writable(vm.settings.gc_log);
    logs::require_writable(vm.settings.class_log);
    listener_table& table = *vm.listeners;
    // Management switches these while the VM runs.
    table.add<class_load, logs::print_load>(vm, &vm.classes->is_verbose);
    table.add<class_unload, logs::print_unload>(vm, &vm.classes->is_verbose);
    if (vm.settings.log_gc_age) table.add<collection, logs::print_ages>(vm);
    table.add<collection, logs::print_collection>(vm, &world_of(vm).is_verbose);

    if (vm.settings.log_class_init) {
        table.add<class_request, logs::print_request>(vm);
        table.add<class_verification, logs::print_verification>(vm);
        table.add<class_preparation, logs::print_preparation>(vm);
        table.add<class_resolution, logs::print_resolution>(vm);
        table.add<class_initialization_start, logs::print_initialization_start>(vm);
        table.add<class_initialization, logs::print_initialization>(vm);
    }
    if (vm.settings.print_compilation) {
        table.add<compilation, logs::print_compilation>(vm);
        table.add<code_retirement, logs::print_retirement>(vm);
    }
}

}  // namespace vmkit::events
