// The part of the kit that the expression compiler stands on: <vmkit/embed/dynamic.hpp>.

#include <vmkit/classfile/class_writer.hpp>

#include "fixtures.hpp"

namespace expression_tests {

namespace embed = vmkit::embed;

TEST_CASE("a dynamic value unboxes, widens, and refuses to narrow") {
    const value boxed = shared_vm().to_java(5);
    CHECK(boxed.kind() == vmkit::basic_type::int_);
    CHECK(boxed.type_key() == value{6}.type_key());
    CHECK(boxed.type(shared_vm()).name() == "java.lang.Integer");
    CHECK(boxed.as<double>() == 5.0);
    CHECK_THROWS_AS(boxed.as<std::int16_t>(), embed::conversion_error);
    CHECK_THROWS_AS(boxed.as<std::string>(), embed::conversion_error);
    CHECK_THROWS_WITH(value{}.as<int>(), "Expected int, but found null");

    const value string_class = shared_vm().find_class("java.lang.String").mirror();
    CHECK(string_class.represented_type().name() == "java.lang.String");
    CHECK(string_class.type_key() != value{shared_vm().to_java("text")}.type_key());
    CHECK(string_class.type_key() != value{shared_vm().find_class("Subject").mirror()}.type_key());
}

TEST_CASE("a member checks the values that it is given") {
    const embed::type_ref type = shared_vm().find_class("Subject");
    const embed::member_ref as_long = embed::member_ref::methods(type, "asLong").at(0);
    const embed::member_ref count = embed::member_ref::fields(type, "count").at(0);
    CHECK(embed::member_ref::methods(type, "width").size() == 3);
    CHECK(embed::member_ref::methods(type, "").empty());
    CHECK(as_long({subject(0), 3}).as<std::int64_t>() == 3);
    CHECK(count({subject(4)}).as<int>() == 1);
    CHECK_THROWS_AS(as_long({subject(0)}), embed::conversion_error);
    CHECK_THROWS_AS(as_long({subject(0), 1.5}), embed::conversion_error);
    CHECK_THROWS_AS(as_long({nullptr, 1}), embed::null_error);
    CHECK_THROWS_AS(count({1}), embed::conversion_error);
    CHECK_THROWS_AS(count({nullptr}), embed::null_error);
}

TEST_CASE("a class is defined once in a new loader") {
    vmkit::classfile::class_writer answer{"Answer"};
    answer.method(vmkit::classfile::acc_static, "get", "()I").push_int(42).return_result();
    const std::vector<std::uint8_t> bytes = answer.build();
    const auto loader = embed::new_loader(shared_vm(), nullptr);
    CHECK(embed::define_class(loader, bytes).call<int>("get") == 42);
    CHECK_THROWS_WITH(embed::define_class(loader, bytes), Contains("LinkageError"));
    CHECK_THROWS_WITH(embed::define_class(loader, std::span{bytes}.first(20)), Contains("ClassFormatError"));
}

}  // namespace expression_tests
