#pragma once

#include <cstdlib>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <vmkit/classfile/builder.hpp>
#include <vmkit/jdk/kit_loader/kit_loader.hpp>
#include <vmkit/jdk/kit_loader/scope.hpp>
#include <vmkit/loading/child_first.hpp>
#include <vmkit/loading/parent_first.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

#include "../../unit/scratch_folder.hpp"
#include "../hosted_vm.hpp"

namespace loading_tests {

using namespace vmkit;
using namespace vmkit::loading;

/// Boots the shared VM, unless the test has booted its own.
inline thread& main_thread() {
    if (thread::current() == nullptr) {
        ::setenv("LC_ALL", "C.UTF-8", 1);  // Java writes the test's jars, in a folder with an accent.
        shared_vm();
    }
    return *thread::current();
}

/// Runs the method of Probe.java that `question` names. A null loader is the system's.
inline std::string ask_probe(std::string_view question, root_cell* asked, std::string_view subject) {
    const running_scope running{main_thread()};
    jdk::kit_loader::scope in{main_thread()};
    const auto system = in.call_static("java/lang/ClassLoader.getSystemClassLoader()Ljava/lang/ClassLoader;");
    java_class& probe = load_class(in.self, jdk::loader_of(in.self, system.get()), "Probe");
    initialize_class(in.self, probe);
    method& ask = *probe.declared_method(
        "ask", "(Ljava/lang/String;Ljava/lang/ClassLoader;Ljava/lang/String;)Ljava/lang/String;");
    const auto first = in.string(question);
    const auto last = in.string(subject);
    return in.text(in.hold(call(in.self, ask, {first, jdk::kit_loader::held{asked}, last}).reference()));
}

/// A loader of the kit's, which lives at least as long as this does.
class made_loader {
public:
    explicit made_loader(const planner auto& policy, std::string name = "child", const made_loader* parent = nullptr,
                         std::optional<std::vector<std::string>> shared = {}) {
        thread& self = main_thread();
        const running_scope running{self};
        object* const made = jdk::make_loader(
            self, policy.plan(), {parent != nullptr ? *parent->cell_ : nullptr, std::move(name), std::move(shared)});
        cell_ = self.vm.globals->strong.add(made);
    }
    made_loader(const made_loader&) = delete;
    ~made_loader() {
        const running_scope running{main_thread()};
        main_thread().vm.globals->strong.remove(cell_);
    }

    std::string operator()(std::string_view question, std::string_view subject) const {
        return ask_probe(question, cell_, subject);
    }

    void close() const {
        const running_scope running{main_thread()};
        jdk::close_loader(main_thread(), *cell_);
    }

private:
    root_cell* cell_ = nullptr;
};

/// A Cloneable with a public constructor, and one field by which to tell it from others of its name.
inline memory::file class_named(const std::string& name, std::string_view field_name = "plain") {
    using namespace classfile;
    class_builder built{name};
    built.implement("java/lang/Cloneable");
    built.field(acc_public, field_name, "I");
    built.method(acc_public, "<init>", "()V")
        .code(1, 1)
        .op(opcode::aload_0)
        .member(opcode::invokespecial, "java/lang/Object", "<init>", "()V")
        .op(opcode::return_);
    return {name + ".class", built.build()};
}

/// Returns the path of the new folder.
inline std::string write_folder(const scratch_folder& in, const std::string& name,
                                const std::vector<memory::file>& files) {
    std::string path = in.path() + '/' + name;
    std::filesystem::remove_all(path);
    for (const memory::file& each : files) in.write(name + '/' + each.path, {each.content.begin(), each.content.end()});
    return path;
}

/// Returns the path of `name`.jar.
inline std::string write_jar(const scratch_folder& in, const std::string& name,
                             const std::vector<memory::file>& files) {
    return ask_probe("pack", nullptr, write_folder(in, name, files));
}

inline memory::file manifest(const std::string& lines) {
    return {"META-INF/MANIFEST.MF", "Manifest-Version: 1.0\r\n" + lines + "\r\n\r\n"};
}

inline std::string missing(const std::string& name) { return "java.lang.ClassNotFoundException: " + name; }

}  // namespace loading_tests
