#include <catch2/catch.hpp>

#include <vmkit/classfile/class_writer.hpp>

#include "fixtures.hpp"

using namespace vmkit::classfile;
using namespace vmkit::classfile::testing;

namespace {

/// The verifier's verdict on a static method, or the writer's complaint.
std::string verdict_on_written(std::string_view descriptor, void write(method_writer&)) {
    try {
        class_writer written{"C"};
        write(written.method(acc_static, "m", descriptor));
        return verdict(written.build());
    } catch (const std::logic_error& mistake) {
        return mistake.what();
    }
}

}  // namespace

TEST_CASE("the writer computes the stack maps of a loop with wide variables") {
    CHECK_VERDICT("ok", verdict_on_written("([JD)J", [](method_writer& m) {
                      const local sum = m.new_local("J");
                      for (int filler = 0; filler < 300; ++filler) m.new_local("I");
                      const local index = m.new_local("I");
                      const label head = m.new_label();
                      const label done = m.new_label();
                      m.push_long(0).store(sum).push_int(0).store(index).place(head);
                      m.load(index).load(m.parameter(0)).op(opcode::arraylength).jump(opcode::if_icmpge, done);
                      m.load(sum).load(m.parameter(0)).load(index).op(opcode::laload).op(opcode::ladd).store(sum);
                      m.increment(index, 1).jump(opcode::goto_, head);
                      m.place(done).load(sum).duplicate().discard().return_result();
                  }));
}

TEST_CASE("paths meet above an object that is not constructed yet") {
    CHECK_VERDICT("ok", verdict_on_written("(Z)Ljava/lang/Error;", [](method_writer& m) {
                      const label absent = m.new_label();
                      const label joined = m.new_label();
                      m.new_object("java/lang/Error").duplicate().load(m.parameter(0)).jump(opcode::ifeq, absent);
                      m.push_string("é\xF0\x9F\x98\x80").jump(opcode::goto_, joined);
                      m.place(absent).push_null().place(joined).place(m.new_label());
                      CHECK(m.stack_type() == "Ljava/lang/String;");
                      m.member(opcode::invokespecial, {"java/lang/Error", "<init>", "(Ljava/lang/String;)V"});
                      CHECK(m.stack_type() == "Ljava/lang/Error;");
                      m.return_result();
                  }));
}

TEST_CASE("a class constant is a Class") {
    CHECK_VERDICT("ok", verdict_on_written("()Ljava/lang/Class;", [](method_writer& m) {
                      CHECK(m.push_class("java/lang/Error").stack_type() == "Ljava/lang/Class;");
                      m.return_result();
                  }));
}

TEST_CASE("different references meet as the supertype that the user finds") {
    class_writer written{"C"};
    written.common_supertype = [](std::string_view, std::string_view) { return "Ljava/lang/Number;"; };
    method_writer& m = written.method(acc_static, "m", "(ILjava/lang/Integer;Ljava/lang/Number;)Ljava/lang/Number;");
    const label first = m.new_label();
    const label second = m.new_label();
    const label joined = m.new_label();
    m.load(m.parameter(0)).switch_on({{-7, first}}, second);
    m.place(first).load(m.parameter(1)).jump(opcode::goto_, joined);
    m.place(second).load(m.parameter(2)).place(joined).return_result();
    CHECK(verdict(written.build()) == "ok");
}

TEST_CASE("a handler sees only the variables that hold throughout its block") {
    CHECK_VERDICT("ok", verdict_on_written("(I)I", [](method_writer& m) {
                      const local text = m.new_local("Ljava/lang/String;");
                      m.push_string("").store(text);
                      const try_block block = m.begin_try();
                      m.release(text);
                      const local reused = m.new_local("I");
                      CHECK(reused.slot == text.slot);
                      m.push_int(100000).store(reused).load(reused).load(m.parameter(0)).op(opcode::idiv);
                      m.end_try(block).return_result();
                      m.catch_(block, "java/lang/Error").discard().load(m.parameter(0)).return_result();
                  }));
}

TEST_CASE("unreachable code is left out") {
    CHECK_VERDICT("ok", verdict_on_written("()I", [](method_writer& m) {
                      m.push_null().op(opcode::athrow);
                      CHECK_FALSE(m.is_reachable());
                      const try_block block = m.begin_try();
                      m.push_int(1).end_try(block).return_result().catch_(block).op(opcode::athrow);
                  }));
}

TEST_CASE("fields and initialisers can be added in the middle of a method") {
    class_writer written{"C"};
    written.default_constructor();
    method_writer& m = written.method(acc_public, "m", "()[[I");
    for (const int length : {1, 2}) {
        m.member(opcode::getstatic,
                 written.constant("[[I", [&](method_writer& init) { init.push_int(length).new_array("[I"); }));
    }
    m.op(opcode::swap).push_int(0).op(opcode::aaload);
    CHECK(m.stack_type() == "[I");
    m.discard().return_result();
    const std::vector<std::uint8_t> bytes = written.build();
    CHECK(verdict(bytes) == "ok");
    CHECK(loaded_class{bytes}.file.fields.size() == 2);
}

TEST_CASE("the writer names a mistake where it is made") {
    CHECK_VERDICT("C.m at 6: iadd needs int but finds J",
                  verdict_on_written("()V", [](method_writer& m) { m.push_int(1).push_long(1).op(opcode::iadd); }));
    CHECK_VERDICT("C.m at 3: dup would split",
                  verdict_on_written("()V", [](method_writer& m) { m.push_double(1).op(opcode::dup); }));
    CHECK_VERDICT("C.m at 0: variable 0 is not assigned",
                  verdict_on_written("()V", [](method_writer& m) { m.load(m.new_local("I")); }));
    CHECK_VERDICT("C.m at 0: wide needs an operand",
                  verdict_on_written("()V", [](method_writer& m) { m.op(opcode::wide); }));
    CHECK_VERDICT("C.m at 0: the code runs off its end", verdict_on_written("()V", [](method_writer&) {}));
    CHECK_VERDICT("paths meet with 0 and 1 values", verdict_on_written("()V", [](method_writer& m) {
                      const label head = m.new_label();
                      m.place(head).push_int(1).jump(opcode::goto_, head);
                  }));
    CHECK_VERDICT("C.m is too large", verdict_on_written("()V", [](method_writer& m) {
                      for (int i = 0; i < 70'000; ++i) m.op(opcode::nop);
                      m.return_result();
                  }));
}
