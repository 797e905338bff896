#pragma once

#include <array>
#include <cstdio>

#include <vmkit/code/body.hpp>
#include <vmkit/compiler/compile_log.hpp>
#include <vmkit/runtime/console.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/concat.hpp>
#include <vmkit/support/modified_utf8.hpp>
#include <vmkit/support/plain_text.hpp>

namespace vmkit::compiler {

VMKIT_DECL std::string compile_log::describe(const code_identity& subject) const {
    const method& compiled = *subject.compiled;
    std::string text = modified_utf8::to_utf8(concat(compiled.holder->external_name(), "::", compiled.name()));
    if (subject.only_loop != nullptr) text += concat(" @ ", compiled.body->origin_of(subject.only_loop).bci);
    std::string_view backend_name = plain_text::cut(tiers_[subject.tier].name, '<').before;
    if (constexpr std::string_view stock = "jit::"; backend_name.starts_with(stock)) {
        backend_name.remove_prefix(stock.size());
    }
    return concat(text, " [", backend_name, subject.counts ? ", counting]" : "]");
}

VMKIT_DECL void compile_log::print(const code_identity& subject, std::string_view details) const {
    const std::chrono::duration<double, std::milli> uptime = std::chrono::steady_clock::now() - vm_.started;
    std::array<char, 32> columns{};
    std::snprintf(columns.data(), columns.size(), "%7.0f %c %d ", uptime.count(),
                  subject.only_loop != nullptr ? '%' : ' ', subject.tier + 1);
    print_to(stdout, vm_.settings.hooks, concat(columns.data(), describe(subject), ' ', details, '\n'));
}

VMKIT_DECL void compile_log::note_installed(const compiled_method& installed, std::chrono::nanoseconds time) {
    if (cache_.writes_perf_map()) cache_.add_to_perf_map(installed.code, describe(installed));
    if (!vm_.settings.print_compilation) return;
    print(installed, concat('(', installed.code.size(), " bytes of code, ", time.count() / 1000, " us)",
                            installed.generation > 1 ? " recompiled" : ""));
}

VMKIT_DECL void compile_log::note(const code_identity& subject, std::string_view event, std::string_view reason) const {
    if (vm_.settings.print_compilation) print(subject, concat(event, ": ", reason));
}

VMKIT_DECL void compile_log::warn_that_cache_is_full() {
    if (has_warned_.exchange(true)) return;
    print_to(stderr, vm_.settings.hooks,
             "vmkit warning: the code cache is full, so nothing is compiled until code is freed: "
             "raise -XX:ReservedCodeCacheSize\n");
}

}  // namespace vmkit::compiler
