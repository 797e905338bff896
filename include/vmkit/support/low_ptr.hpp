#pragma once

#include <atomic>
#include <cstdint>

#include <vmkit/support/address.hpp>

namespace vmkit {

/// A 32-bit pointer to metadata. All metadata lies in the low window, so object headers, frames and instructions
/// hold it in four bytes, and machine code names it with an immediate.
template <class T>
class low_ptr {
public:
    constexpr low_ptr() = default;
    low_ptr(T* pointer) : bits_{static_cast<std::uint32_t>(address_of(pointer))} {}

    T* get() const { return pointer_at<T>(bits_); }
    operator T*() const { return get(); }
    T& operator*() const { return at_low_address<T>(bits_); }
    T* operator->() const { return &**this; }
    constexpr std::uint32_t bits() const { return bits_; }

    /// For a pointer that one thread sets while others read it.
    T* acquire() const { return pointer_at<T>(__atomic_load_n(&bits_, __ATOMIC_ACQUIRE)); }
    void publish(T* pointer) { std::atomic_ref{bits_}.store(low_ptr{pointer}.bits_, std::memory_order_release); }

private:
    std::uint32_t bits_ = 0;
};

}  // namespace vmkit
