#pragma once

#include <cstdint>
#include <span>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/threads/thread.hpp>

// Throwable.backtrace is a long[] of `traced_frame`s. If some of their classes can be unloaded, it is instead an
// Object[] of that array followed by mirrors, which keep those classes alive.
namespace vmkit::jdk {

/// It keeps the instruction's address: most traces are never read, and finding a bytecode's index takes a search.
struct traced_frame {
    /// Half the address, which is even.
    std::uint32_t method_address : 31;
    /// Whether the frame that this one called was left out as hidden.
    std::uint32_t called_hidden_frame : 1;
    std::uint32_t pc;

    static traced_frame at(const stack_walk& walk, bool called_hidden = false) {
        return {low_ptr{&walk.running()}.bits() / 2, called_hidden, low_ptr{walk.pc()}.bits()};
    }
    method& running() const { return at_low_address<method>(method_address * 2U); }
    std::uint16_t bci() const;
};
static_assert(sizeof(traced_frame) == sizeof(std::int64_t));

/// Records the current stack, less the frames that are making the throwable. On a full heap it records none.
void fill_in_backtrace(thread& self, object* throwable);

/// Gives a throwable room for a short backtrace, which `fill_in_reserved_backtrace` fills without collecting.
void reserve_backtrace(thread& self, object* throwable);
void fill_in_reserved_backtrace(thread& self, object* throwable);

/// Newest first, and good until the next collection.
std::span<const traced_frame> backtrace_of(thread& self, const object* throwable);

}  // namespace vmkit::jdk
