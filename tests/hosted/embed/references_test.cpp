#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <memory>

#include <vmkit/embed/core/vm_state.hpp>

#include "fixtures.hpp"

namespace embed_tests {

using embed::conversion_error;

inline ref<> weakly(const ref<>& target) { return java("java.lang.ref.WeakReference").construct(target); }

TEST_CASE("a ref holds only instances of its class") {
    const ref<> text = shared_vm().to_java("text");
    CHECK(ref<"java.lang.Comparable">{text} == text);
    CHECK(text != shared_vm().to_java("text"));
    CHECK(text.is<"java.lang.CharSequence">());
    CHECK(message_from<conversion_error>([&] { return ref<"java.util.List">{text}; }) ==
          "Expected java.util.List, but found java.lang.String");
    CHECK_THROWS_AS(text.call<ref<"java.util.List">>("trim"), embed::lookup_error);

    const ref<> words = shared_vm().to_java(std::vector<std::string>{});
    CHECK(words.is<"java.lang.CharSequence[]">());
    CHECK(words.is<"java.lang.Cloneable">());
    CHECK_FALSE(words.is<"int[]">());
    CHECK_FALSE(shared_vm().to_java(std::vector{1}).is<"java.lang.Object[]">());
}

TEST_CASE("an object of the wrong class reaches no method, field or array") {
    const class_ref type = java("Subject");
    const ref<"Subject"> ours = type.construct();
    const ref<"Subject"> namesake = isolated("Subject").construct();
    const auto id_of = type.method<int(ref<"Subject">)>("idOf");

    CHECK(message_from<conversion_error>([&] { id_of(ours, "text"); }) ==
          "Argument 1 of Subject.idOf must be Subject, but is java.lang.String");
    CHECK_THAT(message_from<conversion_error>([&] { id_of(ours, namesake); }),
               Contains("another loader") && Contains("'isolated'"));
    CHECK_THAT(message_from<conversion_error>([&] { id_of(namesake, ours); }), Contains("The receiver"));
    CHECK_THROWS_AS(ours.call("idOf", namesake), embed::lookup_error);
    CHECK_THROWS_AS(type.field<int>("id").get(namesake), conversion_error);
    CHECK_THROWS_AS(type.field<ref<"Subject">>("partner").set(ours, namesake), conversion_error);
    CHECK_THROWS_AS(type.call("same", std::vector{namesake}), conversion_error);
    CHECK_FALSE(type.is_instance(namesake));
}

TEST_CASE("an object lives as long as any copy of its ref") {
    ref<> first = java("Subject").construct();
    const ref<> weak = weakly(first);
    ref<> copy = first;
    first = nullptr;
    collect();
    CHECK(weak.call("get") == copy);
    std::thread{[taken = std::move(copy)] {}}.join();
    CHECK(eventually([&] { return !weak.call("get"); }));
}

TEST_CASE("a handle keeps its class loaded, and a call by name does not") {
    auto twice = isolated("Subject").static_method<long(long)>("twice");
    collect();
    CHECK(twice(4) == 8);

    for (int round = 0; round != 3; ++round) {
        class_ref type = isolated("Subject");
        const ref<> weak = weakly(type.mirror());
        CHECK(type.construct(round).call<std::string>("name") == "number " + std::to_string(round));
        type = {};
        CHECK(eventually([&] { return !weak.call("get"); }));
    }
}

TEST_CASE("a revoked handle says why, and lets its class go") {
    const class_ref type = isolated("Subject");
    const ref<> subject = type.construct();
    const auto twice = type.static_method<long(long)>("twice");
    const auto id = type.field<int>("id");
    const ref<> weak = weakly(type.mirror());
    embed::enter(shared_vm().state(), [&](vmkit::thread& self) {
        vmkit::stop_the_world(self, [&] {
            const vmkit::object* const doomed[] = {subject.get(self), type.mirror().get(self)};
            embed::state_of(self.vm).roots.revoke_if(
                [&](vmkit::object* held) { return held == doomed[0] || held == doomed[1]; }, "gone");
        });
    });
    CHECK(eventually([&] { return !weak.call("get"); }));
    CHECK(message_from<embed::stale_error>([&] { twice(1); }) == "gone");
    CHECK_THROWS_AS(type.construct(), embed::stale_error);
    CHECK_THROWS_AS(subject.call("name"), embed::stale_error);
    CHECK_THROWS_AS(id.get(subject), embed::stale_error);
    CHECK_THROWS_AS(weakly(subject), embed::stale_error);
}

TEST_CASE("a thread attaches as a daemon when it first calls, and detaches when it ends") {
    const class_ref threads = java("java.lang.Thread");
    ref<> attached;
    ref<> context_loader;
    bool was_daemon = false;
    std::thread{[&] {
        attached = threads.call("currentThread");
        context_loader = attached.call("getContextClassLoader");
        was_daemon = attached.call<bool>("isDaemon");
    }}.join();
    CHECK(was_daemon);
    CHECK(context_loader == java("java.lang.ClassLoader").call("getSystemClassLoader"));
    CHECK_FALSE(attached.call<bool>("isAlive"));
}

TEST_CASE("the destructor of a thread_local may still call") {
    ref<> first;
    ref<> last;
    std::thread{[&] {
        const auto note_thread = [](ref<>* seen) { *seen = java("java.lang.Thread").call("currentThread"); };
        thread_local const std::unique_ptr<ref<>, decltype(note_thread)> at_end{&last, note_thread};
        note_thread(&first);
    }}.join();
    CHECK(last == first);
    CHECK_FALSE(last.call<bool>("isAlive"));
}

TEST_CASE("threads make and drop many refs while others collect") {
    constexpr int count = 20'000;
    const auto box = java("java.lang.Integer").static_method<ref<"java.lang.Integer">(int)>("valueOf");
    std::atomic<int> right{0};
    const auto work = [&] {
        std::vector<ref<>> kept;
        for (int number = 0; number != count; ++number) {
            const ref<> made = box(number);
            if (number % 2 == 0) kept.push_back(made);
            if (number % 7'000 == 0) collect();
        }
        for (int number = 0; number != count; number += 2) right += kept[number / 2].as<int>() == number;
    };
    {
        const std::jthread workers[] = {std::jthread{work}, std::jthread{work}, std::jthread{work}};
    }
    CHECK(right == 3 * count / 2);
}

TEST_CASE("collections still stop the threads whose calls have dropped their fences") {
    const auto same = java("Subject").static_method<std::string(std::string)>("same");
    const auto echo =
        shared_vm().implement<"java.util.function.UnaryOperator">([&](std::string text) { return same(text); });
    const auto apply = java("java.util.function.Function").method<ref<>(ref<>)>("apply");
    const long commands = ::syscall(SYS_membarrier, MEMBARRIER_CMD_QUERY, 0, 0);
    const bool has_membarrier = commands > 0 && (commands & MEMBARRIER_CMD_PRIVATE_EXPEDITED) != 0;
    const auto has_dropped_fences = [] { return shared_vm().state().embedded->crossings.is_remote(); };
    std::atomic<int> wrong{0};
    const auto work = [&](std::stop_token stop) {
        while (!stop.stop_requested()) wrong += apply(echo, "moving").as<std::string>() != "moving";
    };
    {
        const std::jthread workers[] = {std::jthread{work}, std::jthread{work}};
        if (has_membarrier) CHECK(eventually(has_dropped_fences));
        for (int round = 0; round != 100; ++round) collect();
    }
    CHECK(has_dropped_fences() == has_membarrier);
    CHECK(wrong == 0);
}

TEST_CASE("every conversion survives a collection at each allocation", "[.alone]") {
    const auto vm = boot_vm({.arguments = {"-XX:+StressGC"}});
    const class_ref subject = vm->find_class("Subject");
    const class_ref natives = vm->find_class("Natives");
    using table = std::vector<std::vector<std::string>>;
    const table words{{"a", "é"}, {"🍰"}};
    natives.bind("greet", [&](const std::string& name, std::optional<long> times) {
        return subject.call<std::string>("same", name) + std::to_string(*times);
    });
    const auto put = vm->find_class("java.util.Map").method<ref<>(ref<>, ref<>)>("put");

    for (int round = 0; round != 10; ++round) {
        CHECK(subject.call<table>("same", words) == words);
        CHECK(natives.call<std::string>("greet", "é", 1000) == "é1000");
        const ref<> map = vm->find_class("java.util.TreeMap").construct([](std::string one, std::string other) {
            return other.compare(one);
        });
        put(map, "a", 1000);
        map.call("put", "b", 2000.5);
        CHECK(vm->find_class("java.util.List").call("of", 1000, "x", map, 3000L).to_string() ==
              "[1000, x, {b=2000.5, a=1000}, 3000]");
        CHECK(vm->find_class("java.lang.Class").call<class_ref>("forName", "Subject") == subject);
        CHECK(thrown_by<embed::java_error>([&] { subject.call("fail"); }).cause()->message() == "inner");
        CHECK_THAT(thrown_by<embed::java_error>([&] { subject.call("failToClose"); }).trace(), Contains("within"));
    }
}

TEST_CASE("a full heap is an error that the VM survives", "[.alone]") {
    const auto vm = boot_vm({.arguments = {"-Xmx16m"}});
    const class_ref subject = vm->find_class("Subject");
    const std::vector<std::uint8_t> chunk(1000);
    std::vector<ref<>> hoard;
    const auto failure = thrown_by<embed::java_error>([&] {
        while (true) hoard.push_back(vm->to_java(chunk));
    });
    CHECK(failure.what() == std::string{"java.lang.OutOfMemoryError: Java heap space"});
    hoard.clear();
    CHECK(subject.construct(1).call<std::string>("name") == "number 1");
}

TEST_CASE("handles and errors outlive the VM", "[.alone]") {
    auto vm = boot_vm();
    const class_ref type = vm->find_class("Subject");
    const auto twice = type.static_method<long(long)>("twice");
    const auto failure = thrown_by<embed::java_error>([&] { type.call("fail"); });
    ref<> subject = type.construct();

    std::atomic<int> step{0};
    std::string heard;
    std::thread attached_before{[&] {
        step = static_cast<int>(twice(1));
        step.notify_all();
        step.wait(2);
        heard = message_from<embed::closed_error>([&] { twice(1); });
    }};
    step.wait(0);
    vm.reset();
    step = 3;
    step.notify_all();
    attached_before.join();

    CHECK(heard == "The Java VM has been shut down");
    CHECK_THROWS_AS(twice(1), embed::closed_error);
    CHECK_THROWS_AS(ref<>{subject}.call("name"), embed::closed_error);
    CHECK_THAT(failure.trace(), Contains("at Subject.fail"));
    subject = nullptr;
}

}  // namespace embed_tests
