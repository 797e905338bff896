#include <optional>

#include "fixtures.hpp"

namespace plugin_tests {

inline embed::limits within(std::chrono::milliseconds time) {
    return {.deadline = std::chrono::steady_clock::now() + time};
}

/// Starts a call that never ends by itself.
inline std::future<void> run_away(const plugin& rules, const embed::limits& chosen = {}) {
    auto call = in_background(
        [&rules, chosen] { embed::with_limits(shared_vm(), chosen, rules.function<void()>("rules.Rules", "spin")); });
    REQUIRE(eventually([&] { return rules.find_class("rules.Rules").static_field<bool>("spinning").get(); }));
    return call;
}

/// Returns once a reload has closed the gate, which a call with a limit shows by running into that.
inline void await_closed_gate(const plugin& rules) {
    REQUIRE(eventually([&] {
        bool has_begun = false;
        try {
            embed::with_limits(shared_vm(), within(200ms), [&] { rules.run([&] { has_begun = true; }); });
        } catch (const embed::call_stopped&) {
            return !has_begun;
        }
        return false;
    }));
}

TEST_CASE("a reload waits for running calls and holds new ones back, but not nested ones or collections") {
    hold in_host;
    embed::plugin_function<int()> current;
    plugin rules = load_rules({.set_up = answering([&] { return in_host.stay(), current(); })});
    current = rules.function<int()>("rules.Rules", "version");
    const char* const method = GENERATE("askHost", "askHostOnAnotherThread");

    auto running = in_background(rules.function<int()>("rules.Rules", method));
    in_host.await_caller();
    auto reloading = in_background([&] { return rules.reload(version(2)); });
    await_closed_gate(rules);
    auto held_back = in_background(current);
    CHECK(is_waiting(held_back));
    collect();
    CHECK(is_waiting(reloading));

    in_host.release();
    CHECK(running.get() == 101);
    CHECK(held_back.get() == 2);
    CHECK(goes(reloading.get()));
}

TEST_CASE("a plug-in's own threads do not hold a reload off by calling it without a pause") {
    embed::plugin_function<int()> current;
    std::optional<plugin> rules;
    rules = load_rules(
        {.set_up = answering([&] { return rules->run([&] { return std::this_thread::sleep_for(5ms), current(); }); })});
    current = rules->function<int()>("rules.Rules", "version");
    for (int count = 0; count != 4; ++count) rules->call("rules.Rules", "keepAsking");
    REQUIRE(eventually([&] { return rules->find_class("rules.Rules").static_field<bool>("spinning").get(); }));
    CHECK(goes(embed::with_limits(shared_vm(), within(20s), [&] { return rules->reload(version(2)); })));
}

TEST_CASE("two plug-ins that call each other can be reloaded at once") {
    plugin one = load_rules();
    plugin other = load_rules();
    hold in_one;
    hold in_other;
    const auto cross = [](const plugin& from, hold& pause, const plugin& to) {
        return in_background(
            [&] { return from.run([&] { return pause.stay(), to.call<int>("rules.Rules", "twice", 2); }); });
    };
    auto first = cross(one, in_one, other);
    auto second = cross(other, in_other, one);
    in_one.await_caller();
    in_other.await_caller();
    auto reloading_one = in_background([&] { return one.reload(); });
    auto reloading_other = in_background([&] { return other.reload(); });
    await_closed_gate(one);
    await_closed_gate(other);
    in_one.release();
    in_other.release();
    CHECK(first.get() + second.get() == 8);
    CHECK(goes(reloading_one.get()));
    CHECK(goes(reloading_other.get()));
}

TEST_CASE("a plug-in cannot be reloaded or unloaded from within itself") {
    std::optional<plugin> rules;
    const auto bind = answering([&] { return rules->unload(), 0; });
    rules = load_rules({.set_up = [&](const embed::plugin_version& next) {
        bind(next);
        if (rules) rules->reload();
    }});
    const auto refused = Contains("Cannot unload the plug-in \"rules\" from within one of its own calls");
    CHECK_THROWS_WITH(rules->call("rules.Rules", "askHost"), refused);
    CHECK_THROWS_WITH(rules->find_class("rules.Rules").call("askHost"), refused);
    CHECK_THROWS_AS(rules->run([&] { rules->reload(); }), plugin_error);
    CHECK_THROWS_WITH(rules->reload(), Contains("from within its set-up"));
    CHECK(rules->call<int>("rules.Rules", "version") == 1);
}

TEST_CASE("a plug-in that is destroyed within its own call lets that finish") {
    std::optional<plugin> rules;
    rules = load_rules({.set_up = answering([&] { return rules.reset(), 5; })});
    const auto ask_host = rules->function<int()>("rules.Rules", "askHost");
    CHECK(ask_host() == 105);
    CHECK_THROWS_AS(ask_host(), stale_error);
}

TEST_CASE("a call through a plain handle finishes in its version, and its result goes stale") {
    hold in_host;
    plugin rules = load_rules({.set_up = answering([&] { return in_host.stay(), 0; })});
    const auto make = rules.find_class("rules.Rules").static_method<ref<>(bool)>("makeAfterAsking");
    if (GENERATE(false, true)) make(false);  // Once the class is initialised, calls take a shorter way.
    auto running = in_background([&] { return make(true); });
    in_host.await_caller();
    auto reloading = in_background([&] { return rules.reload(version(2)); });
    CHECK(eventually([&] { return rules.call<int>("rules.Rules", "version") == 2; }));
    collect();
    CHECK(is_waiting(reloading));

    in_host.release();
    const ref<> made = running.get();
    const retired_version old = reloading.get();
    CHECK_THROWS_AS(made.to_string(), stale_error);
    CHECK(goes(old));
}

TEST_CASE("a limit ends the wait for a runaway call, and the old version goes on") {
    plugin rules = load_rules();
    const std::stop_source cancel;
    auto runaway = run_away(rules, {.stop_token = cancel.get_token()});
    CHECK_THROWS_AS(embed::with_limits(shared_vm(), within(200ms), [&] { rules.reload(version(2)); }),
                    embed::call_stopped);
    CHECK_THROWS_AS(embed::with_limits(shared_vm(), within(30ms), [&] { rules.unload(); }), embed::call_stopped);
    CHECK(rules.call<int>("rules.Rules", "version") == 1);
    CHECK(is_waiting(runaway));
    std::stop_source{cancel}.request_stop();
    CHECK_THROWS_AS(runaway.get(), embed::call_stopped);
}

TEST_CASE("a call that outlasts the grace period is cancelled") {
    plugin rules = load_rules({.grace_period = 20ms});
    auto runaway = run_away(rules);
    const retired_version old = rules.reload(version(2));
    CHECK_THROWS_AS(runaway.get(), embed::call_stopped);
    CHECK(rules.call<int>("rules.Rules", "version") == 2);
    CHECK(goes(old));
}

TEST_CASE("a reload that cancels a call leaves its thread the interrupt that it had") {
    const bool was_interrupted = GENERATE(false, true);
    plugin rules = load_rules({.grace_period = 20ms});
    const auto spin = rules.function<void()>("rules.Rules", "spinThenTakeInterrupt");
    auto is_interrupted = in_background([&] {
        const embed::class_ref threads = shared_vm().find_class("java.lang.Thread");
        if (was_interrupted) threads.call("currentThread").call("interrupt");
        try {
            spin();
        } catch (const embed::call_stopped&) {
            return threads.call<bool>("interrupted");
        }
        return !was_interrupted;
    });
    REQUIRE(eventually([&] { return rules.find_class("rules.Rules").static_field<bool>("spinning").get(); }));
    rules.reload(version(2));
    CHECK(is_interrupted.get() == was_interrupted);
}

TEST_CASE("by default a runaway call holds up neither a reload nor a destructor for ever") {
    plugin reloaded = load_rules();
    std::optional<plugin> destroyed = load_rules();
    auto in_reloaded = run_away(reloaded);
    auto in_destroyed = run_away(*destroyed);
    auto reloading = in_background([&] { reloaded.reload(version(2)); });
    destroyed.reset();
    reloading.get();
    CHECK_THROWS_AS(in_reloaded.get(), embed::call_stopped);
    CHECK_THROWS_AS(in_destroyed.get(), embed::call_stopped);
    CHECK(reloaded.call<int>("rules.Rules", "version") == 2);
}

TEST_CASE("a call that cannot be cancelled is left behind in its version") {
    hold in_host;
    plugin rules = load_rules({.set_up = answering([&] { return in_host.stay(), 0; }), .grace_period = 20ms});
    const auto ask_host = rules.function<int()>("rules.Rules", "askHost");
    auto stuck = in_background([&] { return embed::with_limits(shared_vm(), within(1h), ask_host); });
    in_host.await_caller();
    const retired_version old = rules.reload(version(2));
    rules.reload(version(3));
    CHECK_FALSE(old.is_reclaimed());

    in_host.release();
    CHECK_THROWS_AS(stuck.get(), embed::call_stopped);
    CHECK(ask_host() == 300);
    CHECK(goes(old));
}

TEST_CASE("a limit within a call that a reload cancels may end first") {
    plugin rules = load_rules({.grace_period = 20ms});
    const embed::class_ref type = rules.find_class("rules.Rules");
    auto runaway = in_background([&] {
        const auto spin = [&] { embed::with_limits(shared_vm(), within(1h), [&] { type.call("spin"); }); };
        try {
            rules.run(spin);
        } catch (const embed::call_stopped&) {
            return shared_vm().find_class("java.lang.Math").call<int>("abs", -1);
        }
        return 0;
    });
    REQUIRE(eventually([&] { return type.static_field<bool>("spinning").get(); }));
    rules.unload();
    CHECK(runaway.get() == 1);
}

TEST_CASE("reloads from several threads take turns") {
    plugin rules = load_rules();
    const auto twice = rules.function<int(int)>("rules.Rules", "twice");
    const auto reload_often = [&] {
        int sum = 0;
        for (int round = 0; round != 10; ++round) sum += (rules.reload(), twice(round));
        return sum;
    };
    auto other = in_background(reload_often);
    CHECK(reload_often() == 90);
    CHECK(other.get() == 90);
}

}  // namespace plugin_tests
