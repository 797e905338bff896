#pragma once

#include <unistd.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <vmkit/observe/concept.hpp>
#include <vmkit/observe/timeline.hpp>

namespace vmkit::observe {

/// Writes a timeline that Perfetto opens. It hears no hot event, so the VM runs as it always does.
class trace {
public:
    static std::string name() { return "observe::trace"; }

    /// Where it goes, instead of vmkit-trace-PID.json in the working directory.
    static constexpr std::string_view file_property = "vmkit.trace.file";

    void on_vm_start(const vm_start& event) {
        const std::string usual_path = formatted("vmkit-trace-{}.json", ::getpid());
        out_.emplace(event.settings, file_property, property_of(event.settings, file_property).value_or(usual_path),
                     event.time);
        out_->name_process(event.composition);
    }

    void on_vm_end(const vm_end&) {
        out_->instant("vm", "end");
        out_.reset();
    }

    void on_class_load(const class_load& event) {
        out_->slice("class", formatted("load {}", event.type.text()), event.time,
                    {{"loader", event.loader}, {"source", event.source}, {"bytes", event.size}});
    }

    void on_class_verification(const class_verification& event) {
        out_->slice("class", formatted("verify {}", event.type.text()), event.time, {{"succeeded", event.succeeded}});
    }

    void on_class_preparation(const class_preparation& event) {
        out_->instant("class", formatted("prepare {}", event.type.text()));
    }

    void on_class_initialization(const class_initialization& event) {
        out_->slice("class", formatted("initialize {}", event.type.text()), event.time,
                    {{"succeeded", event.succeeded}});
    }

    void on_class_unload(const class_unload& event) {
        out_->instant("class", formatted("unload {}", event.type.text()));
    }

    void on_collection(const collection& event) {
        out_->slice("gc", event.is_whole ? "full collection" : "young collection", event.time,
                    {{"number", event.number},
                     {"cause", event.cause},
                     {"used before", event.used_before},
                     {"used after", event.used_after},
                     {"promoted", event.promoted}});
        out_->counter("heap", event.time.started, {{"used", event.used_before}});
        out_->counter("heap", event.time.ended, {{"used", event.used_after}});
        out_->counter("heap size", event.time.ended, {{"committed", event.committed}});
    }

    void on_safepoint(const safepoint& event) {
        const std::chrono::nanoseconds stopping = event.reached - event.time.started;
        out_->slice("safepoint", "safepoint", event.time, {{"nanoseconds to stop", stopping.count()}});
    }

    void on_compilation_request(const compilation_request& event) {
        out_->instant("compiler", formatted("queue {}", event.code.text()));
    }

    void on_compilation(const compilation& event) {
        name_track("vmkit compiler", track_name::provisional);
        const bool is_installed = event.result == compilation::outcome::installed;
        out_->slice(
            "compiler", formatted("compile {}", event.code.text(event.counts)), event.time,
            {{"tier", event.code.tier},
             {"installed", is_installed},
             is_installed ? timeline::detail{"bytes", event.code_size} : timeline::detail{"reason", event.reason}});
    }

    void on_stack_replacement(const stack_replacement& event) {
        out_->instant("compiler", formatted("enter loop {}", event.code.text()));
    }

    void on_deoptimization(const deoptimization& event) {
        out_->instant("deoptimization", formatted("deoptimize {}", event.method.text()), {{"reason", event.reason}});
    }

    void on_code_retirement(const code_retirement& event) {
        out_->instant("deoptimization", formatted("give up {}", event.code.text(event.counts)),
                      {{"reason", event.reason}});
    }

    void on_thread_start(const thread_start& event) {
        name_track(event.name, track_name::settled);
        out_->instant("thread", formatted("start {}", event.name), {{"daemon", event.is_daemon}});
    }

    void on_thread_end(const thread_end& event) { out_->instant("thread", formatted("end {}", event.name)); }

    void on_contention(const contention& event) {
        out_->slice("contention", formatted("blocked on {}", event.type.text()), event.time);
    }

private:
    /// A track is an OS thread, and has the name of its first Java thread. Compiler threads never have one.
    enum class track_name : std::uint8_t { missing, provisional, settled };

    void name_track(std::string_view text, track_name kind) {
        if (kind <= own_track_) return;
        own_track_ = kind;
        out_->name_thread(text);
    }

    static inline thread_local track_name own_track_ = track_name::missing;
    /// Open from the first event to the last.
    std::optional<timeline> out_;
};
static_assert(observer<trace>);

}  // namespace vmkit::observe
