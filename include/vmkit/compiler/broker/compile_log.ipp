#pragma once

#include <vmkit/code/body.hpp>
#include <vmkit/compiler/broker/compile_log.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/support/plain_text.hpp>

namespace vmkit::compiler {

namespace logging {

using outcome = events::compilation::outcome;

inline events::code_name name_of(const code_identity& subject, const std::vector<tier>& tiers) {
    std::string_view backend_name = plain_text::cut(tiers[subject.tier].name, '<').before;
    if (constexpr std::string_view stock = "jit::"; backend_name.starts_with(stock)) {
        backend_name.remove_prefix(stock.size());
    }
    events::code_name name{events::name_of(*subject.compiled), subject.tier + 1, backend_name};
    if (subject.osr_loop != nullptr) name.loop = subject.compiled->body->origin_of(subject.osr_loop).bci;
    return name;
}

inline events::compilation ending(const code_identity& subject, const std::vector<tier>& tiers, outcome result,
                                  std::string_view reason, compile_log::time_point started) {
    return {.code = name_of(subject, tiers),
            .result = result,
            .reason = reason,
            .counts = subject.counts,
            .is_recompilation = subject.generation > 1,
            .time = events::interval::since(started)};
}

}  // namespace logging

VMKIT_DECL void compile_log::note_queued(const code_identity& wanted) const {
    events::announce(vm_, [&] { return events::compilation_request{logging::name_of(wanted, tiers_)}; });
}

VMKIT_DECL void compile_log::note_installed(const compiled_method& installed, time_point started) {
    if (cache_.writes_perf_map()) {
        cache_.add_to_perf_map(installed.code, logging::name_of(installed, tiers_).text(installed.counts));
    }
    events::announce(vm_, [&] {
        events::compilation event = logging::ending(installed, tiers_, logging::outcome::installed, {}, started);
        event.code_size = installed.code.size();
        return event;
    });
}

VMKIT_DECL void compile_log::note_retried(const code_identity& wanted, std::string_view reason,
                                          time_point started) const {
    events::announce(vm_, [&] { return logging::ending(wanted, tiers_, logging::outcome::retried, reason, started); });
}

VMKIT_DECL void compile_log::note_declined(const code_identity& wanted, std::string_view reason,
                                           time_point started) const {
    events::announce(vm_, [&] { return logging::ending(wanted, tiers_, logging::outcome::declined, reason, started); });
}

VMKIT_DECL void compile_log::note_discarded(const code_identity& made, std::string_view reason,
                                            time_point started) const {
    events::announce(vm_, [&] { return logging::ending(made, tiers_, logging::outcome::discarded, reason, started); });
}

VMKIT_DECL void compile_log::note_entered(const code_identity& entered, code::code_pointer loop) const {
    events::announce(vm_, [&] {
        code_identity at_loop = entered;
        at_loop.osr_loop = loop;
        return events::stack_replacement{logging::name_of(at_loop, tiers_)};
    });
}

VMKIT_DECL void compile_log::note_invalidated(const code_identity& invalidated, std::string_view reason) const {
    events::announce(vm_, [&] {
        return events::code_retirement{logging::name_of(invalidated, tiers_), reason, invalidated.counts};
    });
}

VMKIT_DECL void compile_log::warn_that_cache_is_full() {
    if (has_warned_.exchange(true)) return;
    print_to(stderr, vm_.settings.hooks,
             "vmkit warning: the code cache is full, so nothing is compiled until code is freed: "
             "raise -XX:ReservedCodeCacheSize\n");
}

}  // namespace vmkit::compiler
