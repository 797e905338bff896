#pragma once

#include <chrono>
#include <exception>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include <vmkit/observe/audience.hpp>
#include <vmkit/support/modified_utf8.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

/// Plays a VM to one observer. Each text is freed once its events are told, so a sanitizer finds a view that was kept.
template <class Observer>
class event_script {
public:
    static constexpr int threads = 4;
    static constexpr int rounds_per_thread = 50;

    explicit event_script(Observer& hearer) : hearer_{hearer} {}

    report play(const options& settings) {
        laws_.expect(!observe::name_of_observer<Observer>().empty(), "it has a name");
        if (!tell(events::vm_start{settings, "vmkit::vm<>", events::clock::now()})) return laws_;

        // Ends whose starts never came, and then a start that never ends.
        tell(events::thread_end{"unknown"});
        tell(events::method_exit{{{"Unknown"}, "run", "()V"}, true});
        for (const std::string& text : awkward_texts()) {
            play_running_thread(text);
            play_stopped_world(text);
        }
        std::vector<std::jthread> others(threads);
        for (std::jthread& each : others) {
            each = std::jthread{[this] {
                for (int round = 0; round < rounds_per_thread; ++round) play_running_thread(formatted("Busy{}", round));
            }};
        }
        others.clear();
        tell(events::thread_start{"daemon", true});
        tell(events::method_entry{{{"java/lang/System"}, "exit", "(I)V"}});
        tell(events::vm_end{});
        return laws_;
    }

private:
    static std::vector<std::string> awkward_texts() {
        using namespace std::string_literals;
        return {"Plain",
                "",
                "\"quotes\", \\ and %s",
                "two\nlines\0more"s,
                "\xc3\xa9 \xf0\x9f\x99\x82",
                std::string(60'000, 'x')};
    }

    /// Returns whether it was taken without an exception.
    template <class Event>
    bool tell(const Event& event) {
        if constexpr (observe::hears<Observer, Event>) {
            try {
                observe::event_function<Event>::call(hearer_, event);
            } catch (...) {
                const std::scoped_lock alone{mutex_};
                return laws_.expect(false, formatted("{} throws nothing", observe::event_function<Event>::name));
            }
        }
        return true;
    }

    static events::interval moment() { return events::interval::since(events::clock::now()); }

    void play_running_thread(const std::string& text) {
        const std::string internal = modified_utf8::from_utf8(text);
        const events::class_name type{internal};
        const events::method_name named{type, internal, "()V"};

        tell(events::thread_start{text});
        for (const bool succeeded : {true, false}) play_class(type, text, succeeded);
        tell(events::method_entry{named});
        for (const std::uint8_t opcode : {0, 1, 2, 255}) {
            tell(events::instruction{named, opcode, formatted("opcode_{}", +opcode), address{4} * (opcode + 1U), 4});
        }
        tell(events::allocation{type, 16});
        play_samples(type, named);
        tell(events::contention{type, moment()});
        play_compiler({named, 1, "baseline"}, text);
        play_compiler({named, 2, "optimizing", 7}, text);
        tell(events::method_exit{named});
        tell(events::thread_end{text});
    }

    void play_samples(const events::class_name& type, const events::method_name& named) {
        const std::vector<events::stack_frame> frames{{named}, {{{"java/lang/Thread"}, "run", "()V"}}};
        tell(events::allocation_sample{type, 16, 1000, {}});
        for (const bool is_truncated : {false, true}) {
            tell(events::allocation_sample{{"[[Ljava/lang/String;"}, 24, 1000, {frames, is_truncated}});
            tell(events::stack_sample{1, std::chrono::milliseconds{10}, {frames, is_truncated}});
        }
    }

    void play_class(const events::class_name& type, const std::string& text, bool succeeded) {
        tell(events::class_request{type, text});
        tell(events::class_load{type, text, text, 100, moment()});
        tell(events::class_verification{type, succeeded, moment()});
        tell(events::class_preparation{type});
        tell(events::class_initialization_start{type});
        tell(events::class_resolution{type, "class", text, succeeded});
        tell(events::class_initialization{type, succeeded, moment()});
    }

    void play_compiler(const events::code_name& code, const std::string& reason) {
        using enum events::compilation::outcome;
        tell(events::compilation_request{code});
        for (const auto result : {retried, declined, discarded}) {
            tell(events::compilation{.code = code, .result = result, .reason = reason, .time = moment()});
        }
        tell(events::compilation{.code = code, .code_size = 64, .time = moment()});
        if (code.loop) tell(events::stack_replacement{code});
        tell(events::deoptimization{code.method, reason});
        tell(events::code_retirement{code, reason});
    }

    void play_stopped_world(const std::string& text) {
        const events::clock::time_point stopped = events::clock::now();
        tell(events::collection{.number = collections_++,
                                .cause = "Allocation Failure",
                                .time = moment(),
                                .used_before = 4096,
                                .used_after = 1024,
                                .committed = 8192,
                                .promoted = 512,
                                .ages = survivor_ages{{0, 512}, 15, 1024}});
        tell(events::class_unload{{modified_utf8::from_utf8(text)}});
        tell(events::collection{.number = collections_++, .is_whole = true, .cause = "System.gc()", .time = moment()});
        tell(events::safepoint{events::interval::since(stopped), stopped});
    }

    Observer& hearer_;
    std::uint64_t collections_ = 0;
    std::mutex mutex_;
    report laws_;
};

/// Puts a new observer through the laws of `observe::observer`, with no JDK: every event, awkward names, and several
/// threads at once. Its `on_vm_start` gets `settings`. Under a sanitizer this also finds races and kept views.
template <observe::observer Observer>
report check_observer(Observer& fresh, const options& settings = {}) {
    return event_script<Observer>{fresh}.play(settings);
}

template <observe::observer Observer>
report check_observer(const options& settings = {}) {
    return check_observer(*std::make_unique<Observer>(), settings);
}

}  // namespace vmkit::testing
