// A VM whose classes come from a source of the user's own: `own_source Ada` runs hello.Ada, which is in no file.

#include <cstdio>
#include <string>

#include <vmkit/vm.hpp>

#include "sources/greeters.hpp"

using greeting_vm = vmkit::vm<vmkit::loading::parent_first<example::greeters>>;

int main(int argc, char** argv) {
    try {
        greeting_vm vm;
        return vm.run_main(std::string{"hello."} + (argc > 1 ? argv[1] : "World"));
    } catch (const vmkit::startup_error& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
