#pragma once

#include <string_view>

#include <vmkit/compiler/fast_paths/lock_paths.hpp>
#include <vmkit/compiler/fast_paths/rules.hpp>
#include <vmkit/compiler/fast_paths/side_effects.hpp>
#include <vmkit/compose/fast_paths.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::compose {

/// Both of a policy's own fast paths, as `may_have_side_effects` wants them.
struct both_lock_paths {
    [[gnu::always_inline]] static void run(auto& locks, auto& m) {
        locks.try_enter(m, compiler::lock_parameters(m));
        locks.try_exit(m, compiler::lock_parameters(m));
    }
};

/// What a VM's compilers inline of its locking policy. Throws startup_error.
template <class Locking, class Locks>
compiler::lock_paths lock_paths_for_compilers(managed_locks<Locks>& locks, auto& objects, runtime& vm) {
    if constexpr (has_trusted_fast_paths<Locking>) {
        return compiler::record_lock_paths(locks);
    } else {
        if (compiler::may_have_side_effects<both_lock_paths, managed_locks<Locks>>()) {
            warn_of_called_path(vm, "lock");
            const auto give_up = compiler::record_lock_path([](auto&, const auto&) { return false; });
            return {{give_up, give_up}, {give_up, give_up}};
        }
        compiler::lock_paths paths = compiler::record_lock_paths(locks);
        for (const compiler::lock_path* const each : {&paths.enter, &paths.exit}) {
            const std::string_view rule = compiler::broken_rule(each->outermost, {.may_give_up = true});
            if (!rule.empty()) throw startup_error{formatted("the fast path of a lock must keep this rule: {}", rule)};
        }
        require_current(objects, vm,
                        [&locks, paths] { return compiler::record_lock_paths(locks) == paths ? "" : "lock"; });
        return paths;
    }
}

}  // namespace vmkit::compose
