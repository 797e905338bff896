#pragma once

#include <vmkit/loading/delegating.hpp>

namespace vmkit::loading {

/// Asks the parent loader, and then each source in turn. With no sources it has the class path.
///
///     parent_first<jar<"app.jar">, class_path>        // A type, for a VM.
///     parent_first{jar{path}, memory{...}}            // A value, for a loader that is made at run time.
template <source... Sources>
struct parent_first : delegating<order::parent_first, Sources...> {
    using delegating<order::parent_first, Sources...>::delegating;
};

template <source... Sources>
parent_first(Sources...) -> parent_first<Sources...>;

}  // namespace vmkit::loading
