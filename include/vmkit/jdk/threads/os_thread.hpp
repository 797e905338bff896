#pragma once

#include <pthread.h>
#include <vmkit/jdk/faults/signal_stack.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include <vmkit/runtime/thread.hpp>

namespace vmkit::jdk {

/// Starts a detached thread with a C++ stack to match a Java stack of `stack_size`. Returns whether it could.
inline bool spawn_os_thread(std::size_t stack_size, void* (*body)(void*), void* argument) {
    constexpr std::size_t least_room = 256 * kibibyte;
    const std::size_t room = align_up(std::max(stack_size, least_room), page_size);
    pthread_attr_t attributes;
    ::pthread_attr_init(&attributes);
    ::pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    ::pthread_attr_setstacksize(&attributes, signal_stack::size + room + thread::native_stack_reserve);
    pthread_t created;
    const int error = ::pthread_create(&created, &attributes, body, argument);
    ::pthread_attr_destroy(&attributes);
    return error == 0;
}

/// Names the calling thread for `top`, `perf` and debuggers.
inline void name_os_thread(std::string_view name) {
    constexpr std::size_t longest = 15;
    ::pthread_setname_np(::pthread_self(), std::string{name.substr(0, longest)}.c_str());
}

}  // namespace vmkit::jdk
