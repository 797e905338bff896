// A C++ program with a Java VM of its own choosing inside. `./dev run` runs it.

#include <cstdio>
#include <string>
#include <vector>

#include <vmkit/vm.hpp>

// Any order will do, and an axis that is left out takes its default.
using my_vm = vmkit::vm<vmkit::gc::generational<vmkit::gc::immix>, vmkit::layout::compact>;

int main(int argc, char** argv) {
    std::puts(my_vm::describe().c_str());
    std::fflush(stdout);  // Java writes to the same stream, past C's buffer.
    try {
        my_vm vm{{.class_path = {VMKIT_EXAMPLES_JAR}}};
        return vm.run_main("Mandelbrot", std::vector<std::string>(argv + 1, argv + argc));
    } catch (const vmkit::startup_error& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
