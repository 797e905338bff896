// Usage: host LIBJVM GIBIBYTES. Takes that much from `brk`, loads the library and runs References.
#include <dlfcn.h>
#include <jni.h>
#include <unistd.h>

#include <string>

int main(int /*count*/, char** words) {
    for (int left = std::stoi(words[2]); left > 0; --left) {
        if (::brk(static_cast<char*>(::sbrk(0)) + (1 << 30)) != 0) return 4;
    }
    void* const library = ::dlopen(words[1], RTLD_NOW | RTLD_GLOBAL);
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
