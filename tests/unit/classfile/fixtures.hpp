#pragma once

#include <map>
#include <memory_resource>
#include <string>
#include <vector>

#include <vmkit/classfile/builder.hpp>
#include <vmkit/classfile/reader.hpp>
#include <vmkit/classfile/verifier.hpp>

namespace vmkit::classfile::testing {

/// A class with the bytes and the arena that its view needs.
struct loaded_class {
    std::vector<std::uint8_t> bytes;
    std::pmr::monotonic_buffer_resource arena;
    class_file file;

    explicit loaded_class(std::vector<std::uint8_t> from, read_options options = {})
        : bytes{std::move(from)}, file{read_class(bytes, arena, options)} {}
};

/// A corner of the class library, which notes the questions that would load a class.
class small_library : public class_hierarchy {
public:
    std::vector<std::string> questions;

    explicit small_library(const class_file& current) : current_{current} {}

    bool is_interface(std::string_view name) override {
        questions.push_back(formatted("interface? {}", name));
        return name == "java/util/List" || name == "java/lang/Runnable" || name == "java/lang/Cloneable";
    }
    bool is_subclass(std::string_view name, std::string_view ancestor) override {
        questions.push_back(formatted("{} extends? {}", name, ancestor));
        return descends(name == current_.name() ? current_.super_name() : name, ancestor);
    }
    bool is_superclass_of_current(std::string_view name) override { return descends(current_.super_name(), name); }
    bool is_protected_in_other_package(std::string_view superclass, std::string_view name, std::string_view) override {
        return name == "clone" || name == "modCount" || (superclass == "java/util/AbstractList" && name == "<init>");
    }

private:
    static bool descends(std::string_view name, std::string_view ancestor) {
        const std::map<std::string_view, std::string_view> superclasses{{"java/lang/Integer", "java/lang/Number"},
                                                                        {"java/lang/Error", "java/lang/Throwable"}};
        if (name == ancestor || ancestor == "java/lang/Object") return true;
        return superclasses.contains(name) && descends(superclasses.at(name), ancestor);
    }

    const class_file& current_;
};

/// "ok", or the kind and the message of the error from reading and verifying the class.
inline std::string verdict(std::vector<std::uint8_t> bytes, read_options options = {}) {
    try {
        const loaded_class loaded{std::move(bytes), options};
        small_library library{loaded.file};
        if (has_stack_maps(loaded.file)) verify_class(loaded.file, library);
        return "ok";
    } catch (const error& fault) {
        constexpr const char* kinds[] = {"format", "version", "verify", "no class", "incompatible"};
        return formatted("{}: {}", kinds[static_cast<int>(fault.kind())], fault.what());
    }
}

/// The verdict on a class `C` that `shape` has filled in.
inline std::string verdict_on_class(void shape(class_builder&), std::string_view super_name = "java/lang/Object") {
    class_builder built{"C", super_name};
    shape(built);
    return verdict(built.build());
}

/// The verdict on a static method with four stack slots and four locals.
inline std::string verdict_on_code(std::string_view descriptor, void write(code_builder&)) {
    class_builder built{"C"};
    write(built.method(acc_static, "m", descriptor).code(4, 4));
    return verdict(built.build());
}

/// A class that uses most of the format.
inline std::vector<std::uint8_t> rich_class() {
    using enum opcode;
    class_builder c{"p/C"};
    pool_builder& pool = c.pool;
    c.implement("java/lang/Runnable");
    c.field(acc_static, "big", "J").attribute("ConstantValue", byte_writer{}.u2(pool.long_value(-5'000'000'000)));
    c.field(acc_private, "list", "Ljava/util/List;")
        .attribute("Signature", byte_writer{}.u2(pool.utf8("Ljava/util/List<TT;>;")))
        .attribute("RuntimeVisibleAnnotations", byte_writer{}
                                                    .u2(2)
                                                    .u2(pool.utf8("LA;"))
                                                    .u2(1)
                                                    .u2(pool.utf8("value"))
                                                    .u1('[')
                                                    .u2(1)
                                                    .u1('I')
                                                    .u2(pool.int_value(7))
                                                    .u2(pool.utf8("LB;"))
                                                    .u2(0));

    const auto factory = pool.member_ref(constant_tag::method_ref, "p/C", "link", "()V");
    const auto bootstrap = c.bootstrap_method(pool.method_handle(reference_kind::invoke_static, factory),
                                              {pool.double_value(0.5), pool.string("text")});
    member_builder& method = c.method(acc_static, "m", "(I[J)J");
    method.attribute("Exceptions", byte_writer{}.u2(1).u2(pool.class_("java/lang/Error")));
    method.attribute("MethodParameters", byte_writer{}.u1(1).u2(pool.utf8("n")).u2(acc_final));
    code_builder& code = method.code(4, 2);
    code.label("try").op(iload_0).table_switch(3, {"load", "call"}, "call");
    code.label("load").frame({"I", "[J"}).ops({aload_1, iload_0, laload, lreturn});
    code.label("call").frame({}).invoke_dynamic(pool.dynamic(bootstrap, "get", "()J")).op(lreturn);
    code.label("catch").frame({}, {"Ljava/lang/Error;"}).op(athrow).handler("try", "catch", "catch", "java/lang/Error");
    code.attribute("LineNumberTable", byte_writer{}.u2(2).u2(24).u2(11).u2(1).u2(10));
    code.attribute("LocalVariableTable",
                   byte_writer{}.u2(1).u2(0).u2(28).u2(pool.utf8("longs")).u2(pool.utf8("[J")).u2(1));

    c.attribute("SourceFile", byte_writer{}.u2(pool.utf8("C.java")));
    c.attribute("NestMembers", byte_writer{}.u2(1).u2(pool.class_("p/C$D")));
    c.attribute("PermittedSubclasses", byte_writer{}.u2(1).u2(pool.class_("p/C$D")));
    c.attribute("InnerClasses",
                byte_writer{}.u2(1).u2(pool.class_("p/C$D")).u2(pool.class_("p/C")).u2(pool.utf8("D")).u2(acc_static));
    c.attribute("EnclosingMethod", byte_writer{}.u2(pool.class_("p/Outer")).u2(0));
    c.attribute("Record", byte_writer{}.u2(1).u2(pool.utf8("x")).u2(pool.utf8("I")).u2(0));
    return c.build();
}

}  // namespace vmkit::classfile::testing

/// Checks how a verdict starts. Variadic, because the lambdas hold commas.
#define CHECK_VERDICT(expected, ...) CHECK_THAT((__VA_ARGS__), Catch::StartsWith(expected))
