#pragma once

#include <mutex>

#include <vmkit/embed/core/host_threads.hpp>
#include <vmkit/embed/entry.hpp>
#include <vmkit/embed/lookup/classes.hpp>
#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::embed {

VMKIT_DECL thread_attacher::thread_attacher(runtime& vm) : vm_{vm} {
    const auto detach_ending_thread = [](void* attacher) { static_cast<thread_attacher*>(attacher)->detach(); };
    if (::pthread_key_create(&at_thread_end_, detach_ending_thread) != 0) {
        throw startup_error{"This process has no key for thread-specific data left"};
    }
}

VMKIT_DECL thread& thread_attacher::attach() {
    const std::shared_lock passing{gate_};
    if (is_closed_) throw closed_error{};
    const bool will_detach = ::pthread_setspecific(at_thread_end_, this) == 0;
    thread* const self = will_detach ? jdk::attach_thread(vm_, {.is_daemon = true}) : nullptr;
    if (self == nullptr) throw error{"Not enough memory to attach this thread to the Java VM"};
    enter(vm_, [](thread& attached) {
        object* const context_loader = system_loader(attached).java_object();
        jdk::set_field(attached, attached.java_thread, "contextClassLoader", context_loader);
    });
    return *self;
}

VMKIT_DECL void thread_attacher::detach() {
    const std::shared_lock passing{gate_};
    if (is_closed_ || jdk::lifecycle_of(vm_).stage.load() == jdk::life_stage::ended) return;
    if (thread* const self = thread::current()) jdk::detach_thread(*self);
}

VMKIT_DECL void thread_attacher::close() {
    const std::lock_guard alone{gate_};
    is_closed_ = true;
}

}  // namespace vmkit::embed
