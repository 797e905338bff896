// Calls between C++ and Java through the typed interface. on_hotspot.cpp makes the same through JNI.

#include <string>

#include <vmkit/vm.hpp>

#include "timing.hpp"

int main() {
    using crossing::time_rounds;
    using crossing::time_steps;
    using instance = vmkit::embed::ref<"Crossing">;

    const vmkit::vm<> vm{{.class_path = {VMKIT_CROSSING_CLASSES}}};
    const vmkit::embed::class_ref type = vm.find_class("Crossing");
    const instance receiver = type.construct();
    const std::string text = crossing::sample_text;

    const auto add = type.static_method<int(int, int)>("add");
    const auto next = type.method<int(int)>("next");
    const auto self = type.method<instance()>("self");
    const auto same = type.static_method<std::string(std::string)>("same");
    time_steps("C++ to Java: static", [&](int total) { return add(total, 1); });
    time_steps("C++ to Java: virtual", [&](int total) { return next(receiver, total); });
    time_steps("C++ to Java: object result", [&](int total) { return total + (self(receiver) != nullptr); });
    time_steps("C++ to Java: string both ways", [&](int total) { return total + (same(text) == text); });

    type.bind("nativeAdd", [](int a, int b) { return a + b; });
    type.bind("nativeNext", [](const instance&, int number) { return number + 1; });
    type.bind("nativeLength", [](std::string_view given) { return static_cast<int>(given.size()); });
    time_rounds("Java to C++: static", type.static_method<int(int)>("callStatic"));
    time_rounds("Java to C++: with receiver", type.static_method<int(int)>("callInstance"));
    time_rounds("Java to C++: string argument", type.static_method<int(int)>("callWithString"));
    return 0;
}
