#include <limits>

#include "fixtures.hpp"

namespace embed_tests {
struct seconds {
    long count;
};
}  // namespace embed_tests

template <>
struct vmkit::embed::converter<embed_tests::seconds> {
    using java_type = ref<"java.time.Duration">;

    static java_type to_java(jvm& vm, embed_tests::seconds time) {
        return vm.find_class("java.time.Duration").call("ofSeconds", time.count);
    }
    static embed_tests::seconds from_java(jvm&, const java_type& time) { return {time.call<long>("getSeconds")}; }
};

namespace embed_tests {

using embed::conversion_error;
using embed::null_error;
using namespace std::string_literals;

template <class T>
T there_and_back(const T& given) {
    return shared_vm().to_java(given).template as<T>();
}

TEST_CASE("numbers keep their values") {
    const auto all =
        java("Subject").static_method<std::string(bool, std::uint8_t, char16_t, short, int, long, float, double)>(
            "all");
    CHECK(all(true, 255, u'\uffff', -2, -3, std::numeric_limits<long>::min(), 0.25F, -1e300) ==
          "true -1 65535 -2 -3 -9223372036854775808 0.25 -1.0E300");
    CHECK(there_and_back(std::byte{200}) == std::byte{200});
    CHECK(there_and_back(4'000'000'000U) == 4'000'000'000U);
    CHECK(java("Subject").call<bool>("isTheTrue", true));

    CHECK_THROWS_AS(shared_vm().to_java(std::numeric_limits<std::size_t>::max()), conversion_error);
    CHECK_THROWS_AS(shared_vm().to_java(-1).as<std::size_t>(), conversion_error);
    CHECK(message_from<conversion_error>([] { shared_vm().to_java(1L).as<int>(); }) ==
          "Expected int, but found java.lang.Long");
}

TEST_CASE("text is UTF-8, and crosses whole or not at all") {
    const auto code_points = java("Subject").static_method<std::string(std::string_view)>("codePoints");
    CHECK(code_points("a\0é€🍰"s) == "[97, 0, 233, 8364, 127856]");
    for (const std::string& text : {""s, "a\0b"s, "café"s, "\0🍰"s}) CHECK(there_and_back(text) == text);

    for (const char* const invalid : {"ab\xff", "ab\xc3", "ab\xc0\x80", "ab\xed\xa0\x80", "ab\xf4\x90\x80\x80"}) {
        CHECK(message_from<conversion_error>([&] { code_points(invalid); }) == "The text is not valid UTF-8 at byte 2");
    }
    const std::u16string lone{u'a', 0xd800, u'b'};
    CHECK(there_and_back(lone) == lone);
    CHECK_THAT(message_from<conversion_error>([&] { shared_vm().to_java(lone).as<std::string>(); }),
               Contains("lone surrogate at index 1"));
}

TEST_CASE("null is an empty optional, and an error where a value is needed") {
    const class_ref subject = java("Subject");
    const auto same_number = subject.static_method<std::optional<int>(std::optional<int>)>("same");
    CHECK(same_number(1000) == 1000);
    CHECK_FALSE(same_number(std::nullopt));
    CHECK_FALSE(
        subject.static_method<std::optional<std::string>(const char*)>("same")(static_cast<const char*>(nullptr)));
    CHECK_FALSE(ref<>{}.as<std::optional<int>>());
    CHECK_FALSE(ref<>{}.as<class_ref>());

    CHECK(message_from<null_error>([&] { subject.static_method<std::string(std::string)>("same")(nullptr); }) ==
          "Expected java.lang.String, but found null");
    CHECK_THROWS_AS(subject.call<int>("same", std::optional<int>{}), null_error);
    CHECK_THROWS_AS(ref<>{}.as<std::string>(), null_error);
    CHECK(message_from<null_error>([] { ref<"Subject">{}.call("name"); }) == "Cannot call name on a null Subject");
    CHECK(message_from<null_error>([&] { subject.method<std::string()>("name")(nullptr); }) ==
          "The receiver of Subject.name must be Subject, but is null");
    CHECK_THROWS_AS(subject.field<int>("id").get(ref<>{}), null_error);
    CHECK_THROWS_AS(embed::static_method_ref<void()>{}(), null_error);
    CHECK_THROWS_AS(class_ref{}.construct(), null_error);
}

TEST_CASE("vectors and spans are arrays") {
    const class_ref subject = java("Subject");
    CHECK(subject.static_method<int(std::vector<int>)>("sum")({1, 2, 3}) == 6);
    CHECK(subject.static_method<int(std::span<const int>)>("sum")(std::array{4, 5}) == 9);
    CHECK(there_and_back(std::vector{true, false}) == std::vector{true, false});
    CHECK(there_and_back(std::vector<double>{}).empty());
    CHECK(there_and_back(std::vector<std::optional<int>>{1, {}}) == std::vector<std::optional<int>>{1, {}});

    using table = std::vector<std::vector<std::string>>;
    const table words{{"a", "é"}, {}};
    CHECK(subject.static_method<table(table)>("same")(words) == words);
    CHECK(subject.call<table>("same", words) == words);

    const std::vector<ref<"Subject">> subjects{subject.construct(), nullptr};
    CHECK(subject.call<std::vector<ref<"Subject">>>("same", subjects) == subjects);

    const ref<> mixed = java("java.util.List").call("of", 1, "two");
    CHECK_THROWS_AS(mixed.call<std::vector<int>>("toArray"), conversion_error);
    CHECK_THROWS_AS(mixed.as<std::vector<ref<>>>(), conversion_error);
    CHECK(mixed.call("subList", 0, 1).call<std::vector<long>>("toArray") == std::vector{1L});
}

TEST_CASE("a span shows what Java wrote into it") {
    std::vector numbers{2, 3};
    java("Subject").call("square", std::span{numbers});
    CHECK(numbers == std::vector{4, 9});
    java("Subject").static_method<void(std::span<int>)>("square")(numbers);
    CHECK(numbers == std::vector{16, 81});
}

TEST_CASE("a user's converter serves wherever the kit's do") {
    CHECK(java("Subject").static_method<seconds(seconds)>("doubled")({4}).count == 8);
    CHECK(java("Subject").call<seconds>("doubled", seconds{5}).count == 10);
    CHECK(there_and_back(std::vector<seconds>{{1}, {2}}).back().count == 2);
    const auto longer =
        shared_vm().implement<"java.util.function.UnaryOperator">([](seconds time) { return seconds{time.count + 1}; });
    CHECK(longer.call("apply", seconds{1}).to_string() == "PT2S");
}

}  // namespace embed_tests
