#include "fixtures.hpp"

namespace embed_tests {

using embed::lookup_error;

static_assert(embed::text_of(embed::descriptor_of<int(const std::string&, std::vector<ref<"a.B$C">>, bool)>) ==
              "(Ljava/lang/String;[La/B$C;Z)I");
static_assert(embed::text_of(embed::descriptor_of<void(std::optional<long>, ref<"int[][]">)>) ==
              "(Ljava/lang/Long;[[I)V");

TEST_CASE("handles call constructors, and static, virtual and interface methods") {
    CHECK(java("java.lang.Math").static_method<int(int, int)>("max")(1, 2) == 2);

    const ref<"Subject"> subject = java("Subject").constructor<int>()(7);
    CHECK(java("Base").method<std::string()>("kind")(subject) == "subject");
    CHECK(java("Named").method<std::string()>("name")(subject) == "number 7");
    CHECK(java("Subject").method<std::string()>("greeting")(subject) == "Hello, number 7");
    CHECK(java("java.lang.CharSequence").method<int()>("length")("four") == 4);

    const ref<"java.util.List"> list = java("java.util.ArrayList").construct(16);
    const embed::method_ref<bool(ref<>)> add = java("java.util.List").method<bool(ref<>)>("add");
    add(list, "text");
    add(list, 2.5);
    add(list, nullptr);
    CHECK(list.to_string() == "[text, 2.5, null]");
}

TEST_CASE("a call by name picks the overload that Java would") {
    const class_ref subject = java("Subject");
    const auto pick = [&](auto... arguments) { return subject.call<std::string>("pick", arguments...); };
    for (const char* const round : {"chosen", "remembered"}) {
        CAPTURE(round);
        CHECK(pick(short{1}) == "int");
        CHECK(pick(1L) == "long");
        CHECK(pick(1.5F) == "double");
        CHECK(pick(true) == "Object");
        CHECK(pick("text") == "CharSequence");
        CHECK(pick(nullptr) == "CharSequence");
        CHECK(pick(shared_vm().to_java(1)) == "Object");
        CHECK(pick(shared_vm().to_java("text")) == "CharSequence");
        CHECK(pick(ref<"java.io.Serializable">{shared_vm().to_java("text")}) == "Object");
        CHECK(pick(1, u'a', 3) == "rest [97, 3]");
        CHECK(pick(1, std::vector{2}) == "rest [2]");
    }
    CHECK(subject.call<long>("twice", shared_vm().to_java(4)) == 8);
    CHECK(subject.call<std::string>("either", std::optional<int>{}) == "Integer");
    CHECK(java("java.lang.String").call<std::string>("format", "%d %s", 1, "two") == "1 two");
    CHECK(java("java.lang.String").call<std::string>("format", "bare") == "bare");
    CHECK(java("java.lang.StringBuilder").construct("a").call("append", 1).call("append", "b").call<int>("length") ==
          3);
    CHECK(subject.construct("12").call<std::string>("greeting") == "Hello, number 12");
    CHECK(java("java.util.List").call("of", 3, 4).call<long>("get", 1) == 4);
}

TEST_CASE("a result that cannot convert is refused before the call") {
    const class_ref subject = java("Subject");
    const long before = subject.call<long>("count");
    CHECK(message_from<lookup_error>([&] { subject.call<int>("count"); }) ==
          "Subject.count returns long, which does not convert to int");
    CHECK(subject.call<double>("count") == before + 1);
}

TEST_CASE("fields are read and written") {
    const class_ref type = java("Subject");
    const ref<> subject = type.construct(3);
    CHECK(type.field<int>("id").get(subject) == 3);
    CHECK(type.field<bool>("hidden").get(subject));
    type.field<double>("level").set(subject, 0.5);
    CHECK(type.field<double>("level").get(subject) == 0.5);
    type.field<std::vector<int>>("numbers").set(subject, {4, 5});
    CHECK(type.field<std::vector<int>>("numbers").get(subject) == std::vector{4, 5});
    type.static_field<std::string>("motto").set("steady");
    CHECK(type.static_field<std::string>("motto").get() == "steady");

    CHECK(message_from<embed::access_error>([&] { type.field<int>("id").set(subject, 4); }) ==
          "The field Subject.id is final");
    CHECK_THROWS_AS(type.static_field<int>("LIMIT").set(1), embed::access_error);
    CHECK(type.static_field<int>("LIMIT").get() == 9);
}

TEST_CASE("a class is initialised by its first use, as in Java") {
    const auto initialised = java("Subject").static_field<ref<"java.util.List">>("initialised").get();
    const class_ref child = java("Subject$Child");
    const auto inherited = child.static_method<int()>("inherited");
    const auto own = child.static_field<int>("own");
    CHECK(initialised.to_string() == "[]");
    CHECK(inherited() == 1);
    CHECK(initialised.to_string() == "[Parent]");
    CHECK(own.get() == 2);
    CHECK(initialised.to_string() == "[Parent, Child]");

    const auto run = java("Subject$Broken").static_method<void()>("run");
    CHECK(thrown_by<embed::java_error>(run).class_name() == "java.lang.ExceptionInInitializerError");
    CHECK(thrown_by<embed::java_error>(run).class_name() == "java.lang.NoClassDefFoundError");
}

TEST_CASE("a wrong name or signature lists the near matches") {
    const class_ref math = java("java.lang.Math");
    CHECK(message_from<lookup_error>([&] { math.static_method<double(double)>("sqtr"); }) ==
          "java.lang.Math has no static method double sqtr(double). Near matches:\n    static double sqrt(double)");
    CHECK_THAT(message_from<lookup_error>([&] { math.static_method<int(int)>("max"); }),
               Contains("static long max(long, long)"));
    CHECK_THAT(message_from<lookup_error>([&] { math.method<int(int)>("abs"); }),
               Contains("no instance method int abs(int)") && Contains("static int abs(int)"));
    CHECK_THAT(message_from<lookup_error>([&] { math.call("abs", "text"); }), Contains("abs(java.lang.String)"));

    const class_ref subject = java("Subject");
    CHECK_THAT(message_from<lookup_error>([&] { subject.construct(1.5); }), Contains("Subject(java.lang.String)"));
    CHECK_THAT(message_from<lookup_error>([&] { subject.field<int>("Level"); }), Contains("double level"));
    CHECK_THAT(message_from<lookup_error>([&] { subject.call("either", nullptr); }),
               Contains("ambiguous") && Contains("either(java.lang.Integer)"));
    CHECK_THROWS_AS(subject.static_method<void()>("<clinit>"), lookup_error);
    CHECK_THROWS_AS(subject.construct().call("<init>"), lookup_error);
    for (const char* const name : {"Base", "Named", "int[]", "int", "java.lang.Class"}) {
        CHECK_THAT(message_from<lookup_error>([&] { java(name).construct(); }), Contains("cannot be constructed"));
    }
}

TEST_CASE("a signature-polymorphic method is refused, with the way round it") {
    const ref<> variable = java("java.lang.invoke.MethodHandles").call("arrayElementVarHandle", java("int[]"));
    const std::vector numbers{4, 5};
    CHECK(message_from<lookup_error>([&] { variable.call("get", numbers, 1); }) ==
          "java.lang.invoke.VarHandle.get is signature-polymorphic, so only Java code can call it. "
          "Call invokeWithArguments on the result of toMethodHandle instead");

    const ref<> mode = java("java.lang.invoke.VarHandle$AccessMode").call("valueOf", "GET");
    const ref<> getter = variable.call("toMethodHandle", mode);
    CHECK(getter.call<int>("invokeWithArguments", numbers, 1) == 5);

    const auto names_cause = Contains("signature-polymorphic");
    const class_ref handles = java("java.lang.invoke.MethodHandle");
    CHECK_THROWS_WITH(getter.call("invoke", numbers, 1), names_cause);
    CHECK_THROWS_WITH(handles.method<int(std::vector<int>, int)>("invokeExact"), names_cause);
    CHECK_THROWS_WITH(handles.method<ref<>(std::vector<ref<>>)>("invoke"), names_cause);
}

TEST_CASE("a wrong class name lists the near matches") {
    const auto complaint = [](std::string_view name) { return message_from<lookup_error>([&] { java(name); }); };
    CHECK(complaint("Isolatde") == "The loader 'app' has no class Isolatde. Near matches:\n    Isolated");
    CHECK_THAT(complaint("java.util.zip.Adlre32"), Contains("java.util.zip.Adler32"));
    CHECK_THAT(complaint("java.lang.ArrayList"), Contains("java.util.ArrayList"));
    CHECK_THAT(complaint("java.util.Map.Entry"), Contains("java.util.Map$Entry"));
    for (const char* const name : {"", "a..b", "[I", "void[]", "a;b"})
        CHECK_THAT(complaint(name), Contains("not the name of a class"));
    CHECK_THROWS_AS(shared_vm().find_class("Subject", nullptr), lookup_error);
    CHECK(java("java.lang.String[][]").name() == "java.lang.String[][]");
}

TEST_CASE("a method that asks for its caller finds one on the class path") {
    CHECK(java("java.lang.Class").call<class_ref>("forName", "Subject") == java("Subject"));
    CHECK(java("java.util.logging.Logger").call("getLogger", "host").call<std::string>("getName") == "host");
    CHECK_FALSE(java("java.util.ServiceLoader").call("load", java("Subject")).call("iterator").call<bool>("hasNext"));

    class_ref found;
    shared_vm()
        .implement<"java.lang.Runnable">([&] { found = java("java.lang.Class").call<class_ref>("forName", "Subject"); })
        .call("run");
    CHECK(found == java("Subject"));
}

}  // namespace embed_tests
