#pragma once

#include <vmkit/code/body.hpp>
#include <vmkit/interpreter/exit_reason.hpp>
#include <vmkit/observe/execution/method_watch.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::observe {
namespace watching {

/// The return address of a frame that the interpreter called, and would have returned from by itself.
inline address mark_of(const thread& self) { return address_of(self.vm.method_entry_trap); }

/// Returns the frame's first instruction.
inline code::code_pointer enter(thread& self, frame& entered) {
    const method& running = *entered.position().running;
    if (entered.return_address == 0) entered.return_address = mark_of(self);
    entered.position().pc = running.body->start;
    events::announce(self.vm, [&] { return events::method_entry{events::name_of(running)}; });
    return running.body->start;
}

/// Returns the instruction after the call that `caller` has made.
inline code::code_pointer resume(frame& caller, value returned) {
    const code::code_pointer pc = caller.position().pc;
    const code::reg result = code::instruction_at<code::reg>(pc);
    if (result != code::no_register) caller.slot(result) = returned;
    return pc + sizeof(result);
}

}  // namespace watching

VMKIT_DECL void set_method_entry_trap(runtime& vm) {
    auto& trap = vm.classes->boot_loader().owner().arena().make<code::header>();
    trap.bits = code::header::unresolved;
    vm.method_entry_trap = pointer_at<std::byte>(address_of(&trap));
}

VMKIT_DECL void run_watching_methods(interpreter::dispatch_loop loop, code::code_pointer pc, frame* fp, thread& self,
                                     std::uint16_t opcode) {
    while (true) {
        loop(pc, fp, self, opcode);
        fp = self.top_frame;
        if (fp->position().pc == self.vm.method_entry_trap) {
            pc = watching::enter(self, *fp);
        } else if (self.last_exit.reason == interpreter::exit_reason::returned) {
            events::announce(self.vm, [&] { return events::method_exit{events::name_of(*fp->position().running)}; });
            if (fp->return_address != watching::mark_of(self)) return;
            fp = fp->caller;
            pc = watching::resume(*fp, value::from_bits(self.last_exit.first));
        } else {
            return;
        }
        opcode = code::instruction_at<code::header>(pc).load();
    }
}

}  // namespace vmkit::observe
