#pragma once

#include <jni.h>

#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "measure.hpp"
#include "start_jvm.hpp"

namespace micro {

/// Where Copies.java writes classes.
struct copies_folder {
    copies_folder() {
        if (::mkdtemp(path.data()) == nullptr) throw std::runtime_error{"Cannot create " + path};
    }
    ~copies_folder() { std::filesystem::remove_all(path); }

    std::string path = std::filesystem::temp_directory_path() / "vmkit-micro-XXXXXX";
};

/// The process's one VM: the libjvm.so that the variable VMKIT_JVM names.
inline JNIEnv* java() {
    static const copies_folder copies;
    static JNIEnv* const env = [] {
        const char* const library = std::getenv("VMKIT_JVM");
        if (library == nullptr) throw std::runtime_error{"Set VMKIT_JVM to the path of a libjvm.so"};
        return start_jvm(library,
                         {"-Djava.class.path=" VMKIT_MICRO_CLASSES ":" + copies.path, "-Dmicro.copies=" + copies.path,
                          "-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,*::callee"});
    }();
    return env;
}

/// The result of a JNI call, unless Java threw.
template <class Result>
Result checked(Result result) {
    if (!java()->ExceptionCheck()) return result;
    java()->ExceptionDescribe();
    throw std::runtime_error{"Java threw the exception above"};
}

/// A class whose static methods take a count. A batch returns an int, and a preparation returns nothing.
class java_batches {
public:
    java_batches(const char* class_name, int batch_size)
        : type_{checked(java()->FindClass(class_name))}, batch_size_{batch_size} {}

    void measure(const std::string& name, const char* method, const char* preparing_method = nullptr) const {
        jmethodID id = checked(java()->GetStaticMethodID(type_, method, "(I)I"));
        const auto run = [&](int count) { return checked(java()->CallStaticIntMethod(type_, id, count)); };
        micro::measure(name, batch_size_, run, preparing_method == nullptr ? nullptr : preparer(preparing_method));
    }

private:
    preparation preparer(const char* method) const {
        return [this, id = checked(java()->GetStaticMethodID(type_, method, "(I)V"))](int count) {
            java()->CallStaticVoidMethod(type_, id, count);
            checked(count);
        };
    }

    jclass type_;
    int batch_size_;
};

}  // namespace micro
