// expect: this collector needs more of the object header than this layout has
// expect: incompatible_pair<vmkit::layout::compact, needs_a_word>

#include <vmkit/vm.hpp>

struct needs_a_word : vmkit::gc::semispace {
    static constexpr vmkit::heap::header_needs needs{.spare_word = true};
};

using right = vmkit::vm<needs_a_word, vmkit::layout::wide>;
using wrong = right::with<vmkit::layout::compact>;
