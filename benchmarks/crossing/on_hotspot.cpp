// The calls of on_vmkit.cpp on the installed HotSpot.

#include <stdexcept>

#include "../micro/start_jvm.hpp"
#include "jni_calls.hpp"

int main() {
    JNIEnv* const env =
        micro::start_jvm(VMKIT_JAVA_HOME "/lib/server/libjvm.so", {"-Djava.class.path=" VMKIT_CROSSING_CLASSES});
    jclass type = env->FindClass("Crossing");
    if (type == nullptr) throw std::runtime_error{"The class Crossing is missing"};
    const auto time = [](const char* name, auto make_calls) { crossing::time_rounds(name, make_calls); };
    crossing::time_calls_to_java(env, type, time);
    crossing::time_calls_from_java(env, type, time);
    return 0;
}
