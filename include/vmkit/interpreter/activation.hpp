#pragma once

#include <vmkit/code/machine.hpp>
#include <vmkit/interpreter/exit_reason.hpp>
#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::interpreter {

using code::code_pointer;
using code::flow;
using code::int32;
using code::int64;
using code::reference;

/// The frame that is running, as one instruction sees it. Everything is inlined, so these are the dispatch loop's own
/// variables.
struct activation {
    code_pointer& pc;
    frame*& fp;
    thread& self;

    template <class T>
    T read(code::in<T> source) const {
        return fp->slot(source.slot).template as<T>();
    }

    template <class T>
    flow write(code::out<T> result, T written) {
        if constexpr (std::same_as<T, code::any>) {
            fp->slot(result.slot) = value::from_bits(static_cast<std::uint64_t>(written));
        } else {
            fp->slot(result.slot) = written;
        }
        return flow::next;
    }

    flow jump(code::destination to) {
        pc += to.offset;
        return flow::moved;
    }

    flow leave(exit_reason reason) {
        self.last_exit.reason = reason;
        return flow::leave;
    }

    flow leave(exit_reason reason, std::uint64_t first, std::uint64_t second = 0) {
        self.last_exit = {reason, first, second};
        return flow::leave;
    }

    bool check(bool holds, exit_reason reason, auto... details) {
        if (holds) [[likely]] {
            return true;
        }
        leave(reason, details...);
        return false;
    }
};

}  // namespace vmkit::interpreter
