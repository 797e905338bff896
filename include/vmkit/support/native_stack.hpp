#pragma once

#include <pthread.h>

#include <cstddef>
#include <new>

#include <vmkit/support/address.hpp>

namespace vmkit {

/// Of the calling thread. Throws std::bad_alloc.
inline address_range native_stack_bounds() {
    pthread_attr_t attributes;
    if (::pthread_getattr_np(::pthread_self(), &attributes) != 0) throw std::bad_alloc{};
    void* lowest = nullptr;
    std::size_t size = 0;
    // These only read and free `attributes`, and cannot fail.
    ::pthread_attr_getstack(&attributes, &lowest, &size);
    ::pthread_attr_destroy(&attributes);
    return {address_of(lowest), address_of(lowest) + size};
}

}  // namespace vmkit
