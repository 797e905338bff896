#include <algorithm>
#include <array>
#include <functional>
#include <latch>
#include <optional>

#include "fixtures.hpp"

namespace plugin_tests {
namespace {

/// Runs each on a thread of its own. Gives "done", or the message of what it threw: a deadlock runs into a limit.
std::vector<std::string> outcomes_of(const std::vector<std::function<void()>>& actions) {
    const embed::limits patience{.deadline = std::chrono::steady_clock::now() + 30s};
    std::vector<std::future<void>> running;
    running.reserve(actions.size());
    for (const auto& each : actions) {
        running.push_back(in_background([&] { embed::with_limits(shared_vm(), patience, each); }));
    }
    std::vector<std::string> outcomes;
    for (std::future<void>& each : running) {
        try {
            each.get();
            outcomes.emplace_back("done");
        } catch (const embed::error& failure) {
            outcomes.emplace_back(failure.what());
        }
    }
    std::ranges::sort(outcomes);
    return outcomes;
}

void check_one_is_refused(const std::vector<std::string>& outcomes, const std::string& verb) {
    CHECK_THAT(outcomes.front(), StartsWith("Cannot " + verb + " the plug-in \"rules\": ") && Contains("deadlock"));
    for (std::size_t index = 1; index != outcomes.size(); ++index) CHECK(outcomes[index] == "done");
}

}  // namespace

TEST_CASE("of plug-ins that reload one another from their own calls, one is refused") {
    const int count = GENERATE(2, 3);
    const std::string verb = GENERATE("reload", "unload");
    std::vector<plugin> ring;
    std::latch all_inside{count};
    std::vector<std::function<void()>> actions;
    for (int index = 0; index != count; ++index) {
        ring.push_back(load_rules());
        actions.emplace_back([&, index] {
            ring[index].run([&] {
                all_inside.arrive_and_wait();
                plugin& next = ring[(index + 1) % count];
                verb == "reload" ? next.reload() : next.unload();
            });
        });
    }
    check_one_is_refused(outcomes_of(actions), verb);
    for (plugin& each : ring) {
        each.reload(version(2));
        CHECK(each.call<int>("rules.Rules", "version") == 2);
    }
}

TEST_CASE("so is one of two that do so from their set-ups") {
    std::latch both_inside{2};
    std::array<plugin*, 2> to_reload{};
    const auto reloading = [&](std::size_t index) {
        return load_rules({.set_up = [&, index](const embed::plugin_version&) {
            if (plugin* const other = std::exchange(to_reload[index], nullptr)) {
                both_inside.arrive_and_wait();
                other->reload();
            }
        }});
    };
    plugin one = reloading(0);
    plugin other = reloading(1);
    to_reload = {&other, &one};
    check_one_is_refused(outcomes_of({[&] { one.reload(); }, [&] { other.reload(); }}), "reload");
}

TEST_CASE("reloads from within other plug-ins wait as usual if they make no circle") {
    plugin first = load_rules();
    plugin second = load_rules();
    plugin third = load_rules();
    std::latch all_inside{3};
    const auto from = [&](const plugin& inside, auto action) {
        return [&, action] { inside.run([&] { all_inside.arrive_and_wait(), action(); }); };
    };
    CHECK(outcomes_of({from(first, [&] { second.reload(); }), from(second, [&] { third.reload(); }), from(third, [] {
                           std::this_thread::sleep_for(100ms);
                       })}) == std::vector<std::string>(3, "done"));
}

TEST_CASE("plug-ins can reload each other from calls through plain handles") {
    std::latch both_inside{2};
    std::optional<plugin> one;
    std::optional<plugin> other;
    const auto reloading = [&](std::optional<plugin>& next) {
        return load_rules({.set_up = answering([&] { return both_inside.arrive_and_wait(), next->reload(), 0; })});
    };
    one = reloading(other);
    other = reloading(one);
    const auto ask = [](const plugin& asked) {
        return asked.find_class("rules.Rules").static_method<int()>("askHost");
    };
    CHECK(outcomes_of({ask(*one), ask(*other)}) == std::vector<std::string>(2, "done"));
}

TEST_CASE("plug-ins can destroy each other from their own calls") {
    std::latch both_inside{2};
    std::optional<plugin> one = load_rules();
    std::optional<plugin> other = load_rules();
    const auto of_one = one->function<int()>("rules.Rules", "version");
    const auto of_other = other->function<int()>("rules.Rules", "version");
    CHECK(outcomes_of({[&] { one->run([&] { both_inside.arrive_and_wait(), other.reset(); }); },
                       [&] { other->run([&] { both_inside.arrive_and_wait(), one.reset(); }); }}) ==
          std::vector<std::string>(2, "done"));
    CHECK_THROWS_AS(of_one(), stale_error);
    CHECK_THROWS_AS(of_other(), stale_error);
}

TEST_CASE("a set-up's call is not held back while a reload waits for that set-up") {
    std::latch all_inside{3};
    plugin called = load_rules();
    bool is_armed = false;
    plugin calling = load_rules({.set_up = [&](const embed::plugin_version&) {
        if (!std::exchange(is_armed, false)) return;
        all_inside.arrive_and_wait();
        std::this_thread::sleep_for(200ms);  // For the gate to close.
        called.call<int>("rules.Rules", "version");
    }});
    is_armed = true;
    CHECK(outcomes_of({[&] { calling.reload(); },
                       [&] { called.run([&] { all_inside.arrive_and_wait(), calling.reload(); }); },
                       [&] { all_inside.arrive_and_wait(), called.reload(); }}) == std::vector<std::string>(3, "done"));
}

}  // namespace plugin_tests
