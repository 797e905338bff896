#pragma once

#include <bit>

#include <vmkit/compiler/x64/conventions.hpp>
#include <vmkit/runtime/locks/monitor_table.hpp>

namespace vmkit::compiler::x64 {

/// Writes the routines that enter and exit a monitor when no thread has to sleep or be woken. Each takes an object's
/// status word in eax, changes no other register, and sets the zero flag if it has done its work.
class inflated_lock_routine {
public:
    inflated_lock_routine(assembler& code, const monitor_table& monitors) : code_{code}, monitors_{monitors} {}

    void enter() {
        Xbyak::Label nested;
        find_monitor();
        code_.cmp(owner(), own_id_);
        code_.je(nested);
        code_.xor_(code_.eax, code_.eax);
        exchange_owner();
        finish();

        code_.L(nested);
        count_nested(1);
    }

    void exit() {
        Xbyak::Label nested;
        find_monitor();
        code_.cmp(owner(), own_id_);
        code_.jne(done_);
        code_.cmp(reentries(), 0);
        code_.jne(nested);
        static_assert(sizeof(waiter_queue) == sizeof(void*), "An empty queue is one null pointer");
        code_.cmp(code_.qword[assembler::member(monitor_, &monitor::notified)], 0);
        code_.jne(done_);
        code_.mov(code_.eax, own_id_);
        code_.xor_(own_id_, own_id_);
        exchange_owner();
        finish();

        code_.L(nested);
        count_nested(-1);
    }

private:
    /// It equals the thread's id only while nobody sleeps on it.
    Xbyak::Address owner() const {
        static_assert(sizeof(owned_lock) == sizeof(std::uint32_t));
        return code_.dword[assembler::member(monitor_, &monitor::lock)];
    }
    Xbyak::Address reentries() const { return code_.dword[assembler::member(monitor_, &monitor::reentries)]; }

    /// As `monitor_table::named_by`. Ends the routine if the lock is not inflated.
    void find_monitor() {
        const Reg64 chunks = own_id_.cvt64();
        code_.push(monitor_);
        code_.push(chunks);
        code_.xor_(code_.eax, status::inflated);
        code_.test(code_.eax, status::state_mask);
        code_.jnz(done_);

        code_.shr(code_.eax, status::payload_shift);
        code_.mov(monitor_.cvt32(), code_.eax);
        code_.and_(monitor_.cvt32(), monitor_table::chunk_size - 1);
        code_.imul(monitor_, monitor_, sizeof(monitor));
        code_.shr(code_.eax, std::countr_zero(monitor_table::chunk_size));
        code_.imul(code_.eax, code_.eax, sizeof(mapping));
        code_.mov(chunks, address_of(monitors_.chunks()));
        static_assert(sizeof(mapping) == sizeof(address_range));
        code_.add(monitor_, code_.qword[assembler::member(chunks + code_.rax, &address_range::begin)]);

        code_.mov(own_id_, code_.dword[assembler::of_thread(&thread::thin_lock_word)]);
        code_.shr(own_id_, status::payload_shift);
    }

    void exchange_owner() {
        code_.lock();
        code_.cmpxchg(owner(), own_id_);
    }

    void finish() {
        code_.L(done_);
        code_.pop(own_id_.cvt64());
        code_.pop(monitor_);
        code_.ret();
    }

    void count_nested(int change) {
        code_.add(reentries(), change);
        code_.xor_(code_.eax, code_.eax);
        code_.jmp(done_);
    }

    assembler& code_;
    const monitor_table& monitors_;
    const Reg64 monitor_{register_name::RCX};
    const Xbyak::Reg32 own_id_{register_name::EDX};
    Xbyak::Label done_;
};

}  // namespace vmkit::compiler::x64
