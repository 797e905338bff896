#include <atomic>
#include <thread>
#include <vector>

#include <expression/twice.hpp>

#include "fixtures.hpp"

namespace expression_tests {

namespace {

void run_times(const expr::expression& parsed, const value& root, unsigned times) {
    while (times-- != 0) parsed.evaluate(root);
}

/// Says that it can be compiled, and thinks better of it halfway.
class fickle_node final : public expr::node {
public:
    using node::node;

    value evaluate(expr::evaluation& run) const override { return run.evaluate(child(0)); }
    bool can_compile() const override { return true; }
    expr::operand emit(expr::compiler& out) const override {
        out.push(out.compile(child(0)));
        out.decline("not today");
    }
};

/// Counts its compiled runs in a field of its own, which an initialiser starts at 1000.
class counter_node final : public expr::node {
public:
    value evaluate(expr::evaluation&) const override { return 0; }
    bool can_compile() const override { return true; }
    expr::operand emit(expr::compiler& out) const override {
        using expr::opcode;
        const auto field = out.owner.field(vmkit::classfile::acc_static, "counter", "I");
        out.owner.static_initializer().push_int(1000).member(opcode::putstatic, field);
        out.code.member(opcode::getstatic, field)
            .push_int(1)
            .op(opcode::iadd)
            .duplicate()
            .member(opcode::putstatic, field);
        return out.pop(out.java.primitive(vmkit::basic_type::int_));
    }
};

vmkit::embed::ref<> loader_of_code(const expr::expression& compiled) {
    return compiled.as_function().call("getClass").call("getClassLoader");
}

std::int64_t metaspace_after_collecting() {
    shared_vm().find_class("java.lang.System").call<void>("gc");
    return shared_vm().find_class("Metaspace").call<std::int64_t>("used");
}

}  // namespace

TEST_CASE("off compiles only on request, and reverts") {
    const expr::expression parsed = engine_for(mode::off).parse("#root + 1");
    CHECK_FALSE(parsed.compile());
    run_times(parsed, 1, 300);
    CHECK_FALSE(parsed.status().is_compiled);
    CHECK(parsed.compile());
    CHECK(outcome(parsed, 2) == "Integer 3");
    parsed.revert();
    CHECK_FALSE(parsed.status().is_compiled);

    CHECK(parsed.compile());
    CHECK(outcome(parsed, 2.5) == "Double 3.5");
    CHECK_FALSE(parsed.status().is_compiled);
}

TEST_CASE("immediate compiles after one run, and a changed type is the caller's error") {
    const expr::expression parsed = engine_for(mode::immediate).parse("#root + 1");
    CHECK(outcome(parsed, 1) == "Integer 2");
    CHECK(parsed.status().is_compiled);
    CHECK_THAT(outcome(parsed, 1.5), StartsWith("type changed: ") && Contains("java.lang.Double"));
    CHECK(outcome(parsed, 2) == "Integer 3");
    parsed.revert();
    CHECK(outcome(parsed, 1.5) == "Double 2.5");
}

TEST_CASE("a new branch, a null and another implementation are not changed types") {
    const expr::engine engine = engine_for(mode::immediate);
    for (const char* const source :
         {"even ? name : count + 1", "friend?.count", "nickname + 1 ?: 0", "anyList.size() + anyList[0]"}) {
        CAPTURE(source);
        const expr::expression parsed = engine.parse(source);
        const expr::expression interpreted = engine_for(mode::off).parse(source);
        for (int number = 0; number != 12; ++number)
            CHECK(outcome(parsed, subject(number)) == outcome(interpreted, subject(number)));
        CHECK(parsed.status().is_compiled);
        CHECK(parsed.status().failed_attempts == 0);
        CHECK(parsed.status().compilations <= 2);
    }
}

TEST_CASE("mixed compiles after 100 runs, falls back, relearns, and gives up after 100 failures") {
    const expr::expression parsed = engine_for(mode::mixed).parse("#root * 2");
    run_times(parsed, 1, 99);
    CHECK_FALSE(parsed.status().is_compiled);
    run_times(parsed, 1, 1);
    for (unsigned failures = 0; failures != 100; ++failures) {
        REQUIRE(parsed.status().is_compiled);
        REQUIRE(parsed.status().failed_attempts == failures);
        const value changed = failures % 2 == 0 ? value{1.5} : value{4};
        REQUIRE(outcome(parsed, changed) == (failures % 2 == 0 ? "Double 3.0" : "Integer 8"));
        run_times(parsed, changed, 99);
        REQUIRE_FALSE(parsed.status().is_compiled);
        run_times(parsed, changed, 1);
    }
    run_times(parsed, 1, 300);
    CHECK_FALSE(parsed.status().is_compiled);
    CHECK(parsed.status().compilations == 100);
}

TEST_CASE("a fallback repeats no side effect") {
    const expr::expression parsed =
        engine_for(mode::mixed).parse("tick() + (tick() > 0 ? note(shifty) * tick() : 0) + tick()");
    const value with_int = subject(8);
    const value with_double = subject(1);
    run_times(parsed, with_int, 100);
    REQUIRE(parsed.status().is_compiled);
    CHECK(outcome(parsed, with_double) == "Double 10.0");
    CHECK(take_effects(with_double) == 5);
    CHECK_FALSE(parsed.status().is_compiled);
}

TEST_CASE("a method's own ClassCastException is not a changed type") {
    const expr::expression parsed = engine_for(mode::mixed).parse("cast(shifty)");
    run_times(parsed, subject(2), 100);
    const value with_int = subject(0);
    CHECK(outcome(parsed, with_int) == "throws java.lang.ClassCastException");
    CHECK(take_effects(with_int) == 1);
    CHECK(parsed.status().is_compiled);
}

TEST_CASE("a class that is not public is reached through a supertype, or else only interpreted") {
    const expr::engine engine = engine_for(mode::immediate);
    const expr::expression through_supertypes = engine.parse("secretive.name + secretive.asInt + anyList.get(0)");
    const expr::expression direct = engine.parse("secretive.secret");
    for (int run = 0; run != 2; ++run) {
        CHECK(outcome(through_supertypes, subject(1)) == "String secretive71");
        CHECK(outcome(direct, subject(1)) == "Integer 13");
    }
    CHECK(through_supertypes.status().is_compiled);
    CHECK_THAT(direct.status().last_failure, StartsWith("Subject$Secretive is not public"));
}

TEST_CASE("a host's own nodes compile, add fields, and decline") {
    expr::engine engine = engine_for(mode::mixed);
    engine.define("twice", expr::twice_node::make);
    engine.define("counter", [](expr::node_list) { return std::make_unique<counter_node>(); });
    engine.define("fickle", [](expr::node_list parts) { return std::make_unique<fickle_node>(std::move(parts)); });
    CHECK_THROWS_WITH(engine.parse("#twice()"), "#twice takes one argument at position 1");

    const expr::expression twice = engine.parse("1 + #twice(note(shifty))");
    run_times(twice, subject(0), 100);
    CHECK(twice.status().is_compiled);
    CHECK(outcome(twice, subject(8)) == "Integer 17");
    const value with_double = subject(1);
    CHECK(outcome(twice, with_double) == "invalid: #twice takes an int");
    CHECK(take_effects(with_double) == 1);

    const expr::expression counter = engine.parse("#counter()");
    run_times(counter, {}, 101);
    CHECK(outcome(counter) == "Integer 1002");

    const expr::expression fickle = engine.parse("1 + #fickle(2)");
    run_times(fickle, {}, 10'200);
    CHECK(outcome(fickle) == "Integer 3");
    CHECK(fickle.status().last_failure == "not today");
    CHECK(fickle.status().failed_attempts == 100);
}

TEST_CASE("Java calls an expression as a Function, which outlives the expression and its engine") {
    vmkit::embed::ref<"java.util.function.Function"> interpreted;
    vmkit::embed::ref<"java.util.function.Function"> compiled;
    {
        const expr::expression parsed = engine_for(mode::off).parse("#root * 2");
        interpreted = parsed.as_function();
        parsed.evaluate(1);
        REQUIRE(parsed.compile());
        compiled = parsed.as_function();
    }
    CHECK(compiled.is<"java.util.function.BiFunction">());
    for (const auto& function : {interpreted, compiled}) {
        CHECK(function.call<int>("apply", 4) == 8);
        CHECK(function.call<std::string>("apply", "ab") == "abab");
        CHECK_THROWS_WITH(function.call("apply", true), Contains("EvaluationException: the operator * does not apply"));
    }
}

TEST_CASE("threads evaluate, compile and revert one expression at once") {
    const expr::expression parsed =
        engine_for(mode::mixed).parse("tick() * 0 + note(shifty) + (even ? 1 : tick() * 0)");
    std::atomic<int> mistakes{0};
    std::vector<std::thread> threads;
    for (int index = 0; index != 4; ++index) {
        threads.emplace_back([&, index] {
            const value roots[] = {subject(0), subject(1), subject(3)};
            const std::string expected[] = {"Integer 1", "Double 1.0", "Long 3"};
            for (int run = 0; run != 3000; ++run) {
                const int which = (run / 400 + index / 3) % 3;
                if (outcome(parsed, roots[which]) != expected[which]) ++mistakes;
                if (take_effects(roots[which]) != (which == 0 ? 2 : 3)) ++mistakes;
                if (run % 500 == index) parsed.revert();
                if (run % 50 == index) parsed.compile();
            }
        });
    }
    for (std::thread& each : threads) each.join();
    CHECK(mistakes == 0);
    CHECK(parsed.status().compilations > 1);
}

TEST_CASE("a loader holds 100 classes") {
    const expr::expression parsed = engine_for(mode::off).parse("#root + 1");
    parsed.evaluate(1);
    REQUIRE(parsed.compile());
    const vmkit::embed::ref<> first = loader_of_code(parsed);
    for (int classes = 2; classes <= 101; ++classes) {
        parsed.revert();
        REQUIRE(parsed.compile());
        REQUIRE((loader_of_code(parsed) == first) == (classes <= 100));
    }
}

TEST_CASE("recompiling leaves metaspace flat") {
    const int count = number_from_environment("VMKIT_RECOMPILATIONS", 5000);
    const expr::expression parsed = engine_for(mode::off).parse("even ? name + count : count * 2");
    const value root = subject(4);
    parsed.evaluate(root);
    const auto recompile = [&](int times) {
        while (times-- != 0) {
            parsed.revert();
            if (!parsed.compile() || parsed.evaluate(root).as<std::string>() != "name41") FAIL("The new code is wrong");
        }
        return metaspace_after_collecting();
    };
    recompile(100);  // Lets what other tests have left unload.
    const std::int64_t at_first = recompile(1000);
    const std::int64_t at_last = recompile(count);
    std::printf("Metaspace: %jd bytes, and %jd after %d more recompilations\n", at_first, at_last, count);
    CHECK(at_first > 0);
    CHECK(at_last < at_first + 256 * 1024);
}

}  // namespace expression_tests
