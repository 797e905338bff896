#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <vmkit/embed/fwd.hpp>
#include <vmkit/jdk/boot/boot.hpp>
#include <vmkit/jdk/compile_control.hpp>
#include <vmkit/jdk/embedding.hpp>

namespace vmkit::embed {

/// A running virtual machine, whatever its policies. Every `vmkit::vm<...>` is one, so code that takes a `jvm&` need
/// not be a template.
class jvm {
public:
    jvm(const jvm&) = delete;
    jvm& operator=(const jvm&) = delete;

    /// Runs a class's `main` and waits for the non-daemon threads that it starts. If there is no such class or method,
    /// or it throws, prints why and returns 1; otherwise returns 0. System.exit ends it at once, with that status.
    /// Throws closed_error if another thread closes the VM first.
    int run_main(std::string_view class_name, const std::vector<std::string>& arguments = {});

    /// Sets who hears of System.exit or halt on a thread that the host has not called into. It is called on that
    /// thread, and must not throw. See docs/embedding/limits.md.
    void on_exit(std::function<void(int status)> callback) { jdk::set_exit_callback(runtime_, std::move(callback)); }

    // The typed interface starts here, and needs <vmkit/embed.hpp> or <vmkit/vm.hpp>.

    /// Loads a class, such as "java.util.Map$Entry" or "int[]", with the system class loader. Throws lookup_error.
    class_ref find_class(std::string_view name) const;
    /// The same with another loader. Null stands for the boot loader.
    class_ref find_class(std::string_view name, const ref<"java.lang.ClassLoader">& class_loader) const;

    /// An instance of a functional interface that calls `function`: see `class_ref::implement`.
    template <class_name Interface, class Function>
    ref<Interface> implement(Function function) const;

    /// A C++ value as a Java object, in a `ref<>`: a string, an array, a number in its box.
    template <class T>
    auto to_java(T&& given) const;

    /// Compiles a method with the highest tier that takes it, and waits for that. Returns whether it has machine code.
    /// Compilers leave out what has never run, so let the method run first.
    ///
    ///     vm.compile({"com.example.Main", "sum", "([I)I"});
    ///
    /// Throws std::invalid_argument unless the name stands for one method with a body.
    bool compile(const jdk::method_name& named) { return jdk::compile_method(runtime_, named); }

    /// Has later calls of a method interpreted, until the tiering policy finds it hot again. Copies that are inlined in
    /// other methods stay. Returns whether it had machine code, and throws as `compile` does.
    bool revert(const jdk::method_name& named) { return jdk::revert_method(runtime_, named); }

    /// For code that works below the typed interface.
    runtime& state() const { return runtime_; }

protected:
    explicit jvm(runtime& assembled) : runtime_{assembled} {
        open_interface();
        jdk::boot(runtime_);
    }

    /// Runs the shutdown hooks, cancels the calls in progress, and stops every Java thread.
    ~jvm() {
        close_interface();
        jdk::shut_down(runtime_);
    }

private:
    void open_interface();
    void close_interface();

    runtime& runtime_;
};

}  // namespace vmkit::embed
