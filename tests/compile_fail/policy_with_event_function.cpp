// expect: only an observer hears events

#include <vmkit/vm.hpp>

struct adaptive : vmkit::tiering::mixed<> {
    void on_deoptimization(const vmkit::observe::deoptimization&) {}
};

using wrong = vmkit::vm<adaptive>;
