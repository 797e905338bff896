#include <catch2/catch.hpp>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/classfile/names.hpp>

using namespace vmkit::classfile;

static_assert(static_cast<int>(basic_type::long_) == 11 && size_of(basic_type::char_) == 2);
static_assert(parameter_slots("(IJ[DLa;)V") == 5 && parameter_count("(IJ[DLa;)V") == 4);
static_assert(return_descriptor("(La)b;)Lc)d;") == "Lc)d;");
static_assert(name_of(opcode::goto_) == "goto" && static_cast<int>(opcode::invokedynamic) == 186);

TEST_CASE("external names read as in Java") {
    CHECK(external_type_name("[[Ljava/lang/String;") == "java.lang.String[][]");
    CHECK(external_method_name("p/C", "m", "(I[J)V") == "void p.C.m(int, long[])");
}

TEST_CASE("only legal names and descriptors pass") {
    for (const char* name : {"a", "a/b$c", "a-b", "[I", "[[La;"}) CHECK(is_class_name(name));
    for (const char* name : {"", "/a", "a/", "a//b", "a.b", "a;", "[", "[V", "[L;", "[La"}) CHECK(!is_class_name(name));
    for (const char* text : {"", "(", "()", "(I", "(L)V", "([)V", "()VV", "I"}) CHECK(!check_method_descriptor(text));
    CHECK(check_method_descriptor("(J[J)La;") == 3u);
    CHECK(is_field_descriptor(std::string(255, '[') + 'I'));
    CHECK(!is_field_descriptor(std::string(256, '[') + 'I'));
    CHECK(is_field_name("<a>"));
    CHECK(!is_method_name("<a>"));
    CHECK(!is_field_name("a-b", name_rules::identifiers));
}

TEST_CASE("an instruction's length follows its operands and stays within the code") {
    const auto length = [](std::vector<std::uint8_t> code, std::size_t bci) { return instruction_length(code, bci); };
    CHECK(length({196, 132, 0, 1, 0, 1}, 0) == 6);
    CHECK(length({196, 0, 0, 1}, 0) == 0);
    CHECK(length({0, 171, 0, 0, 0, 0, 0, 9, 0, 0, 0, 0}, 1) == 11);
    CHECK(length({170, 0, 0, 0, 0, 0, 0, 0, 128, 0, 0, 0, 127, 255, 255, 255}, 0) == 0);
}
