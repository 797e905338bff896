#pragma once

#include <algorithm>

#include <vmkit/jdk/process/library_methods.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/cancellation/clean_up.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>

/// The library's cancellation points, in work that can take any time. Each is a place where an exception loses nothing
/// but the result. That must also hold for each caller up to the application, so what the library computes for its own
/// ends is never cut short.
namespace vmkit::jdk::long_computations {

/// Their entries are cancellation points.
inline constexpr library_methods at_entry[] = {
    {"java/util/regex/Pattern$", "match"},
    // The application's own stage of a pipeline could throw here too.
    {"java/util/stream/", "accept"},
    {"java/util/ArrayList", "indexOfRange"},
    // Here the array has all its elements. One of floating-point numbers would lack its negative zeros.
    {"java/util/DualPivotQuicksort", "mixedInsertionSort", "([I"},
    {"java/util/DualPivotQuicksort", "mixedInsertionSort", "([J"},
};

/// Their entries and back edges are.
inline constexpr library_methods throughout[] = {
    {"java/math/"},
    {"java/io/InputStream", "transferTo"},
};

/// Those who may be calling them. A sort of objects or a priority queue is not here: it would lose an element.
inline constexpr library_methods sound_callers[] = {
    {"java/util/regex/"},
    {"java/util/stream/"},
    {"java/math/"},
    {"java/lang/String"},
    {"java/util/Scanner"},
    {"java/util/Arrays", "sort"},
    {"java/util/DualPivotQuicksort", "sort"},
    {"java/", "forEach"},
    {"java/", "forEachRemaining"},
    {"java/", "tryAdvance"},
    {"java/util/", "indexOf"},
    {"java/util/", "contains"},
    {"java/util/", "containsAll"},
    {"java/util/", "removeAll"},
    {"java/util/", "retainAll"},
    {"java/util/ArrayList", "batchRemove"},
    {"java/util/concurrent/ForkJoinTask"},
    {"java/util/concurrent/CountedCompleter"},
    {"java/util/concurrent/ForkJoinPool", "helpComplete"},
    {"jdk/internal/util/random/", "forEachRemaining"},
    {"jdk/internal/util/random/", "tryAdvance"},
    {"java/util/function/"},
    {"java/lang/invoke/"},
    {"java/lang/reflect/Method", "invoke"},
    {"jdk/internal/reflect/"},
};

inline bool is_among(const auto& patterns, const method& asked) {
    return std::ranges::any_of(patterns, [&](const library_methods& each) { return each.matches(asked); });
}

/// For a thread whose cancellation is due, at a poll in `running`.
inline void cancel_if_sound(thread& self, const method& running, bool is_entering) {
    const bool is_point = is_among(throughout, running) || (is_entering && is_among(at_entry, running));
    if (!is_point || cancelling::is_cleaning_up(self, self.top_frame)) return;
    stack_walk caller{self};
    while (++caller && !is_application_code(caller.running())) {
        if (!is_among(sound_callers, caller.running())) return;
    }
    throw_cancellation(self);
}

}  // namespace vmkit::jdk::long_computations
