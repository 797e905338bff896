#include <catch2/catch.hpp>

#include "fixtures.hpp"

namespace vmkit::classfile::testing {

using enum opcode;

namespace {

using code = code_builder&;

std::vector<std::string> questions_for_returning(const std::string& from, const std::string& to) {
    class_builder c{"C"};
    const std::string descriptor = "(" + from + ")" + to;
    for (const char* name : {"first", "second"}) {
        c.method(acc_static, name, descriptor).code(1, 1).ops({aload_0, areturn});
    }
    const loaded_class loaded{c.build()};
    small_library library{loaded.file};
    verify_class(loaded.file, library);
    return library.questions;
}

std::string verdict_on_returning(const std::string& from, const std::string& to) {
    class_builder c{"C"};
    c.method(acc_static, "m", "(" + from + ")" + to).code(1, 1).ops({aload_0, areturn});
    return verdict(c.build());
}

}  // namespace

TEST_CASE("the verifier loads no class that it can do without, and asks once") {
    using list = std::vector<std::string>;
    CHECK(questions_for_returning("LA;", "LA;").empty());
    CHECK(questions_for_returning("[[LA;", "[Ljava/lang/Object;").empty());
    CHECK(questions_for_returning("LA;", "Ljava/util/List;") == list{"interface? java/util/List"});
    CHECK(questions_for_returning("[Ljava/lang/Integer;", "[Ljava/lang/Number;") ==
          list{"interface? java/lang/Number", "java/lang/Integer extends? java/lang/Number"});
}

TEST_CASE("references are assignable as JVMS 4.10.1.2 says") {
    CHECK_VERDICT("ok", verdict_on_returning("[I", "Ljava/lang/Cloneable;"));
    CHECK_VERDICT("verify: Bad return type", verdict_on_returning("[I", "Ljava/util/List;"));
    CHECK_VERDICT("verify: Bad return type", verdict_on_returning("[B", "[Z"));
    CHECK_VERDICT("verify: Bad return type", verdict_on_returning("[I", "[Ljava/lang/Object;"));
    CHECK(verdict_on_returning("Ljava/lang/Number;", "Ljava/lang/Integer;") ==
          "verify: Bad return type\n"
          "Exception Details:\n"
          "  Location:\n"
          "    C.m(Ljava/lang/Number;)Ljava/lang/Integer; @1: areturn\n"
          "  Reason:\n"
          "    Type 'java/lang/Number' (current frame, stack[0]) is not assignable to 'java/lang/Integer' "
          "(from method signature)\n"
          "  Current Frame:\n"
          "    bci: @1\n"
          "    flags: { }\n"
          "    locals: { 'java/lang/Number' }\n"
          "    stack: { 'java/lang/Number' }\n"
          "  Bytecode:\n"
          "    0000000: 2ab0\n");
}

TEST_CASE("a stack map that would take gigabytes is refused") {
    class_builder c{"C"};
    code m = c.method(acc_static, "m", "()V").code(0, 65535);
    byte_writer frames = byte_writer{}.u2(60'001).u1(255).u2(0).u2(65'000);
    for (int local = 0; local < 65'000; ++local) frames.u1(0);
    frames.u2(0);
    for (int pair = 0; pair < 30'000; ++pair) {
        frames.u1(250).u2(0).u1(252).u2(0).u1(0);  // Chop a local, append another.
        m.ops({nop, nop});
    }
    m.op(return_).attribute("StackMapTable", frames);
    CHECK_VERDICT("verify: StackMapTable too large", verdict(c.build()));
}

TEST_CASE("a method that would take billions of steps to verify is refused") {
    constexpr int instructions = 60'000;
    class_builder c{"C"};
    code m = c.method(acc_static, "m", "()V").code(0, 65535);
    byte_writer frames = byte_writer{}.u2(instructions + 1).u1(255).u2(0).u2(65'000);
    for (int local = 0; local < 65'000; ++local) frames.u1(0);
    frames.u2(0);
    for (int each = 0; each < instructions; ++each) {
        frames.u1(0);  // The same frame again.
        m.op(nop);
    }
    m.op(return_).attribute("StackMapTable", frames);
    CHECK_VERDICT("verify: Method too complex to verify", verdict(c.build()));
}

// clang-format off
TEST_CASE("operands and locals keep their types") {
    CHECK_VERDICT("ok", verdict_on_code("(JI)I", [](code m) {
        m.ops({lload_0, iload_2, dup_x2, lshl, pop2, ireturn});
    }));
    CHECK_VERDICT("verify: Operand stack underflow", verdict_on_code("()V", [](code m) { m.ops({pop, return_}); }));
    CHECK_VERDICT("verify: Operand stack overflow", verdict_on_code("()V", [](code m) {
        m.ops({lconst_0, dup2, iconst_0, return_});
    }));
    CHECK_VERDICT("verify: Bad type", verdict_on_code("()V", [](code m) { m.ops({fconst_0, ineg, return_}); }));
    CHECK_VERDICT("verify: Bad type", verdict_on_code("()V", [](code m) { m.ops({lconst_0, pop, return_}); }));
    CHECK_VERDICT("verify: Bad type", verdict_on_code("()V", [](code m) {
        m.ops({lconst_0, iconst_0, swap, return_});
    }));
    CHECK_VERDICT("verify: Bad type", verdict_on_code("([I)V", [](code m) {
        m.ops({aload_0, iconst_0, baload, return_});
    }));
    CHECK_VERDICT("verify: Bad local", verdict_on_code("(I)V", [](code m) { m.ops({aload_0, return_}); }));
    CHECK_VERDICT("verify: Bad local", verdict_on_code("(J)J", [](code m) {
        m.ops({iconst_0, istore_1, lload_0, lreturn});
    }));
    CHECK_VERDICT("verify: Local variable table", verdict_on_code("()V", [](code m) {
        m.ops({lconst_0, lstore_3, return_});
    }));
    CHECK_VERDICT("verify: Method expects", verdict_on_code("()I", [](code m) { m.op(return_); }));
}

TEST_CASE("instructions must be well formed") {
    CHECK_VERDICT("verify: Bad instruction", verdict_on_code("()V", [](code m) { m.op(opcode{203}); }));
    CHECK_VERDICT("verify: Bad instruction", verdict_on_code("()V", [](code m) { m.op(sipush, {1}); }));
    CHECK_VERDICT("verify: Bad instruction", verdict_on_code("()V", [](code m) { m.op(ret, {0}); }));
    CHECK_VERDICT("verify: Illegal type", verdict_on_code("()V", [](code m) { m.op(ldc, {1}).op(return_); }));
    CHECK_VERDICT("verify: Illegal new", verdict_on_code("()V", [](code m) { m.type(new_, "[I").op(return_); }));
    CHECK_VERDICT("verify: Bad lookupswitch", verdict_on_code("()V", [](code m) {
        m.op(iconst_0).lookup_switch({{2, "end"}, {1, "end"}}, "end").label("end").frame({}).op(return_);
    }));
}

TEST_CASE("control reaches an instruction only with the frame declared there") {
    CHECK_VERDICT("ok", verdict(rich_class()));
    CHECK_VERDICT("verify: Control flow falls", verdict_on_code("()V", [](code m) { m.op(nop); }));
    CHECK_VERDICT("verify: Expecting a stack map", verdict_on_code("()V", [](code m) { m.ops({return_, return_}); }));
    CHECK_VERDICT("verify: Illegal target", verdict_on_code("()V", [](code m) { m.op_u2(goto_, 0xfff0); }));
    CHECK_VERDICT("verify: Expecting a stackmap", verdict_on_code("()V", [](code m) {
        m.label("a").jump(goto_, "a");
    }));
    CHECK_VERDICT("verify: Inconsistent", verdict_on_code("(I)V", [](code m) {
        m.label("loop").frame({"I"}).ops({fconst_0, fstore_0}).jump(goto_w, "loop");
    }));
    CHECK_VERDICT("format: StackMapTable format error", verdict_on_code("()V", [](code m) {
        m.frame({"J", "J", "I"}).op(return_);
    }));
}

TEST_CASE("a handler suits every instruction in its range") {
    CHECK_VERDICT("ok", verdict_on_code("(I)V", [](code m) {
        m.label("try").ops({fconst_0, fstore_0}).label("end").op(return_);
        m.label("catch").frame({"I"}, {"Ljava/lang/Throwable;"}).op(athrow).handler("try", "end", "catch");
    }));
    CHECK_VERDICT("verify: Stack map does not match", verdict_on_code("(I)V", [](code m) {
        m.label("try").ops({fconst_0, fstore_0, return_});
        m.label("catch").frame({"I"}, {"Ljava/lang/Throwable;"}).op(athrow).handler("try", "catch", "catch");
    }));
    CHECK_VERDICT("verify: Stack map does not match", verdict_on_code("()V", [](code m) {
        m.label("try").op(return_);
        m.label("catch").frame({}, {"Ljava/lang/Error;"}).op(athrow).handler("try", "catch", "catch");
    }));
    CHECK_VERDICT("verify: Catch type", verdict_on_code("()V", [](code m) {
        m.label("try").op(return_).label("end").handler("try", "end", "try", "java/lang/Integer");
    }));
}
// clang-format on

}  // namespace vmkit::classfile::testing
