#include <vmkit/vm.hpp>

int greet(const vmkit::options& settings) {
    vmkit::vm<> vm{settings};
    return vm.run_main("Hello", {"world"});
}
