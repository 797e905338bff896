#include <catch2/catch.hpp>

#include "fixtures.hpp"

namespace vmkit::classfile::testing {

using enum opcode;

namespace {

using code = code_builder&;

constexpr const char* base = "java/util/AbstractList";

/// The method belongs to `C`, a subclass of `base` with an int field `own`.
std::string verdict_on_method(const char* name, const char* descriptor, void write(code)) {
    class_builder c{"C", base};
    c.field(0, "own", "I");
    write(c.method(0, name, descriptor).code(4, 4));
    return verdict(c.build());
}

std::string verdict_on_constructor(void write(code)) { return verdict_on_method("<init>", "()V", write); }

code construct(code m, const char* holder) { return m.member(invokespecial, holder, "<init>", "()V"); }

}  // namespace

// clang-format off
TEST_CASE("a constructor initialises its object before it uses it or returns") {
    CHECK_VERDICT("ok", verdict_on_constructor([](code m) {
        m.ops({aload_0, iconst_1}).member(putfield, "C", "own", "I");
        construct(m.op(aload_0), base).op(return_);
    }));
    CHECK_VERDICT("verify: Constructor must call", verdict_on_constructor([](code m) { m.op(return_); }));
    CHECK_VERDICT("verify: Bad <init>", verdict_on_constructor([](code m) {
        construct(m.op(aload_0), "java/lang/Object").op(return_);
    }));
    CHECK_VERDICT("verify: Bad type", verdict_on_constructor([](code m) {
        m.ops({aload_0, iconst_1}).member(putfield, "C", "modCount", "I");
        construct(m.op(aload_0), base).op(return_);
    }));
    CHECK_VERDICT("verify: Instruction type does not match", verdict_on_constructor([](code m) { m.op(nop).frame({}).op(return_); }));
}

TEST_CASE("no handler can catch the failure of super() and carry on") {
    CHECK_VERDICT("verify: Stack map does not match", verdict_on_constructor([](code m) {
        construct(m.op(aload_0).label("try"), base).label("end").op(return_).handler("try", "end", "catch");
        m.label("catch").frame({}, {"Ljava/lang/Throwable;"}).op(return_);
    }));
    CHECK_VERDICT("verify: Stack map does not match", verdict_on_constructor([](code m) {
        construct(m.op(aload_0).label("try"), base).label("end").op(return_).handler("try", "end", "catch");
        m.label("catch").frame({"uninitializedThis"}, {"Ljava/lang/Throwable;"}).op(athrow);
    }));
}

TEST_CASE("a loop may run while an object awaits its constructor") {
    CHECK_VERDICT("ok", verdict_on_constructor([](code m) {
        m.label("loop").frame({"uninitializedThis"}).op(iconst_0).jump(ifne, "loop");
        construct(m.op(aload_0), base).op(return_);
    }));
    CHECK_VERDICT("ok", verdict_on_code("()V", [](code m) {
        m.label("new").type(new_, "C").label("loop").frame({}, {"@new"}).op(iconst_0).jump(ifne, "loop");
        construct(m, "C").op(return_);
    }));
}

TEST_CASE("a new object is initialised once, by its own class's constructor") {
    CHECK_VERDICT("ok", verdict_on_code("()LC;", [](code m) {
        construct(m.type(new_, "C").ops({dup, astore_0}), "C").ops({aload_0, areturn});
    }));
    CHECK_VERDICT("verify: Bad return type", verdict_on_code("()LC;", [](code m) { m.type(new_, "C").op(areturn); }));
    CHECK_VERDICT("verify: Call to wrong", verdict_on_code("()V", [](code m) {
        construct(m.type(new_, "C"), "java/lang/Object").op(return_);
    }));
    CHECK_VERDICT("verify: Bad operand type", verdict_on_code("()V", [](code m) {
        construct(construct(m.type(new_, "C").op(dup), "C"), "C").op(return_);
    }));
}

TEST_CASE("another package's protected member is used only on the current class") {
    CHECK_VERDICT("ok", verdict_on_method("m", "()I", [](code m) {
        m.op(aload_0).member(getfield, base, "modCount", "I").op(ireturn);
    }));
    CHECK_VERDICT("verify: Bad access to protected", verdict_on_method("m", "(Ljava/util/AbstractList;)I", [](code m) {
        m.op(aload_1).member(getfield, base, "modCount", "I").op(ireturn);
    }));
    CHECK_VERDICT("verify: Bad access to protected", verdict_on_method("m", "()V", [](code m) {
        construct(m.type(new_, base), base).op(return_);
    }));
    constexpr auto clone = [](code m) {
        m.op(aload_0).member(invokevirtual, "java/lang/Object", "clone", "()Ljava/lang/Object;").op(return_);
    };
    CHECK_VERDICT("ok", verdict_on_code("([I)V", clone));
    CHECK_VERDICT("verify: Bad access to protected", verdict_on_code("(Ljava/lang/Object;)V", clone));
}

TEST_CASE("invokespecial calls an ancestor's method on the current class") {
    CHECK_VERDICT("verify: Bad invokespecial", verdict_on_method("m", "()V", [](code m) {
        m.op(aload_0).member(invokespecial, "java/lang/Integer", "m", "()V").op(return_);
    }));
    CHECK_VERDICT("verify: Bad type", verdict_on_method("m", "(Ljava/util/AbstractList;)V", [](code m) {
        m.op(aload_1).member(invokespecial, base, "clear", "()V").op(return_);
    }));
    CHECK_VERDICT("verify: Illegal call", verdict_on_method("m", "()V", [](code m) {
        m.op(aload_0).member(invokevirtual, "C", "<init>", "()V").op(return_);
    }));
}
// clang-format on

}  // namespace vmkit::classfile::testing
