#include <catch2/catch.hpp>

#include <vmkit/jdk/classes/assertions.hpp>

using vmkit::jdk::wants_assertions;

TEST_CASE("-ea leaves the boot loader's classes to -esa") {
    CHECK(wants_assertions({.enable_assertions = true}, "p.C", false));
    CHECK_FALSE(wants_assertions({.enable_assertions = true}, "java.util.List", true));
    CHECK(wants_assertions({.enable_system_assertions = true}, "java.util.List", true));
}

TEST_CASE("the most specific assertion directive holds, and of equals the last") {
    const vmkit::options settings{.assertion_directives = {
                                      {"p.q.C", false, true},
                                      {"p.q", true, true},
                                      {"p.q", true, false},
                                      {"p", true, true},
                                  }};
    CHECK(wants_assertions(settings, "p.q.C", false));
    CHECK_FALSE(wants_assertions(settings, "p.q.D", false));
    CHECK_FALSE(wants_assertions(settings, "p.q.r.D", false));
    CHECK(wants_assertions(settings, "p.qr.D", false));
    CHECK_FALSE(wants_assertions(settings, "pq.D", false));
}

TEST_CASE("-ea:... covers the unnamed package alone") {
    const vmkit::options settings{.assertion_directives = {{"", true, true}}};
    CHECK(wants_assertions(settings, "C", false));
    CHECK_FALSE(wants_assertions(settings, "p.C", false));
}
