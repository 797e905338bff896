// Runs References on the default composition, in a program that is built with AddressSanitizer.
#include <vmkit/vm.hpp>

int main() {
    vmkit::vm<> vm{{.class_path = {"classes"}, .arguments = {"-Xbatch", "-XX:+VerifyHeap"}}};
    return vm.run_main("References");
}
