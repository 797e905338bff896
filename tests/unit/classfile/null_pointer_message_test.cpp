#include <catch2/catch.hpp>

#include <vmkit/classfile/null_pointer_message.hpp>

#include "fixtures.hpp"

namespace vmkit::classfile::testing {

using enum opcode;

namespace {

using code = code_builder&;

/// The message for the one-byte instruction `failing`, after `prepare`, in an instance method `m(long, int[])`.
std::string message(opcode failing, void prepare(code)) {
    class_builder c{"C"};
    code m = c.method(0, "m", "(J[I)V").code(8, 8);
    prepare(m);
    const std::size_t bci = m.bci();
    m.ops({failing, return_});
    const loaded_class loaded{c.build()};
    return null_pointer_message(loaded.file, loaded.file.methods[0], bci);
}

std::string blamed(void prepare(code)) {
    const std::string action = "Cannot read the array length";
    const std::string text = message(arraylength, prepare);
    REQUIRE(text.starts_with(action));
    return text.substr(action.size());
}

}  // namespace

TEST_CASE("the message names the action") {
    CHECK(message(athrow, [](code m) { m.op(aconst_null); }) == R"(Cannot throw exception because "null" is null)");
    CHECK(message(lastore, [](code m) { m.ops({aconst_null, iconst_0, lconst_0}); }) ==
          R"(Cannot store to long array because "null" is null)");
    CHECK(message(baload, [](code m) { m.ops({aconst_null, iconst_0}); }) ==
          R"(Cannot load from byte/boolean array because "null" is null)");
    CHECK(message(nop, [](code) {}).empty());
}

TEST_CASE("the message uses the names of the local variable table") {
    const loaded_class loaded{rich_class()};
    CHECK(null_pointer_message(loaded.file, loaded.file.methods[0], 26) ==
          R"(Cannot load from long array because "longs" is null)");
}

TEST_CASE("a call is blamed on its receiver, and a constructor call on nobody") {
    class_builder c{"C"};
    code m = c.method(acc_static, "m", "(LC;)V").code(4, 1);
    m.ops({aload_0, lconst_0, aconst_null}).member(invokevirtual, "p/D", "f", "(J[Ljava/lang/StringBuilder;)V");
    m.type(new_, "C").member(invokespecial, "C", "<init>", "()V").op(return_);
    const loaded_class loaded{c.build()};
    CHECK(null_pointer_message(loaded.file, loaded.file.methods[0], 3) ==
          R"-(Cannot invoke "p.D.f(long, StringBuilder[])" because "<parameter1>" is null)-");
    CHECK(null_pointer_message(loaded.file, loaded.file.methods[0], 9).empty());
}

// clang-format off
TEST_CASE("the message rebuilds the expression that was null") {
    CHECK(blamed([](code m) { m.op(aload_3); }) == R"( because "<parameter2>" is null)");
    CHECK(blamed([](code m) { m.ops({aconst_null, astore_3, aload_3}); }) == R"( because "<local3>" is null)");
    CHECK(blamed([](code m) {
        m.ops({aload_0, dup}).member(getfield, "C", "rows", "[[I").op(bipush, {9}).op(aaload).type(checkcast, "[I");
    }) == R"( because "this.rows[9]" is null)");
    CHECK(blamed([](code m) {
        m.op(iconst_1).type(anewarray, "[I").ops({iconst_0, ineg, aaload});
    }) == R"( because "<array>[...]" is null)");
    CHECK(blamed([](code m) {
        m.member(invokestatic, "java/lang/String", "f", "()[I");
    }) == R"-( because the return value of "String.f()" is null)-");
    CHECK(blamed([](code m) {
        m.ops({aload_3, iconst_0}).jump(ifeq, "join").ops({pop, aconst_null}).label("join");
    }).empty());
}
// clang-format on

}  // namespace vmkit::classfile::testing
