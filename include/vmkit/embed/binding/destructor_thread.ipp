#pragma once

#include <utility>

#include <vmkit/embed/binding/destructor_thread.hpp>
#include <vmkit/jdk/threads/os_thread.hpp>
#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::embed {

VMKIT_DECL void destructor_thread::add(std::unique_ptr<detail::any_closure> dead) noexcept {
    ++undestroyed_;
    dead->next_waiting = waiting_.exchange(nullptr);
    waiting_.store(dead.release());
}

VMKIT_DECL void destructor_thread::wake() noexcept {
    if (waiting_.load() == nullptr) return;
    has_work_.signal();
    const auto body = [](void* own) -> void* {
        static_cast<destructor_thread*>(own)->run();
        return nullptr;
    };
    if (!is_started_) is_started_ = jdk::spawn_os_thread(vm_.settings.stack_size, body, this);
}

VMKIT_DECL void destructor_thread::run() noexcept {
    jdk::name_os_thread("C++ Destructors");
    for (;;) {
        has_work_.wait();
        for (detail::any_closure* next = waiting_.exchange(nullptr); next != nullptr;) {
            if (is_closing(vm_)) return;
            delete std::exchange(next, next->next_waiting);
            --undestroyed_;
        }
    }
}

}  // namespace vmkit::embed
