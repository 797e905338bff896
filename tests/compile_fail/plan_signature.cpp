// expect: a loading policy's `plan` is a public `loading::loader_plan plan() const`

#include <vmkit/loading/standard.hpp>

struct not_const : vmkit::loading::standard {
    vmkit::loading::loader_plan plan() { return {}; }
};

const bool wrong = vmkit::loading::plans_loader<not_const>();
