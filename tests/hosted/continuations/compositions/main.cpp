#include <jni.h>

#include <optional>
#include <string>
#include <vector>

#include <vmkit/jdk/embedding.hpp>
#include <vmkit/runtime/threads/thread.hpp>
#include "../task_natives.hpp"

/// Runs the named classes of checks, on whichever VM is linked in.
int main(int count, char** words) {
    std::string class_path = "-Djava.class.path=" VMKIT_TEST_CLASSES;
    std::string verify = "-XX:+VerifyHeap";
    JavaVMOption flags[] = {{class_path.data(), nullptr}, {verify.data(), nullptr}};
    JavaVMInitArgs arguments{JNI_VERSION_10, 2, flags, JNI_FALSE};
    JavaVM* created = nullptr;
    void* env = nullptr;
    if (JNI_CreateJavaVM(&created, &env, &arguments) != JNI_OK) return 1;

    bind_task_natives();
    vmkit::runtime& vm = vmkit::thread::current()->vm;
    const std::optional<int> status =
        vmkit::jdk::run_main(vm, "Check", std::vector<std::string>(words + 1, words + count));
    vmkit::jdk::shut_down(vm);
    return status.value_or(1);
}
