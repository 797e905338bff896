// A C++ program with a Java VM of its own choosing inside. `./dev run` runs it.

#include <cstdio>
#include <exception>
#include <string>

#include <vmkit/vm.hpp>

// Any order will do, and an axis that is left out takes its default.
using my_vm = vmkit::vm<vmkit::gc::generational<vmkit::gc::immix>, vmkit::layout::compact>;

void draw(vmkit::embed::jvm& vm) {
    // C++ calls Java: the signature finds the method.
    const vmkit::embed::class_ref mandelbrot = vm.find_class("Mandelbrot");
    const auto row = mandelbrot.static_method<std::string(int)>("row");
    const int rows = mandelbrot.static_field<int>("ROWS").get();

    // Java calls C++: a parallel stream runs these lambdas on its own threads.
    vm.find_class("java.util.stream.IntStream")
        .call("range", 0, rows)
        .call("parallel")
        .call("mapToObj", [row](int y) { return row(y); })
        .call("forEachOrdered", [](const std::string& line) { std::puts(line.c_str()); });

    const auto property = vm.find_class("java.lang.System").static_method<std::string(std::string)>("getProperty");
    std::printf("Drawn by Java %s on %s.\n", property("java.specification.version").c_str(),
                property("java.vm.vendor").c_str());
}

int main() {
    std::puts(my_vm::describe().c_str());
    try {
        my_vm vm{{.class_path = {VMKIT_EXAMPLES_JAR}}};
        draw(vm);
        return 0;
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
