#pragma once

#include <ucontext.h>

#include <csignal>

#include <vmkit/compiler/x64/instruction_length.hpp>
#include <vmkit/runtime/cancellation/memory_fault.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::jdk {

/// For a handler of SIGBUS. If Java code touched a page that its mapped file no longer has, this skips the access and
/// has an InternalError follow, as HotSpot does. Returns whether it did.
inline bool survive_mapping_fault(const siginfo_t& fault, mcontext_t& registers) {
    thread* const self = thread::current();
    if (fault.si_code != BUS_ADRERR || self == nullptr || self->state.load() != thread_state::running) return false;
    greg_t& pc = registers.gregs[REG_RIP];
    pc += static_cast<greg_t>(compiler::x64::length_of_memory_access(pointer_at<const std::uint8_t>(pc)));
    note_memory_fault(*self);
    return true;
}

}  // namespace vmkit::jdk
