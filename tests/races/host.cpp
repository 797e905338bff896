// Runs a Java program on the interpreter, inside a process that ThreadSanitizer watches.
#include <cstdio>
#include <string>
#include <vector>

#include <vmkit/vm.hpp>

int main(int count, char** words) {
    if (count < 2) {
        std::fputs("usage: races_host [VM options] CLASS\n", stderr);
        return 2;
    }
    try {
        vmkit::vm<vmkit::jit::none> vm{{.arguments = std::vector<std::string>(words + 1, words + count - 1)}};
        return vm.run_main(words[count - 1]);
    } catch (const vmkit::startup_error& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
