// Follows one class through delegation, loading, verification, preparation, resolution and initialisation.
// Any vmkit JVM tells the same with no rebuild:  java -Xlog:class+load,class+init Greeter | grep Greeter

#include <cstdio>
#include <string>

#include <vmkit/vm.hpp>

using namespace vmkit::observe;

struct class_trace {
    static constexpr const char* followed = "Greeter";

    void on_class_request(const class_request& event) { say(event.type, "requested from " + event.loader); }

    void on_class_load(const class_load& event) {
        say(event.type, "loaded by " + event.loader + " from " + event.source);
    }

    void on_class_verification(const class_verification& event) {
        say(event.type, event.succeeded ? "verified" : "failed verification");
    }

    void on_class_preparation(const class_preparation& event) { say(event.type, "prepared"); }

    void on_class_resolution(const class_resolution& event) {
        say(event.type, vmkit::formatted("{}{} {}", event.succeeded ? "resolved " : "failed to resolve ", event.kind,
                                         event.symbol));
    }

    void on_class_initialization_start(const class_initialization_start& event) { say(event.type, "initializing"); }

    void on_class_initialization(const class_initialization& event) {
        say(event.type, event.succeeded ? "initialized" : "failed initialization");
    }

    static void say(const class_name& type, const std::string& what) {
        if (type.text() != followed) return;
        std::printf("%s %s\n", followed, what.c_str());
        std::fflush(stdout);  // Java writes to the same stream, past C's buffer.
    }
};

int main() {
    try {
        vmkit::vm<class_trace, vmkit::jit::none> vm{{.class_path = {VMKIT_EXAMPLES_JAR}}};
        return vm.run_main(class_trace::followed);
    } catch (const vmkit::startup_error& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
