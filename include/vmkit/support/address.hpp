#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace vmkit {

using address = std::uintptr_t;

constexpr std::size_t kibibyte = 1024;
constexpr std::size_t mebibyte = 1024 * kibibyte;
constexpr std::size_t gibibyte = 1024 * mebibyte;
constexpr std::size_t page_size = 4 * kibibyte;

struct address_range {
    address begin = 0;
    address end = 0;

    constexpr std::size_t size() const { return end - begin; }
    constexpr bool contains(address where) const { return where - begin < size(); }
};

/// `alignment` is a power of two.
constexpr std::size_t align_down(std::size_t size, std::size_t alignment) { return size & ~(alignment - 1); }
constexpr std::size_t align_up(std::size_t size, std::size_t alignment) {
    return align_down(size + alignment - 1, alignment);
}

/// The difference, or zero if that would be negative.
constexpr std::size_t saturating_sub(std::size_t size, std::size_t taken) { return size > taken ? size - taken : 0; }

template <class T>
address address_of(T* pointer) {
    return reinterpret_cast<address>(pointer);
}

template <class T>
T* pointer_at(address where) {
    return reinterpret_cast<T*>(where);
}

constexpr std::size_t low_window_size = 2 * gibibyte;

/// The start of the *low window*, which holds all metadata and machine code. It is zero unless the host has taken the
/// lowest addresses, and always a multiple of 4 GiB. So the low 32 bits of an address there, its *low address*, name
/// it.
inline constinit address low_base = 0;

/// What a low address names. It must not be zero.
template <class T>
[[gnu::always_inline]] inline T& at_low_address(std::uint32_t where) {
    return *pointer_at<T>(low_base | where);
}

/// An address of 32 bits is a low address, or zero for null.
template <class T>
T* pointer_at(std::same_as<std::uint32_t> auto where) {
    return pointer_at<T>(where != 0 ? low_base | where : 0);
}

/// Like `offsetof`, for any class without virtual bases: in the Itanium ABI a pointer to a member is its offset.
template <class Class, class Member>
std::int32_t offset_of(Member Class::* member) {
    return static_cast<std::int32_t>(std::bit_cast<std::ptrdiff_t>(member));
}

}  // namespace vmkit
