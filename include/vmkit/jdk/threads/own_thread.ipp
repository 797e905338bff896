#pragma once

#include <mutex>
#include <new>
#include <utility>

#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/threads/own_thread.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/threads/java_thread.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

namespace vmkit::jdk {

/// A waker may still use the control after the Thread has ended, so these are never freed, but serve later Threads.
class continuation_thread final : public own_thread {
public:
    static continuation_thread& take(lifecycle& life) {
        const std::lock_guard lock{life.spare_threads_mutex};
        if (life.spare_threads == nullptr) return *new continuation_thread;
        continuation_thread& taken = *std::exchange(life.spare_threads, life.spare_threads->next_spare_);
        taken.control.permit.try_take();
        return taken;
    }

    void end(runtime& vm, const root_cell& java_thread) noexcept override {
        lifecycle& life = lifecycle_of(vm);
        if (life.stage.load() == life_stage::ended) return;
        if (thread* const attached = thread::current()) {
            end_on(*attached, java_thread);
        } else {
            try {
                thread& visitor = enrol_os_thread(vm);
                end_on(visitor, java_thread);
                discharge_os_thread(visitor);
            } catch (const std::bad_alloc&) {
                return;  // With no memory to attach, the Thread stays alive, and keeps its control.
            }
        }
        const std::lock_guard lock{life.spare_threads_mutex};
        next_spare_ = std::exchange(life.spare_threads, this);
    }

private:
    continuation_thread() : own_thread{control_} {}

    /// Thread.exit releases the thread-locals of the current Thread, so it runs as the one that ends.
    static void end_on(thread& self, const root_cell& java_thread) noexcept {
        const running_scope running{self};
        const rooted outer_exception{self, std::exchange(self.exception, nullptr)};
        const rooted carrier{self, exchange_java_thread(self, java_thread)};
        unheard(self, [&] { call(self, *thread_class(self).declared_method("exit", "()V"), {self.java_thread}); });
        library_of(self).set_thread_status(self, thread_status::terminated);
        control_field(self, self.java_thread).store(nullptr);
        unheard(self, [&] { wake_joiners(self); });
        exchange_java_thread(self, carrier);
        self.exception = outer_exception;
    }

    /// Nobody is left to hear of a failure, and the thread must end all the same.
    static void unheard(thread& self, function_ref<void()> step) noexcept {
        try {
            step();
        } catch (...) {
            self.exception = nullptr;
        }
    }

    static void wake_joiners(thread& self) {
        enter_monitor(self, self.java_thread);
        notify_all(self, self.java_thread);
        exit_monitor(self, self.java_thread);
    }

    thread_control control_;
    continuation_thread* next_spare_ = nullptr;
};

VMKIT_DECL void give_own_thread(thread& self, continuation& given, std::string_view name) {
    if (given.state() != continuation::stage::fresh || given.java_thread() != nullptr) {
        throw_new(self, "java/lang/IllegalStateException", "The continuation has been started, or has a Thread");
    }
    lifecycle& life = lifecycle_of(self.vm);
    object* const java_name = new_string(self, name);
    // It is not added to its group, which would search an array of all its members whenever one ends.
    object* const made = construct(self, thread_class(self), "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V",
                                   {*life.main_group, java_name});
    life.has_own_threads.store(true, std::memory_order_relaxed);
    continuation_thread& support = continuation_thread::take(life);
    made->at<std::uint8_t>(fields_of(self).thread_daemon) = 1;
    status_field(self, made).store(static_cast<std::int32_t>(thread_status::runnable));
    control_field(self, made).store(&support.control);
    given.adopt_thread(self, made, support);
}

}  // namespace vmkit::jdk
