#include <catch2/catch.hpp>

#include "made_loader.hpp"

namespace loading_tests {

TEST_CASE("the policy decides who is asked first, and the sources are asked in turn") {
    const made_loader parent{parent_first{memory{class_named("Both"), class_named("Above"), {"r", "parent"}}},
                             "parent"};
    const memory first{class_named("Both"), class_named("Twice", "first"), {"r", "first"}};
    const memory second{class_named("Twice", "second"), class_named("Last"), {"r", "second"}};

    const made_loader polite{parent_first{first, second}, "child", &parent};
    CHECK(polite("definer", "Both") == "parent");
    CHECK(polite("text", "r") == "parent");
    CHECK(polite("texts", "r") == "[parent, first, second]");

    const made_loader selfish{child_first{first, second}, "child", &parent};
    CHECK(selfish("definer", "Both") == "child");
    CHECK(selfish("text", "r") == "first");
    CHECK(selfish("texts", "r") == "[first, second, parent]");

    for (const made_loader* each : {&polite, &selfish}) {
        CHECK((*each)("definer", "Above") == "parent");
        CHECK((*each)("definer", "Last") == "child");
        CHECK((*each)("fields", "Twice") == "[first]");
        CHECK((*each)("definer", "Nowhere") == missing("Nowhere"));
    }
    CHECK(parent("definer", "Last") == missing("Last"));
}

TEST_CASE("a child-first loader passes over copies of the JDK's packages") {
    const made_loader bundle{
        child_first{memory{class_named("java/lang/String"), class_named("java/mine/Own"),
                           class_named("org/w3c/dom/Node"), class_named("javax/sql/DataSource"),
                           class_named("com/sun/source/tree/Tree"), class_named("javax/inject/Named")}}};
    CHECK(bundle("definer", "java.lang.String") == "boot");
    CHECK(bundle("definer", "org.w3c.dom.Node") == "boot");
    CHECK(bundle("definer", "javax.sql.DataSource") == "platform");
    CHECK(bundle("definer", "com.sun.source.tree.Tree") == "app");
    CHECK(bundle("definer", "javax.inject.Named") == "child");
    CHECK(bundle("definer", "java.mine.Own") == "java.lang.SecurityException: Prohibited package name: java.mine");
}

TEST_CASE("shared packages come from the parent alone, and the rest of it is hidden") {
    const made_loader host{parent_first{memory{class_named("api/Port"),
                                               class_named("api/sub/Deep"),
                                               class_named("lib/x/Shared"),
                                               class_named("library/Secret"),
                                               class_named("own/Both"),
                                               {"api/r", "host"},
                                               {"r", "host"},
                                               {"META-INF/services/java.lang.Cloneable", "library.Secret"}}},
                           "host"};
    const memory files{class_named("api/Port"),
                       class_named("api/Extra"),
                       class_named("own/Both"),
                       {"api/r", "own"},
                       {"META-INF/services/java.lang.Cloneable", "own.Both"}};
    const std::vector<std::string> shared{"api", "lib..."};
    const made_loader polite{parent_first{files}, "child", &host, shared};
    const made_loader selfish{child_first{files}, "child", &host, shared};

    for (const made_loader* each : {&polite, &selfish}) {
        const made_loader& plug_in = *each;
        CHECK(plug_in("definer", "api.Port") == "host");
        CHECK(plug_in("definer", "lib.x.Shared") == "host");
        CHECK(plug_in("definer", "own.Both") == "child");
        CHECK(plug_in("definer", "java.sql.Driver") == "platform");
        for (const char* hidden : {"api.Extra", "api.sub.Deep", "library.Secret", "Probe"}) {
            CHECK(plug_in("definer", hidden) == missing(hidden));
        }
        CHECK(plug_in("texts", "api/r") == "[host]");
        CHECK(plug_in("text", "r") == "null");
        CHECK(plug_in("services", "java.lang.Cloneable") == "[own.Both]");
    }
}

TEST_CASE("a malformed shared package is refused") {
    for (const std::string name : {"com/example", "com.example.*", "com.example.", "..."}) {
        CHECK_THROWS_WITH((made_loader{parent_first{memory{}}, "child", nullptr, std::vector{name}}),
                          Catch::StartsWith('"' + name + "\" is no package"));
    }
}

TEST_CASE("with no sources a loader has the class path") {
    CHECK(made_loader{child_first<>{}}("definer", "Probe") == "child");
    CHECK(made_loader{child_first{memory{}}}("definer", "Probe") == missing("Probe"));
}

TEST_CASE("threads that race get one class for each name") {
    memory files;
    for (int i = 0; i < 200; ++i) files.add(class_named(formatted("p/C{}", i)));
    CHECK(made_loader{child_first{files}}("race", "200") == "200 in parallel");
}

}  // namespace loading_tests
