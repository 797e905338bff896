// expect: no event function
// expect: not_a_policy<misspelt>

#include <vmkit/vm.hpp>

struct misspelt {
    void on_colection(const vmkit::observe::collection&) {}
};

using wrong = vmkit::vm<misspelt>;
