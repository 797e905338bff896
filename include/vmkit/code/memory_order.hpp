#pragma once

#include <cstdint>
#include <string_view>

namespace vmkit::code {

/// What Java requires of an access or a fence, as VarHandle's modes name it. A back end decides what that takes on its
/// processor.
enum class memory_order : std::uint8_t {
    plain,
    /// It really happens, and in the program's order among the accesses to its place.
    opaque,
    /// No later access happens before it.
    acquire,
    /// No earlier access happens after it.
    release,
    /// Volatile: a load acquires, a store releases, and all threads see such accesses in one order.
    sequential,
};

constexpr std::string_view name_of(memory_order order) {
    constexpr std::string_view names[] = {"plain", "opaque", "acquire", "release", "sequential"};
    return names[static_cast<int>(order)];
}

}  // namespace vmkit::code
