#include <atomic>
#include <memory>
#include <optional>
#include <semaphore>

#include "fixtures.hpp"

namespace embed_tests {

/// Tells whether a lambda that took `token` still exists.
struct lifetime {
    std::shared_ptr<int> token = std::make_shared<int>();
    std::weak_ptr<int> watched = token;

    bool ends() const {
        return eventually([this] { return watched.expired(); });
    }
    bool lasts() const {
        collect();
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
        return !watched.expired();
    }
};

/// Logs what a method of its object returns, when it is destroyed. It can be copied, as most guards can.
struct logging_guard {
    logging_guard(ref<> its_object, std::string& its_log) : object{std::move(its_object)}, log{&its_log} {}
    logging_guard(const logging_guard&) = default;
    logging_guard(logging_guard&&) = default;
    ~logging_guard() {
        try {
            if (object) *log += object.call<std::string>(method);
        } catch (const embed::error& failure) {
            *log += failure.what();
        }
    }

    ref<> object;
    std::string* log;
    const char* method = "toString";
};

/// A function whose destructor logs. Members end in reverse order, so the token tells that the log is complete.
struct logging_task {
    void operator()() const {}

    std::shared_ptr<int> token;
    logging_guard guard;
};

inline ref<> new_task(logging_task task) { return shared_vm().implement<"java.lang.Runnable">(std::move(task)); }

TEST_CASE("a function may block, and outlives its binding while it runs") {
    const class_ref natives = java("Natives");
    lifetime first;
    std::binary_semaphore entered{0};
    std::binary_semaphore may_return{0};
    natives.bind("version", [&, token = std::move(first.token)] {
        entered.release();
        may_return.acquire();
        return 1;
    });
    int answer = 0;
    std::thread caller{[&] { answer = natives.call<int>("version"); }};
    entered.acquire();

    natives.bind("version", [] { return 2; });
    CHECK(natives.call<int>("version") == 2);
    CHECK(first.lasts());
    may_return.release();
    caller.join();
    CHECK(answer == 1);
    CHECK(first.ends());
}

TEST_CASE("a function is destroyed with its class or its object") {
    lifetime of_native;
    class_ref natives = isolated("Natives");
    natives.bind("act", [token = std::move(of_native.token)] {});
    CHECK(of_native.lasts());
    natives = {};
    CHECK(of_native.ends());

    lifetime of_task;
    auto task = shared_vm().implement<"java.lang.Runnable">([token = std::move(of_task.token)] {});
    CHECK(of_task.lasts());
    task = nullptr;
    CHECK(of_task.ends());
}

TEST_CASE("a function that captures its own class, or an object that holds it, dies with that") {
    lifetime of_native;
    {
        const class_ref natives = isolated("Natives");
        const auto plain = natives.static_method<int()>("plain");
        natives.bind("version", [natives, plain, moved = natives.mirror(), token = std::move(of_native.token)] {
            return plain() + 1;
        });
        CHECK(of_native.lasts());
        CHECK(natives.call<int>("version") == 1);
    }
    CHECK(of_native.ends());

    lifetime of_listener;
    ref<> listeners = java("java.util.ArrayList").construct();
    ref<> escaped;
    listeners.call("add", shared_vm().implement<"java.lang.Runnable">(
                              [listeners, &escaped, token = std::move(of_listener.token)] { escaped = listeners; }));
    listeners.call("get", 0).call("run");
    listeners = nullptr;
    CHECK(of_listener.lasts());
    CHECK(escaped.call<int>("size") == 1);
    escaped = nullptr;
    CHECK(of_listener.ends());
}

TEST_CASE("a function keeps what it has captured, wherever that moves") {
    const auto make = [](const ref<>& kept) {
        return shared_vm().implement<"java.util.function.Supplier">([kept, again = kept] { return again; });
    };
    lifetime of_first;
    ref<> text = shared_vm().to_java("kept");
    ref<> first = shared_vm().implement<"java.lang.Runnable">([text, token = std::move(of_first.token)] {});
    const ref<> second = make(std::exchange(text, nullptr));
    first = nullptr;
    CHECK(of_first.ends());
    java("java.util.Collections").call("nCopies", 1 << 20, "garbage").call("toString");
    collect();
    CHECK(second.call<std::string>("get") == "kept");
}

TEST_CASE("a captured guard still has its object when the function is destroyed") {
    lifetime of_task;
    std::string log;
    new_task({std::move(of_task.token), {shared_vm().to_java("closed"), log}});
    CHECK(of_task.ends());
    CHECK(log == "closed");
}

TEST_CASE("a guard has its object even if that holds the function") {
    lifetime of_task;
    std::string log;
    ref<> listeners = java("java.util.ArrayList").construct();
    listeners.call("add", new_task({std::move(of_task.token), {listeners, log}}));
    listeners = nullptr;
    CHECK(of_task.ends());
    CHECK_THAT(log, Catch::StartsWith("[vmkit.embed.java.lang.Runnable@"));
}

TEST_CASE("a destructor may call the functions that its own has kept alive") {
    std::string log;
    lifetime of_last;
    ref<> chain = shared_vm().implement<"java.util.function.Supplier">(
        [token = std::move(of_last.token), text = shared_vm().to_java("called ")] { return text; });
    for (int length = 0; length != 4; ++length) {
        logging_guard guard{std::exchange(chain, nullptr), log};
        guard.method = "get";
        chain = shared_vm().implement<"java.util.function.Supplier">(
            [guard = std::move(guard)] { return guard.object.call("get"); });
    }
    chain = nullptr;
    CHECK(of_last.ends());
    CHECK(log == "called called called called ");
}

TEST_CASE("a call that a destructor makes round a cycle is refused") {
    lifetime of_task;
    std::string log;
    {
        const ref<> listeners = java("java.util.ArrayList").construct();
        logging_guard guard{java("Listeners").construct(listeners), log};
        guard.method = "fire";
        listeners.call("add", new_task({std::move(of_task.token), std::move(guard)}));
    }
    CHECK(of_task.ends());
    CHECK_THAT(log, Contains("IllegalStateException: The C++ function behind this method has been destroyed"));
}

TEST_CASE("a finalizer may call a function that only its object holds") {
    lifetime of_task;
    std::string heard;
    {
        const ref<> listeners = java("java.util.ArrayList").construct();
        java("Listeners$Finalized").construct(listeners);
        listeners.call(
            "add", shared_vm().implement<"java.lang.Runnable">([listeners, &heard, token = std::move(of_task.token)] {
                heard = listeners.call("size").to_string();
            }));
    }
    CHECK(of_task.ends());
    CHECK(heard == "1");
}

TEST_CASE("a cycle of many functions dies in one collection") {
    lifetime of_all;
    ref<> listeners = java("java.util.ArrayList").construct();
    for (int count = 0; count != 2000; ++count) {
        listeners.call("add", shared_vm().implement<"java.lang.Runnable">([listeners, token = of_all.token] {}));
    }
    of_all.token.reset();
    collect();  // Takes the other tests' functions, which would go first.
    listeners = nullptr;
    collect();
    for (int wait = 0; wait != 6000 && !of_all.watched.expired(); ++wait) {
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    CHECK(of_all.watched.expired());
}

TEST_CASE("a mutable lambda and one that cannot be copied die with what they have captured") {
    lifetime of_both;
    ref<> listeners = java("java.util.ArrayList").construct();
    listeners.call("add", shared_vm().implement<"java.lang.Runnable">([listeners, token = of_both.token]() mutable {}));
    listeners.call("add", shared_vm().implement<"java.lang.Runnable">(
                              [listeners, token = std::move(of_both.token), only = std::make_unique<int>()] {}));
    listeners = nullptr;
    CHECK(of_both.ends());
}

TEST_CASE("a handle that a function gives away is a root again") {
    struct giver {
        void operator()() const {
            if (!kept || !*kept) return;
            *receiver = moves ? std::move(*kept) : *kept;
            if (!moves) kept.reset();
        }

        mutable std::optional<ref<>> kept;
        ref<>* receiver;
        bool moves;
        std::shared_ptr<int> token;
    };
    lifetime of_giver;
    ref<> received;
    ref<> listeners = java("java.util.ArrayList").construct();
    listeners.call("add", shared_vm().implement<"java.lang.Runnable">(
                              giver{listeners, &received, GENERATE(false, true), std::move(of_giver.token)}));
    std::exchange(listeners, nullptr).call("get", 0).call("run");
    CHECK(of_giver.lasts());
    received.call("get", 0).call("run");
    received = nullptr;
    CHECK(of_giver.ends());
}

TEST_CASE("a function lets go of an object when it assigns its handle") {
    ref<> first = java("java.lang.Object").construct();
    const ref<> weak = java("java.lang.ref.WeakReference").construct(first);
    const auto swap = shared_vm().implement<"java.util.function.Function">(
        [kept = std::move(first)](ref<> next) mutable { return std::exchange(kept, std::move(next)); });
    swap.call("apply", "second");
    CHECK(eventually([&] { return weak.call("get") == nullptr; }));
    CHECK(swap.call<std::string>("apply", "third") == "second");
}

TEST_CASE("dead functions and their captures do not fill the heap", "[.alone]") {
    const auto vm = boot_vm({.arguments = {"-Xmx48m"}});
    const class_ref lists = vm->find_class("java.util.ArrayList");
    // Each round fills over half of the heap, with functions in cycles and others, and keeps them until they are old.
    const auto make_old_garbage = [&] {
        const ref<> kept = lists.construct();
        for (int made = 0; made != 70; ++made) {
            const ref<> listeners = lists.construct(100'000);
            const ref<> task = vm->implement<"java.lang.Runnable">([listeners] {});
            if (made % 2 == 0) listeners.call("add", task);
            kept.call("add", task);
        }
        vm->find_class("java.lang.System").call("gc");
    };
    for (int round = 0; round != 4; ++round) {
        CHECK_NOTHROW(make_old_garbage());
        CHECK_NOTHROW(lists.construct(7'000'000));
    }
}

}  // namespace embed_tests
