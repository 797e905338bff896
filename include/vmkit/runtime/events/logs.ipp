#pragma once

#include <array>
#include <cstdio>

#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/events/log_files.hpp>
#include <vmkit/runtime/events/logs.hpp>
#include <vmkit/runtime/objects/world.hpp>
#include <vmkit/support/concat.hpp>
#include <vmkit/support/decimals.hpp>

namespace vmkit::events {
namespace logs {

inline void print_line(const runtime& vm, std::string_view tags, const std::string& text) {
    const std::chrono::duration<double> uptime = clock::now() - vm.started;
    write_line(tags.starts_with("gc") ? vm.settings.gc_log : vm.settings.class_log, vm.settings.hooks,
               concat('[', with_decimals(uptime.count(), 3), "s][info][", tags, "] ", text, '\n'));
}

// -Xlog:class+load

inline void print_load(const runtime& vm, const class_load& event) {
    const std::string source = event.source.empty() ? "__JVM_DefineClass__" : event.source;
    print_line(vm, "class,load", concat(event.type.text(), " source: ", source));
}

inline void print_unload(const runtime& vm, const class_unload& event) {
    print_line(vm, "class,unload", concat("unloading class ", event.type.text()));
}

// -Xlog:class+init

inline void print_phase(const runtime& vm, const class_name& type, const auto&... phase) {
    print_line(vm, "class,init", concat(type.text(), ' ', phase...));
}

inline void print_request(const runtime& vm, const class_request& event) {
    print_phase(vm, event.type, "requested from ", event.loader);
}

inline void print_verification(const runtime& vm, const class_verification& event) {
    print_phase(vm, event.type, event.succeeded ? "verified" : "failed verification");
}

inline void print_preparation(const runtime& vm, const class_preparation& event) {
    print_phase(vm, event.type, "prepared");
}

inline void print_resolution(const runtime& vm, const class_resolution& event) {
    print_phase(vm, event.type, event.succeeded ? "resolved " : "failed to resolve ", event.kind, ' ', event.symbol);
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
               concat("GC(", event.number, ") Pause ", event.is_whole ? "Full" : "Young", " (", event.cause, ") ",
                      event.used_before / mebibyte, "M->", event.used_after / mebibyte, "M(",
                      event.committed / mebibyte, "M) ", with_decimals(pause.count(), 3), "ms"));
}

inline void print_ages(const runtime& vm, const collection& event) {
    if (!event.ages) return;
    const survivor_ages& ages = *event.ages;
    const auto print = [&](const auto&... text) {
        print_line(vm, "gc,age", concat("GC(", event.number, ") ", text...));
    };
    print("Desired survivor size ", ages.desired_size, " bytes, new threshold ", ages.tenuring_threshold,
          " (max threshold ", vm.settings.max_tenuring_threshold, ")");
    std::size_t total = 0;
    for (std::size_t age = 1; age < ages.bytes.size(); ++age) {
        total += ages.bytes[age];
        if (ages.bytes[age] != 0) print("- age ", age, ": ", ages.bytes[age], " bytes, ", total, " total");
    }
}

// -XX:+PrintCompilation

inline void print_code(const runtime& vm, const code_name& code, bool counts, const auto&... details) {
    const std::chrono::duration<double, std::milli> uptime = clock::now() - vm.started;
    std::array<char, 32> columns{};
    std::snprintf(columns.data(), columns.size(), "%7.0f %c %d ", uptime.count(), code.loop ? '%' : ' ', code.tier);
    print_to(stdout, vm.settings.hooks, concat(columns.data(), code.text(counts), ' ', details..., '\n'));
}

inline void print_compilation(const runtime& vm, const compilation& event) {
    const auto print = [&](const auto&... details) { print_code(vm, event.code, event.counts, details...); };
    switch (event.result) {
    case compilation::outcome::installed:
        return print('(', event.code_size, " bytes of code, ", event.time.duration().count() / 1000, " us)",
                     event.is_recompilation ? " recompiled" : "");
    case compilation::outcome::retried: return print("retried with less: ", event.reason);
    case compilation::outcome::declined: return print("declined: ", event.reason);
    case compilation::outcome::discarded: return print("given up: ", event.reason);
    }
}

inline void print_retirement(const runtime& vm, const code_retirement& event) {
    print_code(vm, event.code, event.counts, "given up: ", event.reason);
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
