#pragma once

#include <xbyak/xbyak.h>

#include <array>

#include <vmkit/code/memory_order.hpp>
#include <vmkit/runtime/objects/object.hpp>
#include <vmkit/runtime/threads/thread.hpp>

/// How machine code uses the processor.
///
/// It runs on the Java stack, with rbp at its `frame` and rsp beneath everything that is live. A caller stores the
/// arguments from rsp upwards, puts the method's low address in eax, and calls its `entry`. The result comes back in
/// rax, as a `value`. Only rbp, rsp and the thread survive a call. Nothing needs more of the processor than SSE2.
namespace vmkit::compiler::x64 {

using Xbyak::Reg64;
using Xbyak::RegExp;
using Xbyak::Xmm;
using register_name = Xbyak::Operand;

constexpr int thread_register = register_name::R15;

/// Hold nothing from one instruction of register code to the next, nor across an exit.
constexpr std::array<int, 5> scratch_registers{register_name::RAX, register_name::RCX, register_name::RDX,
                                               register_name::R10, register_name::R11};

/// xbyak, with names for the VM's memory. The target of an indirect call or jump is a `ptr`: xbyak 7.24 and later
/// refuse a `qword` there.
class assembler : public Xbyak::CodeGenerator {
public:
    explicit assembler(address_range buffer) : CodeGenerator{buffer.size(), pointer_at<void>(buffer.begin)} {}

    template <class Class, class Member>
    static RegExp member(const RegExp& base, Member Class::* which) {
        return base + offset_of(which);
    }

    template <class Class, class Member>
    static RegExp of_thread(Member Class::* which) {
        return member(Reg64{thread_register}, static_cast<Member thread::*>(which));
    }

    /// Makes `where` a low address. This may emit a prefix, so the next instruction must be the one that uses the
    /// result.
    RegExp low(const RegExp& where) {
        if (low_base != 0) putSeg(gs);
        return where;
    }

    /// A member of the metadata at a low address. The next instruction must use it.
    template <class Class, class Member>
    RegExp metadata(const RegExp& record, Member Class::* which) {
        return low(member(record, which));
    }

    /// Something in the low window. The next instruction must use it.
    RegExp absolute(const void* where) { return low(RegExp{address_of(where) - low_base}); }

    RegExp slot(int index) const { return rbp + std::ptrdiff_t{8} * index; }

    static bool fits_immediate(std::uint64_t bits) { return Xbyak::inner::IsInInt32(bits); }

    /// Leaves the flags alone.
    void move(const Reg64& to, const Reg64& from) {
        if (to.getIdx() != from.getIdx()) mov(to, from);
    }

    /// For a fence, or after a store. The one reordering that x86 makes is to let a load pass an earlier store.
    void fence(code::memory_order order) {
        if (order != code::memory_order::sequential) return;
        lock();
        add(dword[rsp - 64], 0);
    }

    template <class T>
    void emit_data(const T& data) {
        db(reinterpret_cast<const std::uint8_t*>(&data), sizeof(data));
    }

    std::span<const std::uint8_t> bytes() const { return {getCode(), getSize()}; }
};

}  // namespace vmkit::compiler::x64
