#include <catch2/catch.hpp>

#include "translated.hpp"

using namespace vmkit;
using classfile::code_builder;
using classfile::opcode;
using code::testing::translated;

namespace {

using enum opcode;

std::string straight(std::string_view descriptor, std::initializer_list<opcode> bytecodes) {
    return translated{descriptor, [&](code_builder& code) { code.ops(bytecodes); }}.text();
}

/// The registers on the stack after a method has loaded its arguments of types `before` and run `shuffle`.
std::string stack_after(opcode shuffle, std::string_view before, std::string_view after) {
    const auto write = [&](code_builder& code) {
        std::uint8_t variable = 0;
        for (const char type : before) {
            code.op(type == 'J' ? lload : iload, {variable});
            variable += type == 'J' ? 2 : 1;
        }
        code.op(shuffle).member(invokestatic, "C", "take", formatted("({})V", after)).op(return_);
    };
    const std::string text = translated{formatted("({})V", before), write}.text();
    REQUIRE_THAT(text, Catch::StartsWith("call_static"));
    const std::size_t first = text.find(' ', text.find('#')) + 1;
    return text.substr(first, text.find(';') - first);
}

void nest_subroutines(code_builder& code, int depth) {
    code.jump(jsr, "1").op(return_);
    for (int level = 1; level <= depth; ++level) {
        const auto link = static_cast<std::uint8_t>(level);
        code.label(formatted("{}", level)).op(astore, {link});
        if (level < depth) code.jump(jsr, formatted("{}", level + 1)).jump(jsr, formatted("{}", level + 1));
        code.op(ret, {link});
    }
}

void use_variables(code_builder& code, unsigned count) {
    for (unsigned variable = 0; variable < count; ++variable) {
        code.op(iconst_0).op(wide).op_u2(istore, static_cast<std::uint16_t>(variable));
    }
    code.op(return_);
}

}  // namespace

TEST_CASE("loads, constants and stores become operands") {
    CHECK(straight("(II)I", {iload_0, iload_1, iadd, istore_2, iload_2, iconst_3, isub, ireturn}) ==
          "add v0 <- a0 a1; add t0 <- v0 #-3; return t0");
}

TEST_CASE("a loaded variable keeps its value when the variable changes") {
    CHECK(straight("(II)I", {iload_0, iload_1, istore_0, ireturn}) == "move t0 <- a0; move a0 <- a1; return t0");
    CHECK(straight("(II)V", {iload_0, iload_1, istore_0, istore_1, return_}) ==
          "move t0 <- a0; move a0 <- a1; move a1 <- t0; return_void");
    CHECK(straight("(I)I", {iload_0, iload_0, ineg, istore_0, ireturn}) ==
          "negate t1 <- a0; move t2 <- a0; move a0 <- t1; return t2");
    CHECK(straight("(I)I", {iload_0, ineg, opcode::dup, istore_0, ireturn}) == "negate a0 <- a0; return a0");

    const auto post_increment = [](code_builder& code) { code.op(iload_0).op(iinc, {0, 5}).op(ireturn); };
    CHECK(translated{"(I)I", post_increment}.text() == "move t0 <- a0; add a0 <- a0 #5; return t0");
}

TEST_CASE("each form of the dup family reorders the stack, with no instruction") {
    CHECK(stack_after(pop, "II", "I") == "a0");
    CHECK(stack_after(pop2, "III", "I") == "a0");
    CHECK(stack_after(pop2, "IJ", "I") == "a0");
    CHECK(stack_after(opcode::swap, "II", "II") == "a1 a0");
    CHECK(stack_after(opcode::dup, "II", "III") == "a0 a1 a1");
    CHECK(stack_after(dup_x1, "II", "III") == "a1 a0 a1");
    CHECK(stack_after(dup_x2, "III", "IIII") == "a2 a0 a1 a2");
    CHECK(stack_after(dup_x2, "JI", "IJI") == "a1 a0 a1");
    CHECK(stack_after(opcode::dup2, "II", "IIII") == "a0 a1 a0 a1");
    CHECK(stack_after(opcode::dup2, "IJ", "IJJ") == "a0 a1 a1");
    CHECK(stack_after(dup2_x1, "III", "IIIII") == "a1 a2 a0 a1 a2");
    CHECK(stack_after(dup2_x1, "IJ", "JIJ") == "a1 a0 a1");
    CHECK(stack_after(dup2_x2, "IIII", "IIIIII") == "a2 a3 a0 a1 a2 a3");
    CHECK(stack_after(dup2_x2, "IIJ", "JIIJ") == "a2 a0 a1 a2");
    CHECK(stack_after(dup2_x2, "JII", "IIJII") == "a1 a2 a0 a1 a2");
    CHECK(stack_after(dup2_x2, "JJ", "JJJ") == "a1 a0 a1");
}

TEST_CASE("paths that meet leave the stack in the same registers") {
    const auto write = [](code_builder& code) {
        code.ops({lload_0, lconst_1, lcmp}).jump(ifge, "large").op(iload_2).jump(goto_, "join");
        code.label("large").op(iconst_5).label("join").op(ireturn);
    };
    CHECK(translated{"(JI)I", write}.text() ==
          "if_greater_or_equal a0 #1 @3; move t0 <- a1; jump @4; constant t0 <- 5; return t0");
}

TEST_CASE("a result is narrowed to the return type") {
    CHECK(straight("(I)Z", {iload_0, ireturn}) == "and t0 <- a0 #1; return t0");
    CHECK(straight("(I)B", {iload_0, ireturn}) == "convert t0 <- a0; return t0");
}

TEST_CASE("a subroutine is copied for each jsr") {
    const auto write = [](code_builder& code) {
        code.jump(jsr, "finally").op(iinc, {0, 1}).jump(jsr, "finally").ops({iload_0, ireturn});
        code.label("finally").op(astore_1).op(iinc, {0, 10}).op(ret, {1});
    };
    CHECK(translated{"(I)I", write}.text() == "add a0 <- a0 #10; add a0 <- a0 #1; add a0 <- a0 #10; return a0");
}

TEST_CASE("handlers keep their order, and cover what can throw in their range") {
    const auto write = [](code_builder& code) {
        code.ops({aload_0, arraylength, pop}).label("try").ops({aload_0, arraylength}).label("end").op(ireturn);
        code.label("error").ops({pop, iconst_1, ireturn}).label("any").op(athrow);
        code.handler("try", "end", "error", "java/lang/Error").handler("try", "end", "any");
    };
    const translated method{"([I)I", write};
    CHECK(method.text() ==
          "array_length t0 <- a0; array_length t0 <- a0; return t0; catch t0 <-; constant t0 <- 1; return t0; catch t0 "
          "<-; throw t0");

    const code::flow_graph graph{method.code};
    const auto handlers = method.code.handlers();
    REQUIRE(handlers.size() == 2);
    CHECK(handlers[0].catch_type_index != 0);
    CHECK(handlers[1].catch_type_index == 0);
    CHECK(graph.index_at(method.code.start + handlers[0].offset) == 3);
    CHECK(graph.index_at(method.code.start + handlers[1].offset) == 6);
    for (const code::handler& each : handlers) {
        CHECK_FALSE(each.covers(method.code.origin_of(graph[0].pc)));
        CHECK(each.covers(method.code.origin_of(graph[1].pc)));
    }
}

TEST_CASE("subroutines that expand past the limit are refused") {
    CHECK(translated{"()V", [](code_builder& code) { nest_subroutines(code, 10); }}.text() == "return_void");
    CHECK_THROWS_WITH(translated("()V", [](code_builder& code) { nest_subroutines(code, 60); }),
                      "A method's jsr subroutines expand to more than 1000000 bytes");
}

TEST_CASE("a method may use as many variables as its code has room for") {
    CHECK(translated{"()V", [](code_builder& code) { use_variables(code, 13'000); }}.code.local_count == 13'000);
}

TEST_CASE("a method that needs more than 24,000 registers is refused") {
    const auto filling_stack = [](int depth) {
        return [depth](code_builder& code) {
            for (int i = 0; i < depth; ++i) code.op(iconst_0);
            code.jump(goto_, "next").label("next").op(return_);
        };
    };
    CHECK(translated{"()V", filling_stack(24'000)}.code.register_count == 24'000);
    CHECK_THROWS_WITH(translated("()V", filling_stack(24'001)),
                      "A method uses more than 24000 locals and stack entries");
}
