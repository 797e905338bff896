#include <algorithm>
#include <memory>
#include <optional>

#include "fixtures.hpp"

namespace plugin_tests {

TEST_CASE("functions and calls by name follow a jar that is overwritten") {
    const scratch_folder folder;
    const std::string path = folder.path() + "/règles 1.jar";
    folder.write("règles 1.jar", jar_of(shared_vm(), 1));
    plugin rules{shared_vm(), path};
    const auto current = rules.function<int()>("rules.Rules", "version");
    CHECK(rules.name() == "règles 1.jar");

    folder.write("règles 1.jar", jar_of(shared_vm(), 2));
    CHECK(current() == 1);
    const retired_version first = rules.reload();
    CHECK(current() == 2);
    CHECK(rules.call<int>("rules.Rules", "twice", 21) == 42);
    CHECK(goes(first));

    CHECK(goes(rules.unload()));
    CHECK_THROWS_WITH(current(), "The plug-in \"règles 1.jar\" has been unloaded");
    CHECK_THROWS_AS(rules.find_class("rules.Rules"), stale_error);
    CHECK(rules.unload().is_reclaimed());
    rules.reload();
    CHECK(current() == 2);
}

TEST_CASE("a plug-in sees only the shared packages, and its own loader as the context loader") {
    const plugin rules = load_rules();
    const plugin sibling = load_rules();
    CHECK(rules.find_class("api.Host") == shared_vm().find_class("api.Host"));
    CHECK(rules.find_class("rules.Rules") != sibling.find_class("rules.Rules"));
    CHECK_THROWS_AS(rules.find_class("Secret"), embed::lookup_error);
    CHECK_THROWS_AS(shared_vm().find_class("rules.Rules"), embed::lookup_error);
    CHECK_THROWS_WITH(rules.function<int(int)>("rules.Rules", "twise"), Contains("static int twice(int)"));

    const ref<> thread = shared_vm().find_class("java.lang.Thread").call("currentThread");
    const ref<> before = thread.call("getContextClassLoader");
    CHECK(rules.function<bool()>("rules.Rules", "hasOwnContextLoader")());
    CHECK(rules.call<bool>("rules.Rules", "hasOwnContextLoader"));
    CHECK_THROWS_AS(rules.call("rules.Rules", "refuse", true), embed::java_error);
    CHECK((thread.call("getContextClassLoader") == before));
}

TEST_CASE("a failed reload names its cause and leaves the old version running") {
    bool set_up_fails = false;
    embed::class_ref rejected;
    plugin rules = load_rules({.set_up = [&](const embed::plugin_version& next) {
        rejected = next.find_class("rules.Rules");
        if (set_up_fails) throw std::runtime_error{"not today"};
    }});
    const auto twice = rules.function<int(int)>("rules.Rules", "twice");
    const embed::class_ref type = rules.find_class("rules.Rules");
    const auto refuses = [&](auto sources, const std::string& cause) {
        CHECK_THROWS_WITH(rules.reload(sources),
                          StartsWith("Cannot reload the plug-in \"rules\": ") && Contains(cause));
        CHECK(twice(4) == 8);
        CHECK(type.call<int>("version") == 1);
    };
    const auto renaming = [](std::string_view, loading::bytes content) {
        const auto found = std::ranges::search(content, std::string_view{"twice"});
        if (!found.empty()) found.back() = 'k';
        return content;
    };
    const scratch_folder folder;
    folder.write("half.jar", jar_of(shared_vm(), 2).substr(0, 500));

    refuses(folder.path() + "/missing.jar", "missing.jar\": No such file");
    refuses(folder.path() + "/half.jar", "half.jar\": zip END header not found");
    refuses(loading::child_first{loading::memory{}}, "has no class rules.Rules");
    refuses(loading::child_first{source_of("2").add({"rules/Rules.class", "nonsense"})}, "ClassFormatError");
    refuses(loading::child_first{loading::transformed{source_of("2"), renaming}}, "static int twick(int)");
    refuses(loading::child_first{source_of("two")}, "NumberFormatException");
    set_up_fails = true;
    refuses(version(2), "not today");
    CHECK_THROWS_WITH(rejected.name(), Contains("\"rules\" that failed to load"));

    set_up_fails = false;
    rules.reload();
    CHECK(rules.call<int>("rules.Rules", "version") == 1);
    CHECK_THROWS_WITH((plugin{shared_vm(), "absent.jar"}), StartsWith("Cannot load the plug-in \"absent.jar\""));
}

TEST_CASE("a function that nobody has any more is not asked of the next version") {
    plugin rules = load_rules();
    CHECK(rules.function<int(int)>("rules.Rules", "twice")(1) == 2);
    CHECK_NOTHROW(rules.reload(loading::child_first{loading::memory{}}));
}

TEST_CASE("a function that is found during a reload's preparation follows it") {
    std::optional<plugin> rules;
    embed::plugin_function<int()> current;
    rules = load_rules({.set_up = [&](const embed::plugin_version&) {
        if (rules) current = rules->function<int()>("rules.Rules", "version");
    }});
    rules->reload(version(2));
    CHECK(current() == 2);
}

TEST_CASE("plain handles go stale, and do not keep the old version") {
    plugin rules = load_rules();
    const embed::class_ref type = rules.find_class("rules.Rules");
    const ref<> instance = type.construct();
    const ref<> array = shared_vm().find_class("java.lang.reflect.Array").call("newInstance", type, 1);
    const ref<> its_loader = rules.class_loader();
    const auto twice = type.static_method<int(int)>("twice");
    const auto number = type.static_field<int>("VERSION");
    const ref<> text = instance.call("toString");

    CHECK(goes(rules.reload(version(2))));
    const auto replaced = Contains("the plug-in \"rules\" that a reload has replaced");
    CHECK_THROWS_WITH(type.construct(), replaced);
    CHECK_THROWS_WITH(instance.to_string(), replaced);
    CHECK_THROWS_WITH(array.to_string(), replaced);
    CHECK_THROWS_WITH(its_loader.to_string(), replaced);
    CHECK_THROWS_AS(twice(1), stale_error);
    CHECK_THROWS_AS(number.get(), stale_error);
    CHECK_THAT(text.to_string(), StartsWith("rules.Rules@"));

    const embed::class_ref second = rules.find_class("rules.Rules");
    rules = load_rules();
    CHECK_THROWS_WITH(second.name(), Contains("that has been unloaded"));
}

TEST_CASE("a java_error keeps its texts, and not the version that threw it") {
    const bool in_own_words = GENERATE(true, false);
    plugin rules = load_rules();
    std::optional<embed::java_error> kept;
    try {
        rules.call("rules.Rules", "refuse", in_own_words);
    } catch (const embed::java_error& failure) {
        kept = failure;
    }
    REQUIRE(kept);
    CHECK(goes(rules.reload()));
    CHECK_THAT(kept->trace(), Contains("rules.Rules.refuse"));
    CHECK_THROWS_AS(kept->throwable().to_string(), stale_error);
}

TEST_CASE("bound functions are destroyed with their version, even those that hold its classes") {
    std::weak_ptr<int> captured;
    plugin rules = load_rules({.set_up = [&](const embed::plugin_version& next) {
        const auto answer = std::make_shared<int>(7);
        const embed::class_ref type = next.find_class("rules.Rules");
        type.bind("ask", [answer, type] { return *answer + type.call<int>("version"); });
        captured = answer;
    }});
    const std::weak_ptr<int> first = captured;
    CHECK(rules.call<int>("rules.Rules", "askHost") == 108);
    CHECK(goes(rules.reload(version(2))));
    CHECK(eventually([&] { return collect(), first.expired(); }));
    CHECK(rules.call<int>("rules.Rules", "askHost") == 209);
}

TEST_CASE("empty handles and moved plug-ins give errors") {
    plugin rules = load_rules();
    const plugin moved = std::move(rules);
    CHECK(moved.call<int>("rules.Rules", "version") == 1);
    CHECK_THROWS_AS(rules.reload(), embed::null_error);  // NOLINT(bugprone-use-after-move)
    CHECK_THROWS_AS(embed::plugin_function<int()>{}(), embed::null_error);
    CHECK_THROWS_WITH((plugin{shared_vm(), version(1), {.shared_packages = {"api.*"}}}),
                      Contains("no package to share"));
}

TEST_CASE("a plug-in may outlive its VM", "[.alone]") {
    auto vm = boot_vm();
    plugin rules{*vm, version(1)};
    const auto current = rules.function<int()>("rules.Rules", "version");
    const retired_version old = rules.reload();
    vm.reset();
    CHECK_THROWS_AS(current(), embed::closed_error);
    CHECK_THROWS_AS(rules.reload(), embed::closed_error);
    CHECK_THROWS_AS(old.is_reclaimed(), embed::closed_error);
}

}  // namespace plugin_tests
