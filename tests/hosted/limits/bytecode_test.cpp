#include <cstdint>
#include <vector>

#include <catch2/catch.hpp>

#include <vmkit/classfile/builder.hpp>

#include "support.hpp"

// What javac does not write.
namespace limit_tests {
namespace {

namespace classfile = vmkit::classfile;
using classfile::opcode;

/// An instance of a class whose `run(Object)` has this code.
embed::ref<> instance_running(vmkit::function_ref<void(classfile::code_builder&)> write) {
    constexpr std::uint16_t version_without_stack_maps = 49;
    classfile::class_builder built{"Handmade"};
    built.major_version = version_without_stack_maps;
    built.method(classfile::acc_public, "<init>", "()V")
        .code(1, 1)
        .op(opcode::aload_0)
        .member(opcode::invokespecial, "java/lang/Object", "<init>", "()V")
        .op(opcode::return_);
    write(built.method(classfile::acc_public, "run", "(Ljava/lang/Object;)V").code(2, 2));
    const std::vector<std::uint8_t> bytes = built.build();
    return shared_vm().find_class("Runaway").call<embed::ref<>>("instantiate",
                                                                std::vector<std::int8_t>(bytes.begin(), bytes.end()));
}

}  // namespace

TEST_CASE("a cycle of handlers with no loop in it is cancelled") {
    const embed::ref<> cycle = instance_running([](classfile::code_builder& code) {
        code.op(opcode::aconst_null).label("one").op(opcode::athrow).label("two").op(opcode::athrow).label("end");
        code.handler("one", "two", "two").handler("two", "end", "one");
    });
    CHECK(stop_of(shared_vm(), within(20ms), [&] { cycle.call<void>("run", cycle); }));
}

TEST_CASE("a cancellation releases a monitor that no handler covers") {
    const embed::ref<> locker = instance_running([](classfile::code_builder& code) {
        code.ops({opcode::aload_1, opcode::monitorenter}).label("again").jump(opcode::goto_, "again");
    });
    CHECK(stop_of(shared_vm(), within(20ms), [&] { locker.call<void>("run", locker); }));
    CHECK_FALSE(shared_vm().find_class("java.lang.Thread").call<bool>("holdsLock", locker));
}

}  // namespace limit_tests
