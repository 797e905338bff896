#include <catch2/catch.hpp>

#include "fixtures.hpp"

namespace vmkit::classfile::testing {

using enum opcode;

TEST_CASE("a class's parts read back as they were written, trusted or not") {
    const loaded_class loaded{rich_class(), {.trusted = GENERATE(false, true)}};
    const class_file& file = loaded.file;
    const constant_pool& pool = file.pool;
    CHECK(file.name() == "p/C");
    CHECK(file.super_name() == "java/lang/Object");
    CHECK(pool.class_name(file.interfaces[0]) == "java/lang/Runnable");
    CHECK(pool.long_value(file.constant_value(file.fields[0])) == -5'000'000'000);
    CHECK(file.signature(file.fields[1]) == "Ljava/util/List<TT;>;");
    CHECK(!file.signature(file));
    CHECK(file.has_annotation(file.fields[1], "LB;"));
    CHECK(!file.has_annotation(file.fields[1], "LC;"));
    CHECK(file.source_file() == "C.java");
    CHECK(file.nest_host() == 0);
    CHECK(pool.class_name(file.nest_members()[0]) == "p/C$D");
    CHECK(file.permitted_subclasses()->size() == 1);
    CHECK(pool.utf8(file.inner_classes()[0].name_index) == "D");
    CHECK(pool.class_name(file.enclosing_method()->class_index) == "p/Outer");
    CHECK(file.name(file.record_components[0]) == "x");

    const bootstrap_specifier bootstrap = file.bootstrap_method(0);
    CHECK(pool.member_ref(pool.method_handle(bootstrap.method_handle_index).member_index).name == "link");
    CHECK(pool.double_value(bootstrap.arguments[0]) == 0.5);
    CHECK(pool.string(bootstrap.arguments[1]) == "text");

    const member& method = file.methods[0];
    CHECK(pool.class_name(file.exceptions(method)[0]) == "java/lang/Error");
    CHECK((*file.method_parameters(method))[0].flags == acc_final);
    const code_attribute code = *file.code(method);
    CHECK(code.max_stack == 4);
    CHECK(code.handlers[0].handler_pc == code.bytes.size() - 1);
    CHECK(file.line_number(code, 0) == -1);
    CHECK(file.line_number(code, 23) == 10);
    CHECK(file.line_number(code, 24) == 11);
    CHECK(file.local_variable_name(code, 1, 24) == "longs");
    CHECK(file.local_variable_name(code, 1, 29).empty());
}

TEST_CASE("a pool accessor refuses an index of another kind") {
    const loaded_class loaded{rich_class()};
    CHECK_THROWS_AS(loaded.file.pool.utf8(0), error);
    CHECK_THROWS_AS(loaded.file.pool.utf8(loaded.file.this_class_index), error);
    CHECK_THROWS_AS(loaded.file.pool.member_ref(loaded.file.pool.size()), error);
}

TEST_CASE("versions 45 to 61 are read, and previews only on request") {
    const auto on_version = [](std::uint16_t major, std::uint16_t minor, bool enable_preview = false) {
        class_builder c{"C"};
        c.major_version = major;
        c.minor_version = minor;
        return verdict(c.build(), {.enable_preview = enable_preview, .name = "C"});
    };
    CHECK_VERDICT("ok", on_version(45, 3));
    CHECK_VERDICT("ok", on_version(55, 7));
    CHECK_VERDICT("ok", on_version(61, 65535, true));
    CHECK_VERDICT("version: C (class file version 44.0)", on_version(44, 0));
    CHECK_VERDICT("version: C has been compiled by a more recent version", on_version(62, 0));
    CHECK_VERDICT("version: C (class file version 56.1)", on_version(56, 1));
    CHECK_VERDICT("version: C (class file version 60.65535)", on_version(60, 65535, true));
    CHECK_VERDICT("version: Preview features are not enabled for C", on_version(61, 65535));
}

TEST_CASE("an attribute from a later version means nothing") {
    class_builder c{"C"};
    c.major_version = version::java_8;
    c.attribute("NestHost", byte_writer{}.u1(9));
    CHECK(loaded_class{c.build()}.file.nest_host() == 0);
}

TEST_CASE("an old class initialiser is static whatever its flags") {
    class_builder c{"C"};
    c.major_version = version::java_6;
    c.method(acc_native | acc_private, "<clinit>", "()V").code(0, 0).op(return_);
    CHECK(loaded_class{c.build()}.file.methods[0].flags == acc_static);
}

TEST_CASE("annotations nested without end stop the search, not the stack") {
    class_builder c{"C"};
    byte_writer annotations = byte_writer{}.u2(2).u2(c.pool.utf8("LA;")).u2(1).u2(c.pool.utf8("value"));
    for (int depth = 0; depth < 200'000; ++depth) annotations.u1('[').u2(1);
    c.attribute("RuntimeVisibleAnnotations", annotations);
    const loaded_class loaded{c.build()};
    CHECK(loaded.file.has_annotation(loaded.file, "LA;"));
    CHECK(!loaded.file.has_annotation(loaded.file, "LB;"));
}

// clang-format off
TEST_CASE("a malformed pool is refused") {
    using builder = class_builder&;
    CHECK_VERDICT("format: Illegal UTF8", verdict_on_class([](builder c) { c.pool.utf8("\xff"); }));
    CHECK_VERDICT("format: Illegal class name", verdict_on_class([](builder c) { c.pool.class_("a.b"); }));
    CHECK_VERDICT("format: Illegal method sig", verdict_on_class([](builder c) { c.pool.method_type("(V)V"); }));
    CHECK_VERDICT("format: Missing BootstrapMethods", verdict_on_class([](builder c) { c.pool.dynamic(0, "x", "I"); }));
    CHECK_VERDICT("format: Unknown constant tag 2", verdict_on_class([](builder c) {
        c.pool.add(constant_tag{2}, {});
    }));
    CHECK_VERDICT("format: Illegal field signature", verdict_on_class([](builder c) {
        c.pool.member_ref(constant_tag::field_ref, "C", "f", "()V");
    }));
    CHECK_VERDICT("format: Bad method name", verdict_on_class([](builder c) {
        const auto method = c.pool.member_ref(constant_tag::method_ref, "C", "m", "()V");
        c.pool.method_handle(reference_kind::new_invoke_special, method);
    }));
}

TEST_CASE("malformed declarations are refused") {
    using builder = class_builder&;
    CHECK_VERDICT("no class", verdict_on_class([](builder c) { c.flags = acc_module; }));
    CHECK_VERDICT("format: Illegal class modifiers", verdict_on_class([](builder c) { c.flags = acc_interface; }));
    CHECK_VERDICT("format: Invalid superclass", verdict_on_class([](builder) {}, ""));
    CHECK_VERDICT("format: Absent Code", verdict_on_class([](builder c) { c.method(0, "m", "()V"); }));
    CHECK_VERDICT("format: Field f has illegal modifiers", verdict_on_class([](builder c) {
        c.field(acc_final | acc_volatile, "f", "I");
    }));
    CHECK_VERDICT("format: Method m has illegal modifiers", verdict_on_class([](builder c) {
        c.method(acc_abstract | acc_static, "m", "()V");
    }));
    CHECK_VERDICT("format: Duplicate field name \"f\"", verdict_on_class([](builder c) {
        c.field(0, "f", "I");
        c.field(acc_static, "f", "I");
    }));
    CHECK_VERDICT("format: Duplicate interface", verdict_on_class([](builder c) {
        c.implement("java/lang/Runnable");
        c.implement("java/lang/Runnable");
    }));
    CHECK_VERDICT("format: Too many arguments", verdict_on_class([](builder c) {
        c.method(acc_native, "m", "(" + std::string(255, 'I') + ")V");
    }));
    CHECK_VERDICT("format: Arguments can't fit", verdict_on_code("(JJI)V", [](code_builder& m) { m.op(return_); }));
}

TEST_CASE("malformed attributes are refused") {
    using builder = class_builder&;
    CHECK_VERDICT("format: Invalid method Code length", verdict_on_code("()V", [](code_builder&) {}));
    CHECK_VERDICT("format: Wrong SourceFile attribute length 3", verdict_on_class([](builder c) {
        c.attribute("SourceFile", byte_writer{}.u2(c.pool.utf8("C.java")).u1(0));
    }));
    CHECK_VERDICT("format: Multiple Signature attributes in", verdict_on_class([](builder c) {
        for (const char* text : {"A", "B"}) c.attribute("Signature", byte_writer{}.u2(c.pool.utf8(text)));
    }));
    CHECK_VERDICT("format: Multiple Signature attributes for field f", verdict_on_class([](builder c) {
        auto& field = c.field(0, "f", "I");
        for (const char* text : {"A", "B"}) field.attribute("Signature", byte_writer{}.u2(c.pool.utf8(text)));
    }));
    CHECK_VERDICT("format: Wrong EnclosingMethod attribute length 2", verdict_on_class([](builder c) {
        c.attribute("EnclosingMethod", byte_writer{}.u2(c.pool.class_("D")));
    }));
    CHECK_VERDICT("format: Wrong NestHost attribute length 4", verdict_on_class([](builder c) {
        c.attribute("NestHost", byte_writer{}.u2(0).u2(0));
    }));
    CHECK_VERDICT("format: Nest member class_info_index 0", verdict_on_class([](builder c) {
        c.attribute("NestMembers", byte_writer{}.u2(1).u2(0));
    }));
    CHECK_VERDICT("format: Invalid constant pool index 999 for descriptor in Record", verdict_on_class([](builder c) {
        c.attribute("Record", byte_writer{}.u2(1).u2(c.pool.utf8("x")).u2(999).u2(0));
    }));
    CHECK_THAT(verdict_on_class([](builder c) {
        c.attribute("InnerClasses", byte_writer{}.u2(1).u2(c.pool.class_("D")).u2(0).u2(0).u2(acc_module));
    }), Catch::Contains("ACC_MODULE is set"));
    CHECK_VERDICT("format: Inconsistent constant value", verdict_on_class([](builder c) {
        c.field(acc_static, "f", "J").attribute("ConstantValue", byte_writer{}.u2(c.pool.int_value(1)));
    }));
    CHECK_VERDICT("format: Conflicting NestHost", verdict_on_class([](builder c) {
        c.attribute("NestHost", byte_writer{}.u2(c.pool.class_("D")));
        c.attribute("NestMembers", byte_writer{}.u2(0));
    }));
    CHECK_VERDICT("ok", verdict_on_class([](builder c) { c.attribute("PermittedSubclasses", byte_writer{}.u2(0)); }));
    CHECK_VERDICT("format: Illegal exception table range", verdict_on_code("()V", [](code_builder& m) {
        m.label("a").op(return_).handler("a", "a", "a");
    }));
}
// clang-format on

}  // namespace vmkit::classfile::testing
