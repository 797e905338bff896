// Loads a libjvm.so and runs References. AddressSanitizer's shadow takes all the addresses of a narrow heap.
#include <dlfcn.h>
#include <jni.h>
#include <unistd.h>

#include <string>

int main(int count, char** words) {
    void* const library = ::dlopen(words[count - 1], RTLD_NOW | RTLD_GLOBAL);
    if (library == nullptr) return 2;
    const auto create = reinterpret_cast<decltype(&JNI_CreateJavaVM)>(::dlsym(library, "JNI_CreateJavaVM"));

    std::string class_path = "-Djava.class.path=classes";
    JavaVMOption option{class_path.data(), nullptr};
    JavaVMInitArgs arguments{JNI_VERSION_10, 1, &option, JNI_FALSE};
    JavaVM* vm = nullptr;
    JNIEnv* env = nullptr;
    if (create(&vm, reinterpret_cast<void**>(&env), &arguments) != JNI_OK) return 3;

    jclass program = env->FindClass("References");
    env->CallStaticVoidMethod(program, env->GetStaticMethodID(program, "main", "([Ljava/lang/String;)V"), nullptr);
    ::_exit(env->ExceptionCheck());  // Past the leak check: a VM frees nothing at exit.
}
