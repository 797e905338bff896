#pragma once

#include <vmkit/loading/delegating.hpp>

namespace vmkit::loading {

/// Asks each source in turn, and then the parent loader. With no sources it has the class path.
/// The JDK's packages come from the JDK all the same, so a jar may bundle copies of them.
template <source... Sources>
struct child_first : delegating<order::child_first, Sources...> {
    using delegating<order::child_first, Sources...>::delegating;
};

template <source... Sources>
child_first(Sources...) -> child_first<Sources...>;

}  // namespace vmkit::loading
