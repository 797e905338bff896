#pragma once

#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <new>

#include <vmkit/runtime/cancellation/cancellation_state.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/handshake.hpp>
#include <vmkit/runtime/threads/thread.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>
#include <vmkit/support/low_window.hpp>

namespace vmkit {
namespace detail {

inline thread_local thread* current_thread = nullptr;

/// From the bottom: a guard page, the reserve, and the usable bytes.
inline mapping map_java_stack(std::size_t stack_size) {
    constexpr std::size_t address_space = std::size_t{1} << 47;
    if (stack_size > address_space) throw std::bad_alloc{};
    // MAP_STACK keeps huge pages away, each of which would turn a few touched bytes into 2 MiB.
    mapping stack{page_size + thread::stack_reserve + align_up(stack_size, page_size), MAP_STACK};
    if (::mprotect(pointer_at<void>(stack.range().begin), page_size, PROT_NONE) != 0) throw std::bad_alloc{};
    return stack;
}

}  // namespace detail

VMKIT_DECL thread::thread(runtime& owner, std::size_t stack_size)
    : vm{owner},
      heap{*owner.heap},
      java_stack{detail::map_java_stack(stack_size)},
      handles{std::make_unique<local_handles>()},
      handshakes{std::make_unique<handshake_queue>()},
      control{&owner.threads->take_control(*this)} {
    control->fault_shield_depth.store(-1);
    java_stack_pointer = java_stack.range().end;
    true_stack_limit = java_stack.range().begin + page_size + stack_reserve;
    stack_limit.store(true_stack_limit);
    library_stack_limit.store(true_stack_limit);
    owner.threads->java_stack_memory.add(java_stack.range().size());
}

VMKIT_DECL thread::~thread() {
    if (detail::current_thread == this) detail::current_thread = nullptr;
    vm.threads->java_stack_memory.subtract(java_stack.range().size());
    vm.threads->give_back(*control);
}

VMKIT_DECL thread* thread::current() { return detail::current_thread; }

VMKIT_DECL void thread::become_current(address_range native_stack) {
    native_stack_limit = native_stack.begin + std::min(native_stack_reserve, native_stack.size() / 2);
    if (clockid_t clock = 0; ::pthread_getcpuclockid(::pthread_self(), &clock) == 0) control->cpu_clock.store(clock);
    point_segment_at_low_window();
    detail::current_thread = this;
}

}  // namespace vmkit
