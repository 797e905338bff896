#include <catch2/catch.hpp>

#include <vmkit/code/ops/calls.hpp>

#include "translated.hpp"

using namespace vmkit;
using namespace vmkit::code;
using classfile::code_builder;
using code::testing::translated;
using registers = std::vector<reg>;

namespace {

using enum classfile::opcode;

constexpr reg a0 = argument_register(0);

/// The references in the frame at the method's last call: before it is made, or while the callee runs.
registers at_last_call(const translated& method, bool is_made, const registers& reference_arguments = {}) {
    const flow_graph graph{method.code};
    const std::string listing = disassemble(method.code);
    const auto calls_start = listing.begin() + static_cast<std::ptrdiff_t>(listing.rfind("call_static"));
    const code_pointer call = graph[std::count(listing.begin(), calls_start, '\n')].pc;
    const auto* result = reinterpret_cast<const std::byte*>(&instruction_at<call_site>(call).result());
    return reference_registers(method.code, is_made ? call + (result - call) : call, reference_arguments);
}

code_builder& make(code_builder& code) { return code.member(invokestatic, "C", "make", "()Ljava/lang/Object;"); }
code_builder& collect(code_builder& code) { return code.member(invokestatic, "C", "collect", "()V"); }

}  // namespace

TEST_CASE("a variable is in the map while it holds a reference, even if it is never read") {
    const translated kept{"(LC;)V", [](code_builder& code) { collect(make(code).op(astore_1)).op(return_); }};
    CHECK(at_last_call(kept, true, {a0}) == registers{a0, own_register(0)});

    const translated reused{"(LC;)V", [](code_builder& code) { collect(code.ops({iconst_1, istore_0})).op(return_); }};
    CHECK(at_last_call(reused, true, {a0}).empty());
}

TEST_CASE("a temporary is in the map only while it is live") {
    const translated returned{"()LC;", [](code_builder& code) { collect(make(code)).op(areturn); }};
    CHECK(at_last_call(returned, true) == registers{own_register(0)});

    const translated dropped{"()V", [](code_builder& code) { collect(make(code)).ops({pop, return_}); }};
    CHECK(at_last_call(dropped, true).empty());
}

TEST_CASE("an argument leaves the caller's map once the call is made") {
    const translated method{"()LC;", [](code_builder& code) {
                                make(code).member(invokestatic, "C", "pass", "(Ljava/lang/Object;)LC;").op(areturn);
                            }};
    CHECK(at_last_call(method, false) == registers{own_register(0)});
    CHECK(at_last_call(method, true).empty());
}

TEST_CASE("a variable that is a reference on only one path is not in the map") {
    const auto joining = [](classfile::opcode load, classfile::opcode store) {
        return [=](code_builder& code) {
            code.ops({load, store, iload_0}).jump(ifeq, "join");
            collect(make(code).op(astore_1).label("join")).op(return_);
        };
    };
    CHECK(at_last_call(translated{"(I)V", joining(iconst_1, istore_1)}, true).empty());
    CHECK(at_last_call(translated{"(I)V", joining(aconst_null, astore_1)}, true) == registers{own_register(0)});
}

TEST_CASE("a handler's map has the variables that are references at every throw") {
    const translated method{"(LC;)V", [](code_builder& code) {
                                collect(code.ops({aconst_null, astore_1}).label("try"));
                                collect(code.ops({iconst_1, istore_1})).label("end").op(return_);
                                collect(code.label("catch").op(pop)).op(return_).handler("try", "end", "catch");
                            }};
    CHECK(at_last_call(method, true, {a0}) == registers{a0});
}
