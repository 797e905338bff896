#pragma once

#include <pthread.h>

#include <algorithm>
#include <cstddef>
#include <new>
#include <string>
#include <string_view>

#include <vmkit/jdk/faults/signal_stack.hpp>
#include <vmkit/runtime/threads/thread.hpp>
#include <vmkit/support/machine_resources.hpp>
#include <vmkit/support/mapping.hpp>
#include <vmkit/support/native_stack.hpp>

namespace vmkit::jdk {

constexpr std::size_t least_native_stack = 256 * kibibyte;

/// Starts a detached thread with a C++ stack to match a Java stack of `stack_size`. Returns whether it could.
inline bool spawn_os_thread(std::size_t stack_size, void* (*body)(void*), void* argument) {
    const std::size_t room = align_up(std::max(stack_size, least_native_stack), page_size);
    const std::size_t size = with_thread_locals(signal_stack::size + room + thread::native_stack_reserve);
    // No thread gets the last of the memory: the program needs some to handle a refusal, and the thread to start.
    constexpr std::size_t left_for_others = 8 * mebibyte;
    if (mappable_size() != SIZE_MAX && mapping::if_possible(size + left_for_others).range().size() == 0) return false;

    pthread_attr_t attributes;
    if (::pthread_attr_init(&attributes) != 0) return false;
    pthread_t created;
    const bool is_started = ::pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED) == 0 &&
                            ::pthread_attr_setstacksize(&attributes, size) == 0 &&
                            ::pthread_create(&created, &attributes, body, argument) == 0;
    ::pthread_attr_destroy(&attributes);
    return is_started;
}

/// For a thread that `spawn_os_thread` has just started. If there is no memory to ask, it is the part that is certain.
inline address_range spawned_stack_bounds() {
    try {
        return native_stack_bounds();
    } catch (const std::bad_alloc&) {
        const address here = address_of(__builtin_frame_address(0));
        return {here - least_native_stack, here};
    }
}

/// Names the calling thread for `top`, `perf` and debuggers. Only a name that is too long would be refused.
inline void name_os_thread(std::string_view name) {
    constexpr std::size_t longest = 15;
    ::pthread_setname_np(::pthread_self(), std::string{name.substr(0, longest)}.c_str());
}

}  // namespace vmkit::jdk
