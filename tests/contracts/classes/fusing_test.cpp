#include <catch2/catch.hpp>

#include <vmkit/classfile/builder.hpp>
#include <vmkit/code/body.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

#include "contract_vm.hpp"

using namespace vmkit;

TEST_CASE("a VM fuses a method once it is warm, and then what resolves in it") {
    require_contract_vm();
    thread& self = *thread::current();
    const running_scope running{self};

    using enum classfile::opcode;
    classfile::class_builder built{"vmkit/testing/Warm"};
    built.field(classfile::acc_static, "nothing", "Ljava/lang/Object;");
    classfile::code_builder& written = built.method(classfile::acc_static, "read", "(I)Ljava/lang/Object;").code(1, 1);
    written.op(iload_0).jump(ifeq, "early");
    written.member(getstatic, "vmkit/testing/Warm", "nothing", "Ljava/lang/Object;").op(areturn);
    written.label("early").frame({"I"}).ops({aconst_null, areturn});
    const std::vector<std::uint8_t> bytes = built.build();
    java_class& type = jdk::class_of_mirror(self, define_class(self, jdk::loader_of(self, nullptr), {.bytes = bytes}));
    initialize_class(self, type);
    method& read = type.methods.front();

    // A return after a constant, and a return after a static field, are both among the common sequences.
    const auto sequences_after = [&](int calls, std::int32_t reads_field) {
        for (int made = 0; made < calls; ++made) call(self, read, {reads_field});
        int found = 0;
        for (code::code_pointer pc = read.body->start; pc != read.body->start + read.body->size;) {
            if ((code::instruction_at<code::header>(pc).load() & code::header::first_fused) != 0) ++found;
            pc += code::visit_instruction(pc, [](const auto& instruction) { return code::size_of(instruction); });
        }
        return found;
    };
    CHECK(sequences_after(190, 0) == 0);
    CHECK(sequences_after(20, 0) == 1);
    CHECK(sequences_after(1, 1) == 2);
}
