#pragma once

#include <vmkit/compiler/fast_paths/word_program.hpp>
#include <vmkit/runtime/locks/managed_locks.hpp>

namespace vmkit::compiler {

/// The fast paths of `monitorenter` or of `monitorexit`. Each takes the members of `lock_operands`, in their order,
/// and may give up: the first in favour of the second, and that in favour of the runtime.
struct lock_path {
    word_program outermost;
    word_program nested;

    bool operator==(const lock_path&) const = default;
};

/// All that a compiler knows of the locking policy.
struct lock_paths {
    lock_path enter;
    lock_path exit;

    bool operator==(const lock_paths&) const = default;
};

template <class Machine>
[[gnu::always_inline]] inline lock_operands<typename Machine::word> lock_parameters(Machine& m) {
    return {m.parameter(0), m.parameter(1), m.parameter(2), m.parameter(3)};
}

/// A path that answers false with no `check` always gives up.
word_program record_lock_path(auto path) {
    word_recorder m;
    if (!path(m, lock_parameters(m))) m.check(m.constant(0) != 0);
    return m.finish();
}

/// For locks whose fast paths are known to keep the rules of `word_machine`.
template <class Locks>
lock_paths record_lock_paths(managed_locks<Locks>& locks) {
    return {.enter = {record_lock_path([&](auto& m, const auto& at) { return locks.try_enter(m, at); }),
                      record_lock_path([&](auto& m, const auto& at) { return locks.try_reenter(m, at); })},
            .exit = {record_lock_path([&](auto& m, const auto& at) { return locks.try_exit(m, at); }),
                     record_lock_path([&](auto& m, const auto& at) { return locks.try_exit_reentry(m, at); })}};
}

}  // namespace vmkit::compiler
