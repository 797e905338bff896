#pragma once

#include <link.h>
#include <pthread.h>

#include <cstddef>
#include <new>
#include <span>

#include <vmkit/support/address.hpp>

namespace vmkit {

/// The size to ask for, so that a new thread has `usable` bytes of stack. glibc takes the thread-local variables of the
/// program and of the libraries that it started with out of that size, and a host may have megabytes of them.
inline std::size_t with_thread_locals(std::size_t usable) {
    static const std::size_t taken = [] {
        std::size_t total = 0;
        const auto add_object = [](dl_phdr_info* loaded, std::size_t, void* sum) {
            for (const auto& segment : std::span{loaded->dlpi_phdr, loaded->dlpi_phnum}) {
                if (segment.p_type == PT_TLS) *static_cast<std::size_t*>(sum) += segment.p_memsz + segment.p_align;
            }
            return 0;
        };
        ::dl_iterate_phdr(add_object, &total);
        return align_up(total, page_size);
    }();
    return usable + taken;
}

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
