#pragma once

#include <concepts>
#include <functional>
#include <string_view>

#include <vmkit/compiler/fast_paths/checked_paths.hpp>
#include <vmkit/compose/axes.hpp>
#include <vmkit/heap/managed_heap.hpp>
#include <vmkit/locking/table.hpp>
#include <vmkit/locking/thin.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/fatal.hpp>

namespace vmkit::compose {

template <class Type, class... Others>
concept one_of = (std::same_as<Type, Others> || ...);

/// Whether the fast paths of a policy or barrier are inlined with no checks, even in an unoptimised build.
/// A class that derives from one of these does not inherit the trust.
template <class Policy>
constexpr bool has_trusted_fast_paths =
    one_of<Policy, layout::tiny, layout::compact, layout::compressed, layout::wide, gc::none, gc::semispace,
           gc::mark_compact, gc::immix, gc::card_table, gc::remembered_set, locking::thin, locking::table>;

template <class Base>
constexpr bool has_trusted_fast_paths<layout::with_word<Base>> = has_trusted_fast_paths<Base>;

template <class Old, class Barrier>
constexpr bool has_trusted_fast_paths<gc::generational<Old, Barrier>> = has_trusted_fast_paths<Barrier>;

inline void warn_of_called_path(const runtime& vm, std::string_view name) {
    print_to(stderr, vm.settings.hooks,
             formatted("vmkit: compiled code makes a call for each {}, which is slow: the fast path has C++ "
                       "side effects, or this build is unoptimised or instrumented\n",
                       name));
}

/// Stops the VM, at a collection or at its end, once `outdated` names a path.
void require_current(auto& objects, runtime& vm, std::function<std::string_view()> outdated) {
    // Like the runtime, it is never destroyed.
    auto& check = *new std::function<void()>{[outdated = std::move(outdated)] {
        const std::string_view name = outdated();
        if (name.empty()) return;
        fatal(
            formatted("the fast path of each {} reads C++ state that has changed, and compiled code has the old "
                      "value: read it with `m.load64` or `m.heap_word`",
                      name));
    }};
    objects.check_around_collections(check);
    constexpr auto check_at_end = [](const auto& run, const events::vm_end&) { run(); };
    vm.listeners->add<events::vm_end, check_at_end>(check);
}

/// What a VM's compilers inline. Throws startup_error.
template <class Layout, class Gc>
compiler::heap_paths paths_for_compilers(heap::managed_heap<Layout, Gc>& objects, runtime& vm) {
    if constexpr (has_trusted_fast_paths<Layout> && has_trusted_fast_paths<Gc>) {
        return compiler::record_heap_paths(objects);
    } else {
        const compiler::checked_paths paths{objects};
        for (const std::string_view name : paths.called()) warn_of_called_path(vm, name);
        require_current(objects, vm, [paths] { return paths.outdated(); });
        return paths.programs();
    }
}

}  // namespace vmkit::compose
