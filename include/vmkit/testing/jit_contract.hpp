#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <vmkit/classfile/builder.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jit/concept.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

/// A new class whose methods take two ints and give one. Between them they compute, loop, allocate, store references,
/// throw, catch, call, and overflow the stack.
class jit_probe {
public:
    explicit jit_probe(thread& self) : self_{self}, name_{formatted("vmkit/testing/Compiled{}", ++count)} {
        classfile::class_builder built{name_};
        add_methods(built);
        const std::vector<std::uint8_t> bytes = built.build();
        type_ = &jdk::class_of_mirror(self, define_class(self, jdk::loader_of(self, nullptr), {.bytes = bytes}));
        initialize_class(self, *type_);
    }

    std::span<method> methods() const { return type_->methods; }

    /// For each pair of some awkward numbers: the result, or the class of what is thrown.
    std::vector<std::string> outcomes_of(method& probed) const {
        using limits = std::numeric_limits<std::int32_t>;
        constexpr std::array numbers{7, 0, 1, -1, 33, limits::min(), limits::max()};
        std::vector<std::string> outcomes;
        for (const std::int32_t left : numbers) {
            for (const std::int32_t right : numbers) {
                try {
                    outcomes.push_back(formatted("{}", call(self_, probed, {left, right}).bits()));
                } catch (const java_exception&) {
                    outcomes.emplace_back(class_of(take_exception(self_)).name());
                }
            }
        }
        return outcomes;
    }

private:
    static inline std::atomic<int> count{0};

    void add_methods(classfile::class_builder& built) const {
        using enum classfile::opcode;
        const auto add = [&built](std::string_view name) -> classfile::code_builder& {
            return built.method(classfile::acc_static, name, "(II)I").code(5, 2);
        };
        for (const classfile::opcode each : {iadd, isub, imul, idiv, irem, ishl, ishr, iushr, iand, ior, ixor}) {
            add(classfile::name_of(each)).ops({iload_0, iload_1, each, ireturn});
        }
        add("widen").ops({iload_0, i2l, iload_1, i2l, lmul, iload_1, lshr, l2i, ireturn});

        classfile::code_builder& loop = add("loop");
        loop.label("turn").frame({"I", "I"}).ops({iload_0, iload_1, iadd, istore_1});
        loop.ops({iload_0, iconst_1, iushr, istore_0, iload_0}).jump(ifne, "turn").ops({iload_1, ireturn});

        constexpr std::uint8_t of_ints = 10;
        add("index").op(iconst_5).op(newarray, {of_ints}).ops({iload_0, iaload, iload_1, iadd, ireturn});

        add("quotient").ops({iload_0, i2f, iload_1, i2f, fdiv, f2i, ireturn});

        classfile::code_builder& hold = add("hold");
        hold.op(iconst_2).type(anewarray, "[I").ops({dup, iconst_1, iload_0, iconst_5, iand});
        hold.op(newarray, {of_ints}).ops({aastore, iload_1, aaload, arraylength, ireturn});

        classfile::code_builder& recover = add("recover");
        recover.label("try").ops({iload_0, iload_1, irem, ireturn});
        recover.label("catch").frame({"I", "I"}, {"Ljava/lang/Throwable;"}).ops({pop, iload_0, ireturn});
        recover.handler("try", "catch", "catch");

        classfile::code_builder& recurse = add("recurse");
        recurse.op(iload_0).jump(ifgt, "deeper").ops({iload_1, ireturn}).label("deeper").frame({"I", "I"});
        recurse.ops({iload_0, iconst_1, isub, iload_1}).member(invokestatic, name_, "recurse", "(II)I");
        recurse.ops({iload_0, ixor, ireturn});
    }

    thread& self_;
    const std::string name_;
    java_class* type_ = nullptr;
};

/// Puts a jit policy through the laws of `jit::policy` and `compiler::backend`, with the interpreter as the oracle.
/// Call it on the thread that has just constructed a VM with `Jit` and `tiering::off`. Each method goes to the highest
/// tier that takes it.
template <jit::policy Jit>
report check_jit() {
    report laws;
    laws.expect(!Jit::name().empty(), "it has a name");
    if (!laws.expect(thread::current() != nullptr, "it is checked on a thread of a running VM")) return laws;

    thread& self = *thread::current();
    const running_scope running{self};
    const jit_probe probe{self};
    bool has_compiled = false;
    for (method& each : probe.methods()) {
        const std::vector<std::string> interpreted = probe.outcomes_of(each);
        laws.expect(!each.is_compiled, "it is checked with tiering::off");
        has_compiled |= self.vm.code->compile_now(self, each);
        laws.expect(probe.outcomes_of(each) == interpreted, "its code does just what the interpreter does");
    }
    laws.expect(has_compiled == Jit::compiles, "it makes machine code if it says that it compiles");
    return laws;
}

}  // namespace vmkit::testing
