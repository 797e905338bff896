#pragma once

#include <algorithm>
#include <exception>
#include <optional>
#include <thread>
#include <utility>

#include <vmkit/embed/java_error.hpp>
#include <vmkit/embed/limits.hpp>
#include <vmkit/embed/lookup/classes.hpp>
#include <vmkit/embed/plugins/belongings.hpp>
#include <vmkit/embed/plugins/inheritance.hpp>
#include <vmkit/embed/plugins/reload_wait.hpp>
#include <vmkit/embed/plugins/state.hpp>
#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/kit_loader/kit_loader.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::embed::plugins {

/// Call in a `catch (...)`.
[[noreturn]] inline void explain_failure(const std::string& heading) {
    try {
        throw;
    } catch (const call_stopped&) {
        throw;
    } catch (const closed_error&) {
        throw;
    } catch (const java_error& failure) {
        std::string text = heading + failure.what();
        for (const java_error* cause = failure.cause(); cause != nullptr; cause = cause->cause()) {
            text += formatted("\nCaused by: {}", cause->what());
        }
        std::throw_with_nested(plugin_error{text});
    } catch (const std::exception& failure) {
        std::throw_with_nested(plugin_error{heading + failure.what()});
    }
}

/// Waits for the calls that went to a version through plain handles, and are still running now that those are stale.
/// Returns whether they all ended. It gives up at `give_up_at`, at a limit of the caller's, and in place of a deadlock.
inline bool await_plain_calls(thread& self, const belongings& old, deadline give_up_at) {
    std::optional<std::vector<const thread*>> users;
    const auto is_awaited = [&](const thread& each) {
        return (!users || std::ranges::find(*users, &each) != users->end()) && old.is_used_by(each);
    };
    const reload_wait waiting{self, is_awaited};
    for (int round = 0;; ++round) {
        stop_the_world(self, [&] {
            std::vector<const thread*> found;
            self.vm.threads->for_each([&](const thread& each) {
                if (is_awaited(each)) found.push_back(&each);
            });
            users = std::move(found);
        });
        if (users->empty()) return true;
        if (waiting.would_deadlock() || has_passed(give_up_at) || due_cancellation(self) != nullptr) return false;
        const safe_scope safe{self};
        std::this_thread::sleep_for(std::chrono::milliseconds{std::min(round + 1, 20)});
    }
}

inline void close_quietly(thread& self, object* class_loader) {
    const cancellation_shield whole{self};
    try {
        jdk::close_loader(self, class_loader);
    } catch (const java_exception&) {
        take_exception(self);  // What it could not release now goes when it is collected.
    }
}

VMKIT_DECL state::state(thread& self, plugin_settings chosen)
    : vm_{self.vm},
      settings_{std::move(chosen)},
      gate_{self, version_.class_loader().held()},
      context_loader_offset_{jdk::field_named(class_of(self.java_thread), "contextClassLoader").offset} {}

VMKIT_DECL void state::add(const std::shared_ptr<follower>& added) {
    const std::lock_guard lock{followers_mutex_};
    if (followers_.size() == followers_.capacity()) {
        std::erase_if(followers_, [](const std::weak_ptr<follower>& each) { return each.expired(); });
        followers_.reserve(2 * followers_.size());
    }
    followers_.push_back(added);
    ++followers_ever_added_;
}

VMKIT_DECL void state::refuse_own_call(thread& self, std::string_view verb) const {
    const bool is_own_call = gate_.has_turn(self) || gate_.is_passed(self) ||
                             (version_ && belongings{self, version_.class_loader().get(self)}.is_used_by(self));
    if (!is_own_call) return;
    throw plugin_error{formatted("Cannot {} the plug-in \"{}\" from within {}", verb, name(),
                                 gate_.has_turn(self) ? "its set-up" : "one of its own calls")};
}

VMKIT_DECL deadline state::end_of_grace() const {
    return settings_.grace_period ? deadline_after(*settings_.grace_period) : no_deadline;
}

VMKIT_DECL std::string state::why_stale(std::string_view event) const {
    return formatted("This handle is stale: it is to a version of the plug-in \"{}\" that {}", name(), event);
}

VMKIT_DECL plugin_version state::open(const planner& chosen) const {
    return enter(vm_, [&](thread& self) {
        loading::loader_plan plan = detail::while_safe(self, chosen);
        object* const parent = settings_.parent ? settings_.parent.get(self) : system_loader(self).java_object();
        const rooted made{self, jdk::make_loader(self, std::move(plan), {parent, name(), settings_.shared_packages})};
        jdk::enrol_loader(self, made);
        return plugin_version{{self, made}};
    });
}

VMKIT_DECL state::followers state::prepare(thread& self, const plugin_version& next, bool runs_set_up) {
    followers found;
    {
        const std::lock_guard lock{followers_mutex_};
        found.ever_added = followers_ever_added_;
        for (const std::weak_ptr<follower>& each : followers_) {
            if (std::shared_ptr<follower> alive = each.lock()) found.alive.push_back(std::move(alive));
        }
    }
    const context_loader_scope context{self, context_loader_offset_, next.class_loader().get(self)};
    std::vector<class_ref> classes;
    for (const std::shared_ptr<follower>& each : found.alive) classes.push_back(each->prepare(next));
    if (runs_set_up && settings_.set_up) detail::while_safe(self, [&] { settings_.set_up(next); });
    // Only now, since an initialiser may call what the set-up binds.
    for (const class_ref& each : classes) enter(vm_, [&](thread&) { initialize_class(self, each.get(self)); });
    return found;
}

/// An empty `next` unloads. It throws only before the switch.
VMKIT_DECL retired_version state::replace(thread& self, const plugin_version& next, followers prepared) {
    const std::string why = why_stale(next ? "a reload has replaced" : "has been unloaded");
    const rooted old_loader{self, version_.class_loader().get(self)};
    const rooted host_loader{self, enter(vm_, [](thread& inside) { return system_loader(inside).java_object(); })};
    retired_version retired;
    if (version_) retired = enter(vm_, [&](thread&) { return retired_version{self, old_loader, why}; });

    const deadline overdue = end_of_grace();
    for (bool has_switched = false; !has_switched;) {
        gate_.when_idle(self, overdue, [&] {
            if (next && prepared.ever_added != followers_ever_added_) return;
            for (const std::shared_ptr<follower>& each : prepared.alive) gate_.keep_for_calls(vm_, each->in_use());
            for (const std::shared_ptr<follower>& each : prepared.alive) each->switch_over();
            if (version_) belongings{self, old_loader}.revoke_handles(why);
            version_ = next;
            has_switched = true;
        });
        if (!has_switched) prepared = prepare(self, next, false);
    }
    gate_.open();
    if (old_loader.get() == nullptr) return retired;

    const belongings old{self, old_loader};
    const bool is_unused = await_plain_calls(self, old, overdue);
    stop_the_world(self, [&] {
        old.revoke_handles(why);  // For what those calls returned or threw.
        disinherit_threads(self, old_loader, host_loader);
    });
    if (is_unused) close_quietly(self, old_loader);
    return retired;
}

VMKIT_DECL void state::discard(thread& self, const plugin_version& dropped, std::string_view event) const {
    if (!dropped) return;
    const rooted class_loader{self, dropped.class_loader().get(self)};
    stop_the_world(self, [&] { belongings{self, class_loader}.revoke_handles(why_stale(event)); });
    close_quietly(self, class_loader);
}

VMKIT_DECL retired_version state::load(planner chosen) {
    const entry inside{vm_};
    refuse_own_call(inside, "reload");
    std::optional<call_gate::turn> turn;
    plugin_version next;
    try {
        turn.emplace(inside, gate_);
        next = open(chosen ? chosen : planner_);
        retired_version retired = replace(inside, next, prepare(inside, next, true));
        if (chosen) planner_.swap(chosen);
        return retired;
    } catch (...) {
        if (turn) gate_.open();
        discard(inside, next, "failed to load");
        explain_failure(formatted("Cannot {} the plug-in \"{}\": ", version_ ? "reload" : "load", name()));
    }
}

VMKIT_DECL retired_version state::unload() {
    const entry inside{vm_};
    refuse_own_call(inside, "unload");
    try {
        const call_gate::turn turn{inside, gate_};
        return replace(inside, {}, {});
    } catch (const plugin_error&) {
        explain_failure(formatted("Cannot unload the plug-in \"{}\": ", name()));
    }
}

VMKIT_DECL void state::abandon() noexcept {
    try {
        const entry inside{vm_};
        const cancellation_shield whole{inside};
        try {
            unload();
        } catch (const plugin_error&) {
            // It cannot wait, so the loader stays open for the calls that are running.
            stop_the_world(inside, [&] {
                if (!version_) return;
                belongings{inside, version_.class_loader().get(inside)}.revoke_handles(why_stale("has been unloaded"));
                version_ = {};
            });
        }
    } catch (const error&) {
        return;  // The VM has closed, or has no memory left. The version goes with the last of its functions.
    }
}

}  // namespace vmkit::embed::plugins
