#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include <vmkit/classfile/builder.hpp>
#include <vmkit/jdk/mirrors.hpp>
#include <vmkit/linking/concept.hpp>
#include <vmkit/runtime/class_loading.hpp>
#include <vmkit/runtime/safepoint.hpp>
#include <vmkit/support/concat.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

/// Two new classes. The pool of `user` names `used` and its members, and also a class and members that do not exist.
class linking_probe {
public:
    explicit linking_probe(thread& self) {
        using namespace classfile;
        const std::string used_name = concat("vmkit/testing/Used", ++count);
        class_builder used_class{used_name};
        used_class.field(acc_static, "number", "I");
        used_class.method(acc_static, "run", "()V").code(0, 0).op(opcode::return_);
        used = &define(self, used_class);

        class_builder user_class{concat(used_name, "User")};
        code_builder& code = user_class.method(acc_static, "run", "()V").code(1, 0);
        for (const std::string& holder : {used_name, std::string{"vmkit/testing/Missing"}}) {
            for (const char* name : {"number", "missing"}) {
                code.member(opcode::getstatic, holder, name, "I").op(opcode::pop);
            }
            for (const char* name : {"run", "missing"}) code.member(opcode::invokestatic, holder, name, "()V");
        }
        code.op(opcode::return_);
        user = &define(self, user_class);
        link_class(self, *user);
    }

    java_class* used = nullptr;
    java_class* user = nullptr;

private:
    static inline std::atomic<int> count{0};

    static java_class& define(thread& self, classfile::class_builder& built) {
        const std::vector<std::uint8_t> bytes = built.build();
        return jdk::class_of_mirror(self, define_class(self, jdk::loader_of(self, nullptr), {.bytes = bytes}));
    }
};

/// Puts a linking policy through the laws of `linking::policy`. It needs real classes: call it on the thread that has
/// just constructed a VM with `linking::lazy`.
template <linking::policy Linking>
report check_linking() {
    report laws;
    laws.expect(!Linking::name().empty(), "it has a name");
    if (!laws.expect(thread::current() != nullptr, "it is checked on a thread of a running VM")) return laws;

    thread& self = *thread::current();
    const running_scope running{self};
    const linking_probe probe{self};
    bool threw = false;
    try {
        Linking::class_linked(self, *probe.user);
    } catch (...) {
        threw = true;
    }
    laws.expect(!threw && self.exception == nullptr, "it throws nothing, and leaves no exception pending");
    self.exception = nullptr;
    laws.expect(probe.user->state <= class_state::linked && probe.used->state <= class_state::linked,
                "it initialises no class");
    return laws;
}

}  // namespace vmkit::testing
