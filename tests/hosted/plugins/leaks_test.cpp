#include <optional>

#include <vmkit/embed/core/generated_classes.hpp>
#include <vmkit/runtime/continuations/continuation.hpp>
#include <vmkit/runtime/objects/handles.hpp>

#include "fixtures.hpp"

namespace plugin_tests {

inline embed::class_ref host() { return shared_vm().find_class("api.Host"); }

/// The leak of a version that is alive, without the loader's identity hash.
inline std::string chain_of(const retired_version& old) {
    CHECK_FALSE(old.is_reclaimed());
    const std::string chain = old.leak();
    return chain.substr(0, chain.rfind(" @"));
}

inline constexpr const char* through_an_instance =
    "\n  -> rules.Leaks, its class"
    "\n  -> class rules.Leaks, its loader"
    "\n  -> the loader 'rules'";

TEST_CASE("a listener in a static list of the host's is named") {
    plugin rules = load_rules();
    rules.call("rules.Leaks", "listen");
    const retired_version old = rules.unload();
    CHECK(chain_of(old) == std::string{"the static field api.Host.listeners"
                                       "\n  -> java.util.ArrayList, field elementData"
                                       "\n  -> java.lang.Object[], element 1"} +
                               through_an_instance);
    host().static_field<ref<"java.util.List">>("listeners").get().call("clear");
    CHECK(goes(old));
    CHECK(old.leak().empty());
}

TEST_CASE("a thread that was left running is named") {
    plugin rules = load_rules();
    const ref<> worker = rules.call("rules.Leaks", "startThread");
    const retired_version old = rules.reload();
    CHECK_THAT(chain_of(old), StartsWith("the running thread \"wörker\""));
    worker.call("interrupt");
    worker.call("join");
    CHECK(chain_of(old) == "a C++ handle\n  -> java.lang.Thread, field contextClassLoader\n  -> the loader 'rules'");
}

TEST_CASE("a worker that the host's pool starts during a call is no leak") {
    plugin rules = load_rules();
    const ref<> worker = rules.call("rules.Leaks", "useSharedPool");
    REQUIRE(worker.call("getContextClassLoader") == rules.class_loader());
    REQUIRE(eventually([&] { return worker.call("getState").to_string() == "WAITING"; }));
    CHECK(goes(rules.reload()));
    CHECK(worker.call("getContextClassLoader") ==
          shared_vm().find_class("java.lang.ClassLoader").call("getSystemClassLoader"));
    CHECK(rules.call("rules.Leaks", "useSharedPool") == worker);
}

TEST_CASE("a thread-local is named") {
    plugin rules = load_rules();
    rules.call("rules.Leaks", "setThreadLocal");
    const retired_version old = rules.reload();
    CHECK_THAT(chain_of(old), StartsWith("a thread-local of the running thread \"main\"") &&
                                  Catch::EndsWith(std::string{"Entry, field value"} + through_an_instance));
    host().static_field<ref<"java.lang.ThreadLocal">>("context").get().call("remove");
    CHECK(goes(old));
}

TEST_CASE("a shutdown hook is named") {
    plugin rules = load_rules();
    rules.call("rules.Leaks", "addShutdownHook");
    CHECK_THAT(chain_of(rules.reload()), StartsWith("the static field java.lang.ApplicationShutdownHooks.hooks") &&
                                             Contains("java.lang.Thread, field contextClassLoader"));
}

TEST_CASE("a C++ handle to a container is named, and so is a JNI global") {
    plugin rules = load_rules();
    ref<> list = rules.call("rules.Leaks", "inList");
    const retired_version old = rules.reload();
    CHECK_THAT(chain_of(old), StartsWith("a C++ handle\n  -> java.util.ArrayList"));

    vmkit::runtime& vm = shared_vm().state();
    auto* const global = embed::enter(vm, [&](vmkit::thread& self) { return vm.globals->strong.add(list.get(self)); });
    list = nullptr;
    CHECK_THAT(chain_of(old), StartsWith("a JNI global reference\n  -> java.util.ArrayList"));
    embed::enter(vm, [&](vmkit::thread&) { vm.globals->strong.remove(global); });
    CHECK(goes(old));
}

TEST_CASE("a handle that a bound function has captured lets go like any other") {
    plugin rules = load_rules();
    const ref<> supplier = shared_vm().implement<"java.util.function.Supplier">(
        [captured = rules.find_class("rules.Leaks").construct()] { return captured; });
    CHECK(goes(rules.reload()));
    CHECK_THROWS_WITH(supplier.call("get"), Contains("stale"));
}

TEST_CASE("a static field of another plug-in is followed") {
    plugin rules = load_rules();
    const plugin keeper = load_rules();
    keeper.find_class("rules.Leaks").static_field<ref<>>("kept").set(rules.find_class("rules.Leaks").construct());
    CHECK_THAT(chain_of(rules.reload()),
               Contains(std::string{"class rules.Leaks, static field kept"} + through_an_instance));
}

inline vmkit::value suspend_here(vmkit::thread& self, vmkit::value* /*arguments*/) {
    vmkit::suspend(self);
    return {};
}

TEST_CASE("a suspended continuation is named") {
    plugin rules = load_rules();
    std::optional<vmkit::continuation> task{shared_vm().state()};
    embed::enter(shared_vm().state(), [&](vmkit::thread& self) {
        vmkit::java_class& type = rules.find_class("rules.Leaks").get(self);
        vmkit::initialize_class(self, type);
        embed::binding_of<suspend_here>().bind_to(*type.declared_method("pause", "()V"));
        REQUIRE_FALSE(task->start(self, *type.declared_method("suspend", "()V")));
    });
    const retired_version old = rules.reload();
    CHECK_THAT(chain_of(old), StartsWith("a suspended continuation, which is in rules.Leaks."));
    task.reset();
    CHECK(goes(old));
}

TEST_CASE("soft and weak references are no leaks") {
    const bool softly = GENERATE(true, false);
    plugin rules = load_rules();
    rules.call("rules.Leaks", "cache", softly);
    const retired_version old = rules.reload();
    CHECK(old.leak() == "");
    if (softly) {
        CHECK_FALSE(old.is_reclaimed());
        host().static_field<ref<"java.lang.ref.Reference">>("cache").get().call("clear");
    }
    CHECK(goes(old));
}

TEST_CASE("machine code that is running with a version's class built in is named") {
    plugin rules = load_rules();
    const auto polling = host().static_field<bool>("polling");
    const auto polled = host().static_field<ref<"java.util.function.IntSupplier">>("polled");
    const auto poll_a_while = [] {
        const auto polls = host().static_field<long>("polls");
        const long before = polls.get();
        REQUIRE(eventually([&] { return polls.get() > before + 100'000; }));
    };
    const auto start_polling = [&] {
        polling.set(true);
        return in_background(host().static_method<void()>("poll"));
    };
    const auto stop_polling = [&](std::future<void>& poller) {
        polling.set(false);
        poller.get();
    };

    auto poller = start_polling();
    poll_a_while();
    rules.call("rules.Leaks", "bePolled");
    poll_a_while();
    stop_polling(poller);
    REQUIRE(shared_vm().compile({"api.Host", "poll", "()V"}));
    poller = start_polling();
    poll_a_while();
    polled.set(nullptr);
    poll_a_while();

    const retired_version old = rules.unload();
    CHECK_THAT(chain_of(old), StartsWith("the machine code of a method that is still running"));
    stop_polling(poller);
    CHECK(goes(old));
}

}  // namespace plugin_tests
