#pragma once

#include <cstdint>
#include <vector>

#include <vmkit/classfile/builder.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/linking/concept.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

/// Application classes in a new loader. The pool of `user` names `used` and its members, a class and members that do
/// not exist, and a call site and a dynamic constant whose bootstrap method is in `bootstrapper`.
class linking_probe {
public:
    explicit linking_probe(thread& self) : self_{self}, loader_{self, new_loader(self)} {
        using namespace classfile;
        used = &define_holder(used_name);

        class_builder bootstrapper_class{bootstrapper_name};
        bootstrapper_class.method(acc_static, "link", bootstrap_descriptor)
            .code(1, 3)
            .ops({opcode::aconst_null, opcode::areturn});
        bootstrapper = &define(bootstrapper_class);

        class_builder user_class{"vmkit/testing/User"};
        name_members(user_class);
        name_dynamic_entries(user_class);
        missing_index_ = user_class.pool.class_(missing_name);
        user = &define(user_class);
        link_class(self, *user);
    }

    java_class* used = nullptr;
    java_class* bootstrapper = nullptr;
    java_class* user = nullptr;

    /// Defines the class that was missing, and tells whether `user` can now resolve it.
    bool finds_latecomer() {
        define_holder(missing_name);
        try {
            resolve_class(self_, *user, missing_index_);
            return true;
        } catch (const java_exception&) {
            take_exception(self_);
            return false;
        }
    }

private:
    static constexpr const char* used_name = "vmkit/testing/Used";
    static constexpr const char* missing_name = "vmkit/testing/Missing";
    static constexpr const char* bootstrapper_name = "vmkit/testing/Bootstrapper";
    static constexpr const char* bootstrap_descriptor =
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/Object;";

    static object* new_loader(thread& self) {
        object* const no_urls = allocate_array(self, boot_class(self, "[Ljava/net/URL;"), 0);
        return construct(self, "java/net/URLClassLoader", "([Ljava/net/URL;)V", {no_urls});
    }

    static void name_members(classfile::class_builder& user_class) {
        using namespace classfile;
        code_builder& code = user_class.method(acc_static, "run", "()V").code(1, 0);
        for (const char* holder : {used_name, missing_name}) {
            for (const char* name : {"number", "missing"}) {
                code.member(opcode::getstatic, holder, name, "I").op(opcode::pop);
            }
            for (const char* name : {"run", "missing"}) code.member(opcode::invokestatic, holder, name, "()V");
        }
        code.op(opcode::return_);
    }

    static void name_dynamic_entries(classfile::class_builder& user_class) {
        using namespace classfile;
        pool_builder& pool = user_class.pool;
        const std::uint16_t link =
            pool.member_ref(constant_tag::method_ref, bootstrapper_name, "link", bootstrap_descriptor);
        const std::uint16_t bootstrap =
            user_class.bootstrap_method(pool.method_handle(reference_kind::invoke_static, link));
        pool.dynamic(bootstrap, "constant", "Ljava/lang/Object;");
        pool.dynamic(bootstrap, "site", "()V");
    }

    java_class& define_holder(const char* name) {
        using namespace classfile;
        class_builder holder{name};
        holder.field(acc_static, "number", "I");
        holder.method(acc_static, "run", "()V").code(0, 0).op(opcode::return_);
        return define(holder);
    }

    java_class& define(classfile::class_builder& built) {
        const std::vector<std::uint8_t> bytes = built.build();
        return jdk::class_of_mirror(self_, define_class(self_, jdk::enrol_loader(self_, loader_), {.bytes = bytes}));
    }

    thread& self_;
    rooted loader_;
    std::uint16_t missing_index_ = 0;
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
    linking_probe probe{self};
    bool threw = false;
    try {
        Linking::class_linked(self, *probe.user);
    } catch (...) {
        threw = true;
    }
    laws.expect(!threw && self.exception == nullptr, "it throws nothing, and leaves no exception pending");
    self.exception = nullptr;
    // Running a bootstrap method initialises its class.
    if (laws.expect(probe.user->state <= class_state::linked && probe.used->state <= class_state::linked,
                    "it initialises no class")) {
        laws.expect(probe.bootstrapper->state <= class_state::linked, "it runs no bootstrap method");
    }
    laws.expect(probe.finds_latecomer(), "it records no failure");
    return laws;
}

}  // namespace vmkit::testing
