#pragma once

#include <cstdint>
#include <span>

#include <vmkit/runtime/java_class.hpp>
#include <vmkit/runtime/thread.hpp>

// Throwable.backtrace is a long[] of `traced_frame`s. If some of their classes can be unloaded, it is instead an
// Object[] of that array followed by mirrors, which keep those classes alive.
namespace vmkit::jdk {

struct traced_frame {
    std::uint32_t method_address;
    std::uint16_t bci;
    /// Whether the frame that this one called was left out as hidden.
    bool called_hidden_frame;

    static traced_frame of(method& running, std::uint16_t bci, bool called_hidden_frame = false) {
        return {low_ptr{&running}.bits(), bci, called_hidden_frame};
    }
    method& running() const { return *pointer_at<method>(method_address); }
};
static_assert(sizeof(traced_frame) == sizeof(std::int64_t));

/// Records the current stack, less the frames that are making the throwable. On a full heap it records none.
void fill_in_backtrace(thread& self, object* throwable);

/// Gives a throwable room for a short backtrace, which `fill_in_reserved_backtrace` fills without collecting.
void reserve_backtrace(thread& self, object* throwable);
void fill_in_reserved_backtrace(thread& self, object* throwable);

/// Newest first, and good until the next collection.
std::span<const traced_frame> backtrace_of(thread& self, const object* throwable);

/// As StackTraceElement has it: -1 if unknown, -2 in a native method.
int line_number_of(const traced_frame& traced);

}  // namespace vmkit::jdk
