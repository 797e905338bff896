#include <chrono>
#include <limits>
#include <utility>

#include <vmkit/embed/limits.hpp>

#include "fixtures.hpp"

namespace expression_tests {

namespace {

using examples = std::initializer_list<std::pair<std::string_view, std::string>>;

/// Each outcome must start as given, interpreted and again after an attempt to compile.
void check_outcomes(const expr::engine& engine, examples expected, bool are_templates = false) {
    const value root = subject(5);
    for (const auto& [source, start] : expected) {
        CAPTURE(source);
        const expr::expression parsed = are_templates ? engine.parse_template(source) : engine.parse(source);
        const std::string interpreted = outcome(parsed, root);
        if (start.find(": ") == std::string::npos) CHECK(interpreted == start);
        CHECK_THAT(interpreted, StartsWith(start));
        parsed.compile();
        CHECK(outcome(parsed, root) == interpreted);
        CHECK_THAT(parsed.status().last_failure, !Contains("Error"));
    }
}

std::string repeated(std::string_view part, std::size_t times) {
    std::string text;
    while (times-- != 0) text += part;
    return text;
}

}  // namespace

TEST_CASE("the corners of the language have Spring's values") {
    check_outcomes(
        engine_for(mode::off, expr::permissions::everything()),
        {{"2147483647 + 1", "Integer -2147483648"},
         {"(-2147483647 - 1) / -1", "Integer -2147483648"},
         {"-0.0", "Double 0.0"},
         {"-2 ^ 2", "Integer 4"},
         {"2 ^ 31", "Long 2147483648"},
         {"(-2) ^ 33", "Integer -2147483648"},
         {"2f ^ 2", "Double 4.0"},
         {"1 % 0", "throws java.lang.ArithmeticException"},
         {"1.0 % 0", "Double NaN"},
         {"010 + 0x1fL", "Long 41"},
         {"TRUE AND Not false", "Boolean true"},
         {"'a' + {1, {2, 3}, null} + colour", "String a1,2,3,nullBLUE"},
         {"'a' * -1", "String "},
         {"letter == 'f'", "Boolean false"},
         {"null < 1", "Boolean true"},
         {"1 < 'a'", "invalid: cannot compare java.lang.Integer with java.lang.String"},
         {"null + 1", "invalid: the operator + does not apply to null and java.lang.Integer"},
         {"1 ? 2 : 3", "invalid: cannot convert 1 to boolean"},
         {"'' ?: 2", "Integer 2"},
         {"asInt(' 0x1f')", "Integer 31"},
         {"asInt(3000000000L)", "invalid: cannot convert 3000000000 to int"},
         {"asInt(true)", "invalid: there is no method Subject.asInt(java.lang.Boolean)"},
         {"asChar(97)", "Character a"},
         {"asColour(1).name()", "String GREEN"},
         {"T(Math).max(1, 2L)", "invalid: the method java.lang.Math.max(java.lang.Integer, java.lang.Long) is ambig"},
         {"T(java.util.Map.Entry).simpleName", "String Entry"},
         {"T(int[])", "Class class [I"},
         {"T(Integer).toString()", "String class java.lang.Integer"},
         {"T(Nowhere)", "invalid: there is no type Nowhere"},
         {"new Number()", "invalid: there is no constructor java.lang.Number()"},
         {"1.MAX_VALUE", "Integer 2147483647"},
         {"T(String).CASE_INSENSITIVE_ORDER.compare('a', 'A')", "Integer 0"},
         {"ints[1.9]", "Integer -5"},
         {"ints[4]", "throws java.lang.ArrayIndexOutOfBoundsException"},
         {"ints.![#this * 1.5]", "Double[] [7.5, -7.5, 4.5, 1.5]"},
         {"ints.^[false]", "null"},
         {"{0, 1}.![#root.ints[#this]]", "invalid: cannot index int[] by Subject"},
         {"{1}.?['true']", "invalid: a selection needs a boolean"},
         {"'abc'.![1]", "invalid: cannot select from or project java.lang.String"},
         {"friend.nothing?.a.b", "invalid: cannot read the property b of null"},
         {"n", "invalid: there is no property Subject.n"},
         {"{1}.add(2)", "throws java.lang.UnsupportedOperationException"}});
}

TEST_CASE("the language goes on where Spring 4.3 fails or leaves the answer to chance") {
    check_outcomes(engine_for(mode::off), {{"scores.?[value > 2]", "HashMap {a=5}"},
                                           {"scores.^[key == 'count']", "HashMap {count=2}"},
                                           {"scores.![value]", "ArrayList [5, 2]"},
                                           {"point.x * point.y", "Integer 12"},
                                           {"{7 + 0, 0}.remove(0)", "Integer 7"},
                                           {"'a\"\"b'", "String a\"\"b"},
                                           {"list('a', 'b,c')", "String a[b,c]"},
                                           {"list('a', words)", "String a[one, , thr\\233e]"},
                                           {"#root[name]", "invalid: a computed property name is not supported"}});
}

TEST_CASE("a template joins its text and its values") {
    const std::string many = repeated("#{1}", 400);
    check_outcomes(engine_for(mode::off),
                   {{"", "String "},
                    {"it's plain", "String it's plain"},
                    {"#{count}", "Integer 2"},
                    {"#{1}#{2}", "String 12"},
                    {"a#{null}b#{{1, 2}}c#{'}'}' #{name}", "String ab1,2c}' name0"},
                    {"\1#{count}\2", "String \\12\\2"},
                    {many, "String " + repeated("1", 400)}},
                   true);
    CHECK_THROWS_WITH(engine_for(mode::off).parse_template("a #{1"), "expected '}' but found the end at position 5");
}

TEST_CASE("variables come from a map") {
    const expr::engine engine = engine_for(mode::immediate);
    const expr::expression parsed = engine.parse("#greeting + (#times * 2) + #unset");
    for (const int times : {1, 2}) {
        const expr::variable_map variables = engine.variables({{"greeting", engine.to_value("hi")}, {"times", times}});
        CHECK(parsed.evaluate({}, variables).as<std::string>() == vmkit::formatted("hi{}null", times * 2));
    }
    CHECK(parsed.status().is_compiled);
}

TEST_CASE("a syntax error gives its cause and its position") {
    const expr::engine engine = engine_for(mode::off, expr::permissions::everything());
    for (const auto& [source, message] :
         examples{{"", "expected a value but found the end at position 0"},
                  {"'é😀' + * 2", "expected a value but found '*' at position 7"},
                  {"(1", "expected ')' but found the end at position 2"},
                  {"1 2", "expected an operator or the end but found '2' at position 2"},
                  {"a.", "expected a name but found the end at position 2"},
                  {"1 + 'a", "the string is not closed at position 4"},
                  {"1 ~ 2", "unexpected '~' at position 2"},
                  {"2147483648", "the number is out of its type's range at position 0"},
                  {"1e", "the number is malformed at position 0"},
                  {"0x", "the number is malformed at position 0"},
                  {"a = 1", "assignment is not supported at position 2"},
                  {"a++", "increment is not supported at position 1"},
                  {"@bean", "a bean reference is not supported at position 0"},
                  {"{a: 1}", "an inline map is not supported at position 2"},
                  {"new int[3]", "array construction is not supported at position 7"},
                  {"#f(1)", "the host has defined no function #f at position 1"}}) {
        CHECK_THROWS_WITH(engine.parse(source), message);
    }
}

TEST_CASE("length and depth are limited") {
    const expr::engine engine = engine_for(mode::immediate);
    CHECK_THROWS_WITH(engine.parse(std::string(expr::max_source_bytes + 1, ' ')), Contains("longer than 100000 bytes"));
    for (const std::string_view part :
         {"(", "{", "-+", "!", "1+", "1*", "a.", "a[", "f(", "a?:", "a?b:", "a or ", "a and ", "a.?["}) {
        CAPTURE(part);
        CHECK_THROWS_WITH(engine.parse(repeated(part, 10'000) + "1"), Contains("more than 200 levels deep"));
    }
    const expr::engine with_types = engine_for(mode::off, {.types = true});
    CHECK(with_types.parse("T(int" + repeated("[]", 255) + ") != null").evaluate().as<bool>());
    CHECK_THROWS_WITH(with_types.parse("T(int" + repeated("[]", 256) + ")"), Contains("at most 255 dimensions"));
    const expr::expression deepest = engine.parse(repeated("1+", expr::max_depth - 1) + "1");
    CHECK(deepest.evaluate().as<int>() == 200);
    CHECK(deepest.status().is_compiled);
    CHECK(deepest.evaluate().as<int>() == 200);
    CHECK(engine.parse(repeated("(", expr::max_depth - 1) + "1" + repeated(")", expr::max_depth - 1))
              .evaluate()
              .as<int>() == 1);
}

TEST_CASE("a short expression cannot make a huge value") {
    const std::string doubling = "{1}" + repeated(".![{#this, #this}]", 60);
    const std::string nesting = repeated("{1, 2, 3, 4, 5, 6, 7, 8}.?[", 20) + "true" + repeated("].size() > 0", 20);
    const std::string growing = "{{1 + 0}}.?[" + repeated("#this.addAll(#this) and ", 40) + "true]";
    const std::string doubling_views = "{1}" + repeated(".![{#this, #this}.subList(0, 2)]", 60);
    const std::string growing_view = "{{1 + 0}.subList(0, 1)}.?[" + repeated("#this.addAll(#this) and ", 40) + "true]";
    const std::string too_large = "too large: ";
    check_outcomes(
        expr::engine{shared_vm(), {.max_work = 10'000}},
        {{"'a' * 2000000000", too_large},
         {"'a'.repeat(2000000000)", too_large},
         {"'a' * 6000000 + 'a' * 6000000", too_large},
         {"'a'.indent(2000000000)", too_large},
         {"('a' * 9999).replace('a', 'b' * 9999)", too_large},
         {"('a' * 99999).replaceAll('.+', '$0' * 9999)", too_large},
         {"'%2000000000d'.formatted(1)", too_large},
         {"{1 + 0}.ensureCapacity(2000000000)", too_large},
         {"huge ^ 100000000", too_large},
         {"price.add('1e999999999')", too_large},
         {"('a' * 200).matches('(.*a){30}b')", too_large},
         {"'a, b'.split(', *')", "String[] [a, b]"},
         {"'abc'['1' * 9000000]", too_large},
         {"price.add('1' * 9000000)", too_large},
         {"('a' * 9000000).contains('a' * 4000000 + 'b')", too_large},
         {"('a' * 9000000).lastIndexOf('b' + 'a' * 4000000)", too_large},
         {"('a' * 9000000).replace('a' * 4000000 + 'b', '')", too_large},
         {"('a' * 200000).chars().boxed().toList().containsAll(('a' * 200000).chars().boxed().toList())", too_large},
         {"'abab'.indexOf('b', 2) + 'abab'.lastIndexOf('a') + 'abab'.indexOf('b')", "Integer 6"},
         {"'ab'.contains('b') and {1, 2}.containsAll({2}) and {1 + 0, 2}.retainAll({2})", "Boolean true"},
         {doubling_views, too_large},
         {growing_view, too_large},
         {doubling, too_large},
         {nesting, too_large},
         {growing, too_large},
         {"'a-b'.replaceAll('(.)-(.)', '$2$1') + '%3d'.formatted(1) + 'ab'.replace('a', 'cc')", "String ba  1ccb"}});
}

TEST_CASE("a deadline cancels an expression that would run for ages, in every mode") {
    for (const mode when : {mode::off, mode::immediate, mode::mixed}) {
        const expr::expression parsed = engine_for(when).parse("'a' * #root matches '(.*a){30}b'");
        for (unsigned run = 0; run != expr::runs_before_compiling; ++run) parsed.evaluate(1);
        const auto soon = std::chrono::steady_clock::now() + std::chrono::milliseconds{2};
        CHECK_THROWS_AS(
            vmkit::embed::with_limits(shared_vm(), {.deadline = soon}, [&] { return parsed.evaluate(200); }),
            vmkit::embed::call_stopped);
        CHECK(outcome(parsed, 2) == "Boolean false");
    }
}

TEST_CASE("a deadline ends an evaluation") {
    const expr::engine engine{shared_vm(), {.max_work = std::numeric_limits<std::int64_t>::max()}};
    const expr::expression endless =
        engine.parse(repeated("{1, 2, 3, 4, 5, 6, 7, 8}.?[", 20) + "true" + repeated("].size() > 0", 20));
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds{20};
    CHECK_THROWS_AS(vmkit::embed::with_limits(shared_vm(), {.deadline = deadline}, [&] { return endless.evaluate(); }),
                    vmkit::embed::call_stopped);
}

TEST_CASE("types, construction and reflection are refused unless allowed") {
    CHECK_THROWS_WITH(engine_for(mode::off).parse("1 + T(Math).PI"), StartsWith("T() is refused"));
    CHECK_THROWS_WITH(engine_for(mode::off).parse("new Object()"), StartsWith("new is refused"));
    const std::string refused = "refused: ";
    check_outcomes(engine_for(mode::off), {{"class", refused},
                                           {"'a'.getClass()", refused},
                                           {"#root['class']", refused},
                                           {"colour.declaringClass", refused},
                                           {"ANSWER", refused},
                                           {"1.getInteger('java.specification.version')", refused},
                                           {"smuggled.![#this]", refused},
                                           {"smuggled.![toString()]", refused},
                                           {"smuggled.$[true]", refused}});
    check_outcomes(engine_for(mode::off, {.types = true}), {{"T(Math).abs(-1)", "Integer 1"},
                                                            {"1 instanceof T(Integer)", "Boolean true"},
                                                            {"T(Math).classLoader", refused},
                                                            {"T(Math).getName()", refused},
                                                            {"T(Class).forName('Subject')", refused},
                                                            {"T(Thread).currentThread().contextClassLoader", refused}});
    check_outcomes(engine_for(mode::off, {.construction = true}),
                   {{"new String('a')", "String a"}, {"new java.net.URLClassLoader(null)", refused}});
    check_outcomes(engine_for(mode::off, {.reflection = true}),
                   {{"class.name", "String Subject"}, {"class.ANSWER", refused}});
}

TEST_CASE("compiled code refuses a reflective value as the interpreter does") {
    const value root = subject(0);
    for (const mode when : {mode::off, mode::immediate, mode::mixed}) {
        const expr::engine engine = engine_for(when);
        for (const char* const source :
             {"smuggled[#i]", "smuggled[#i].toString()", "note(smuggled[#i])", "'' + smuggled[#i]"}) {
            CAPTURE(source, when);
            const expr::expression parsed = engine.parse(source);
            CHECK(outcome(parsed, root, engine.variables({{"i", 0}})) == "String harmless");
            take_effects(root);
            for (int index = 1; index != 7; ++index) {
                REQUIRE(parsed.compile());
                CHECK_THAT(outcome(parsed, root, engine.variables({{"i", index}})), StartsWith("refused: "));
            }
            CHECK(take_effects(root) == 0);
        }
    }
}

}  // namespace expression_tests
