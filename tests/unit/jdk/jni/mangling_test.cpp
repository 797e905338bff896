#include <catch2/catch.hpp>

#include <vmkit/jdk/jni/mangling.hpp>

using namespace vmkit::jdk::jni;

TEST_CASE("a native method's short name joins its package, class and name") {
    CHECK(short_name("java/lang/Object", "getClass") == "Java_java_lang_Object_getClass");
    CHECK(short_name("my_app/Outer$Inner", "do_it") == "Java_my_1app_Outer_00024Inner_do_1it");
    CHECK(short_name("C", "caf\xC3\xA9") == "Java_C_caf_000e9");
    CHECK(short_name("C", "\xED\xA0\xB5\xED\xB2\x9C") == "Java_C__0d835_0dc9c");
}

TEST_CASE("a native method's long name adds its parameters") {
    CHECK(long_name("p/C", "f", "()V") == "Java_p_C_f__");
    CHECK(long_name("p/C", "f", "(I[[JLjava/lang/String;)Lp/C;") == "Java_p_C_f__I_3_3JLjava_lang_String_2");
    CHECK(long_name("p/C", "f", "(La)b;)La)b;") == "Java_p_C_f__La_00029b_2");
}

TEST_CASE("a name that could be taken for another has no mangled form") {
    CHECK(short_name("p/1C", "f") == std::nullopt);
    CHECK(short_name("p/C", "0f") == std::nullopt);
    CHECK(long_name("p/C", "f", "(Lp/3D;)V") == std::nullopt);
    CHECK(short_name("p/4C", "f1") == "Java_p_4C_f1");
}
