#pragma once

#include <concepts>
#include <string_view>

#include <vmkit/compiler/fast_paths/checked_paths.hpp>
#include <vmkit/compose/axes.hpp>
#include <vmkit/heap/managed_heap.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/fatal.hpp>

namespace vmkit::compose {

template <class Type, class... Others>
concept one_of = (std::same_as<Type, Others> || ...);

/// Whether the fast paths of a layout, collector or barrier are inlined with no checks, even in an unoptimised build.
/// A class that derives from one of these does not inherit the trust.
template <class Policy>
constexpr bool has_trusted_fast_paths =
    one_of<Policy, layout::tiny, layout::compact, layout::compressed, layout::wide, gc::none, gc::semispace,
           gc::mark_compact, gc::immix, gc::card_table, gc::remembered_set>;

template <class Base>
constexpr bool has_trusted_fast_paths<layout::with_word<Base>> = has_trusted_fast_paths<Base>;

template <class Old, class Barrier>
constexpr bool has_trusted_fast_paths<gc::generational<Old, Barrier>> = has_trusted_fast_paths<Barrier>;

template <class Heap>
void require_current(const compiler::checked_paths<Heap>& paths) {
    const std::string_view name = paths.outdated();
    if (name.empty()) return;
    fatal(
        formatted("the fast path of each {} reads C++ state that has changed, and compiled code has the old value: "
                  "read it with `m.load64` or `m.heap_word`",
                  name));
}

/// What a VM's compilers inline. Throws startup_error.
template <class Layout, class Gc>
compiler::heap_paths paths_for_compilers(heap::managed_heap<Layout, Gc>& objects, runtime& vm) {
    if constexpr (has_trusted_fast_paths<Layout> && has_trusted_fast_paths<Gc>) {
        return compiler::record_heap_paths(objects);
    } else {
        auto& paths = *new compiler::checked_paths{objects};  // Like the runtime, it is never destroyed.
        for (const std::string_view name : paths.called()) {
            print_to(stderr, vm.settings.hooks,
                     formatted("vmkit: compiled code makes a call for each {}, which is slow: the fast path has C++ "
                               "side effects, or this build is unoptimised or instrumented\n",
                               name));
        }
        objects.check_around_collections([&paths] { require_current(paths); });
        constexpr auto check_at_end = [](const auto& checked, const events::vm_end&) { require_current(checked); };
        vm.listeners->add<events::vm_end, check_at_end>(paths);
        return paths.programs();
    }
}

}  // namespace vmkit::compose
