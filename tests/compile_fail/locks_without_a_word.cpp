// expect: this locking policy needs the header's spare word
// expect: layout::with_word<Base>
#include <vmkit/vm.hpp>

struct word_hungry : vmkit::locking::thin {
    static constexpr bool needs_spare_word = true;
};

using wrong = vmkit::vm<word_hungry>;
