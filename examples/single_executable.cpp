// A program that carries its Java inside: copy this one file to any machine that has a JDK 17.
// CMakeLists.txt says `vmkit_embed_jar(example_single_executable examples examples.jar)`.

#include <cstdio>
#include <string>
#include <vector>

#include <vmkit/vm.hpp>

namespace loading = vmkit::loading;

using self_contained_vm = vmkit::vm<loading::parent_first<loading::embedded_jar<"examples">>>;

int main(int argc, char** argv) {
    try {
        self_contained_vm vm;
        return vm.run_main("Mandelbrot", std::vector<std::string>(argv + 1, argv + argc));
    } catch (const vmkit::startup_error& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
