// Prints the nanoseconds that a suspension and a resumption take, for each round. `run` says how to use it.

#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <string>

#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/continuations/continuation.hpp>
#include <vmkit/runtime/continuations/suspension.hpp>
#include <vmkit/runtime/native_binding.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

#include "hosted_vm.hpp"

using namespace vmkit;

struct pause_native final : native_binding {
    value call(thread& self, value* /*arguments*/) override {
        suspend(self);
        return {};
    }
};

java_class& application_class(thread& self, std::string_view name) {
    const value finder =
        call_static(self, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
    java_class& found = load_class(self, jdk::loader_of(self, finder.reference()), name);
    initialize_class(self, found);
    return found;
}

double time_one(thread& self, method& shape, int depth, int count) {
    method& resumptions = *shape.holder->declared_method("resumptions", "()J");
    const auto before = call(self, resumptions, {}).as<std::int64_t>();
    continuation work{self.vm};
    work.start(self, shape, {depth});
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < count; ++i) work.resume(self);
    const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
    if (call(self, resumptions, {}).as<std::int64_t>() - before != count)
        throw std::logic_error{"a resumption was lost"};
    return taken.count() / count;
}

int main(int count, char** words) try {
    if (count != 6)
        throw std::invalid_argument{"usage: continuation_switches CLASSES stay|recall DEPTH ROUNDS SWITCHES"};
    const auto vm = boot_default_vm({.class_path = {words[1]}});
    thread& self = *thread::current();
    const running_scope running{self};
    static pause_native native;
    native.bind_to(*application_class(self, "Pause").declared_method("pause", "()V"));
    method* const shape = application_class(self, "Work").declared_method(words[2], "(I)V");
    if (shape == nullptr) throw std::invalid_argument{"the shape is stay or recall"};

    const int depth = std::stoi(words[3]);
    for (int i = 0; i < 20'000; ++i) time_one(self, *shape, depth, 2);
    for (int round = std::stoi(words[4]); round > 0; --round) {
        std::printf("%f\n", time_one(self, *shape, depth, std::stoi(words[5])));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
