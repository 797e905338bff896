#include <atomic>
#include <memory>
#include <sstream>

#include "fixtures.hpp"

namespace embed_tests {

/// Like a handle that closes its Java object, it calls Java when it is destroyed.
struct tidy_text {
    std::string text;
    ~tidy_text() { collect(); }
};

}  // namespace embed_tests

template <>
struct vmkit::embed::converter<embed_tests::tidy_text> {
    using java_type = std::string;
    static std::string to_java(jvm&, const embed_tests::tidy_text& given) { return given.text; }
    static embed_tests::tidy_text from_java(jvm&, std::string text) { return {std::move(text)}; }
};

namespace embed_tests {

using embed::java_error;
using embed::lookup_error;

TEST_CASE("a Java exception arrives with its class, message, cause and trace") {
    const auto failure = thrown_by<java_error>([] { java("Subject").call("fail"); });
    CHECK(failure.class_name() == "java.lang.IllegalStateException");
    CHECK(failure.message() == "outer é");
    CHECK(failure.throwable().is<"java.lang.RuntimeException">());
    CHECK(failure.cause()->what() == std::string{"java.io.IOException: inner"});
    CHECK(failure.cause()->cause() == nullptr);
    CHECK_THAT(failure.trace(),
               Catch::StartsWith("java.lang.IllegalStateException: outer é\n\tat Subject.fail(Subject.java:") &&
                   Contains("Caused by: java.io.IOException: inner\n\tat Subject.fail"));
}

TEST_CASE("a trace has the frames that were set") {
    const auto trace_of = [](int frames) {
        return thrown_by<java_error>([&] { java("Subject").call("failElsewhere", frames); }).trace();
    };
    CHECK(trace_of(2) ==
          "java.lang.Error: remote\n\tat far.Away.run(Away.java:7)\n\tat far.Away.send(Native Method)\n");
    CHECK(trace_of(0) == "java.lang.Error: remote\n");
}

TEST_CASE("a trace has what was suppressed") {
    using namespace std::string_literals;
    const std::string trace = thrown_by<java_error>([] { java("Subject").call("failToClose"); }).trace();
    std::string headings;
    std::istringstream lines{trace};
    for (std::string line; std::getline(lines, line);) {
        if (line.find("\tat ") == std::string::npos) headings += line + '\n';
    }
    CHECK(headings ==
          "java.lang.Exception: a\0b\n"
          "\tSuppressed: java.lang.Error: one\n"
          "\tCaused by: java.lang.Error: why\n"
          "\tCaused by: java.lang.Exception: a\0b (shown elsewhere in this trace)\n"
          "\tSuppressed: java.lang.Error: two\n"
          "\t\tSuppressed: java.lang.Error: within\n"s);
    CHECK_THAT(trace, Contains("within\n\t\t\tat Subject.lambda$failToClose"));

    const auto trace_of = [](int times) {
        return thrown_by<java_error>([&] { java("Subject").call("failOften", times); }).trace();
    };
    CHECK_THAT(trace_of(256), Contains("number 255") && !Contains("and more"));
    CHECK_THAT(trace_of(257), !Contains("number 256") && Catch::EndsWith("... and more that were suppressed\n"));
}

TEST_CASE("an exception that is hard to describe arrives too") {
    const class_ref subject = java("Subject");
    CHECK(thrown_by<java_error>([&] { subject.call("failInCircles"); }).cause()->cause() == nullptr);
    CHECK(thrown_by<java_error>([&] { subject.call("failToExplain"); }).message() == "plain");
    CHECK(thrown_by<java_error>([&] { subject.call("recurse", 0); }).class_name() == "java.lang.StackOverflowError");
}

TEST_CASE("lambdas are native methods") {
    const class_ref natives = java("Natives");
    natives.bind("add", [](int a, int b) { return a + b; })
        .bind("add", [](double a, double b) noexcept { return a * b; })
        .bind("greet", [](std::string_view name, long times) { return std::string(times, '!').append(name); })
        .bind("fill", [](std::span<std::uint8_t> bytes) { bytes.back() = 200; })
        .bind("offset",
              [base = natives.field<int>("base")](const ref<"Natives">& self, int by) { return base.get(self) + by; });

    CHECK(natives.call<long>("addMany", 1'000'000) == 500'000'500'000);
    CHECK(natives.call<double>("add", 1.5, 4.0) == 6);
    CHECK(natives.call<std::string>("greet", "🍰", 2) == "!!🍰");
    CHECK(natives.construct().call<int>("offset", 5) == 105);
    std::vector<std::uint8_t> bytes{1, 2};
    natives.call("fill", std::span{bytes});
    CHECK(bytes == std::vector<std::uint8_t>{1, 200});
    CHECK(thrown_by<java_error>([&] { natives.call("greet", nullptr, 1); }).class_name() ==
          "java.lang.NullPointerException");
}

TEST_CASE("compiled callers see each new binding, and its exceptions") {
    const class_ref natives = java("Natives");
    const auto add_many = natives.static_method<long(int)>("addMany");
    natives.bind("add", [](int a, int b) { return a + b; });
    add_many(1000);
    REQUIRE(shared_vm().compile({"Natives", "add", "(II)I"}));
    REQUIRE(shared_vm().compile({"Natives", "addMany"}));
    CHECK(add_many(4) == 10);

    natives.bind("add", [](int a, int b) { return static_cast<short>(b - a); });
    CHECK(add_many(4) == -2);
    natives.bind("add", [](int a, int) { return a < 2 ? a : throw std::range_error{"too much"}; });
    CHECK(message_from<java_error>([&] { add_many(4); }) == "java.lang.RuntimeException: too much");
}

TEST_CASE("a function that fits no native method is refused") {
    const class_ref natives = java("Natives");
    const auto complaint = [&](const char* name, auto function) {
        return message_from<lookup_error>([&] { natives.bind(name, function); });
    };
    CHECK_THAT(complaint("gret", [] {}), Contains("static native java.lang.String greet(java.lang.String, long)"));
    CHECK_THAT(complaint("plain", [] { return 1; }), Contains("which is not native"));
    CHECK_THAT(complaint("offset", [](int by) { return by; }), Contains("takes the receiver first"));
    CHECK_THAT(complaint("fill", [](std::string) {}), Contains("void fill(byte[])"));
    CHECK_THAT(complaint("version", [] {}), Contains("int version()"));
    CHECK_THAT(complaint("version", [] { return 1.5; }), Contains("int version()"));

    natives.bind("task", [] { return shared_vm().to_java("no task"); });
    CHECK(thrown_by<java_error>([&] { natives.call("task"); }).class_name() == "java.lang.ClassCastException");
}

TEST_CASE("errors and functions that were moved from do no harm") {
    std::vector failures{thrown_by<java_error>([] { java("Subject").call("fail"); })};
    const std::vector<java_error> taken(std::move_iterator{failures.begin()}, std::move_iterator{failures.end()});
    CHECK(failures.front().message() == taken.front().message());

    CHECK_THROWS_AS(java("Natives").bind("act", nullptr), embed::null_error);
    CHECK_THROWS_AS(java("java.lang.Runnable").implement(nullptr), embed::null_error);
}

TEST_CASE("exceptions cross a bound function") {
    const auto thrown_in_java = [](auto action) { return java("Natives").call("thrownBy", action); };
    CHECK(thrown_in_java([] { throw std::invalid_argument{"no 🍰"}; }).to_string() ==
          "java.lang.RuntimeException: no 🍰");
    CHECK_THAT(thrown_in_java([] { throw 1; }).to_string(), Contains("no std::exception"));

    const auto original = thrown_by<java_error>([] { java("Subject").call("fail"); });
    CHECK(thrown_in_java([&] { throw java_error{original}; }) == original.throwable());

    const class_ref natives = isolated("Natives");
    natives.bind("act", [act = natives.static_method<void()>("act")] { act(); });
    std::string overflow;
    std::thread{[&] { overflow = thrown_by<java_error>([&] { natives.call("act"); }).class_name(); }}.join();
    CHECK(overflow == "java.lang.StackOverflowError");
}

TEST_CASE("a function's result survives destructors that call Java") {
    const auto twice = shared_vm().implement<"java.util.function.Function">(
        [](const tidy_text& given) { return tidy_text{given.text + given.text}; });
    CHECK(twice.call<std::string>("apply", "ab") == "abab");
}

TEST_CASE("lambdas implement functional interfaces") {
    embed::jvm& vm = shared_vm();
    const auto length =
        vm.implement<"java.util.function.Function">([](std::string text) { return static_cast<int>(text.size()); });
    CHECK(length.call("andThen", [](long number) { return 2 * number; }).call<long>("apply", "four") == 8);
    CHECK(thrown_by<java_error>([&] { length.call("apply", 4); }).class_name() == "java.lang.ClassCastException");

    const ref<> list = java("java.util.ArrayList").construct(java("java.util.List").call("of", 2, 3, 1));
    list.call("sort",
              vm.implement<"java.util.Comparator">([](int one, int other) { return one - other; }).call("reversed"));
    CHECK(list.to_string() == "[3, 2, 1]");

    const auto counter = vm.implement<"java.util.function.IntSupplier">(
        [count = std::make_unique<int>()]() mutable { return ++*count; });
    counter.call("getAsInt");
    CHECK(counter.call<int>("getAsInt") == 2);
    CHECK(counter.call("getClass") == vm.implement<"java.util.function.IntSupplier">(&std::rand).call("getClass"));

    const class_ref natives = java("Natives");
    CHECK(natives.call<std::string>("run", [] {}) == "Runnable");
    CHECK(natives.call<std::string>("run", [] { return 1; }) == "Callable 1");
    CHECK(natives.static_method<std::string(ref<"Natives$Both">)>("askBoth")([] { return "ab"; }) == "abab");

    CHECK_THAT(message_from<lookup_error>([&] { vm.implement<"java.util.List">([] {}); }),
               Contains("one abstract method"));
    CHECK_THAT(message_from<lookup_error>([&] { vm.implement<"java.lang.Runnable">([](int) {}); }),
               Contains("void run()"));
}

}  // namespace embed_tests
