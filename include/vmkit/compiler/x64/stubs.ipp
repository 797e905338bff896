#pragma once

#include <array>
#include <type_traits>

#include <vmkit/compiler/profile/profile_cells.hpp>
#include <vmkit/compiler/x64/site_stubs.hpp>
#include <vmkit/compiler/x64/stub_assembler.hpp>
#include <vmkit/compiler/x64/stubs.hpp>
#include <vmkit/interpreter/runtime_calls.hpp>
#include <vmkit/runtime/native_binding.hpp>

namespace vmkit::compiler {

namespace detail {

/// Until a continuation suspends, every `call` here pairs with its `ret`, which keeps the processor's return predictor
/// right.
class stub_generator : public x64::stub_assembler {
public:
    stub_generator(address_range buffer, const stub_callbacks& callbacks)
        : stub_assembler{buffer}, callbacks_{callbacks} {}

    /// Returns the offset of the routine.
    std::size_t add(void (stub_generator::*routine)()) {
        align(16);
        const std::size_t start = getSize();
        (this->*routine)();
        return start;
    }

    void interpret_call() {
        push(rbp);
        mov(rbp, rsp);
        push(rax);
        interpret_pushed_at = getSize();
        mov(ecx, static_cast<int>(arrival::called));

        // The frame is in rbp, the arrival in ecx, and what a callee returned in rax.
        L(interpret_);
        interpret_at = getSize();
        mov(rsp, qword[of_thread(&thread::native_stack_pointer)]);
        mov(r8, rax);
        mov(rdx, rbp);
        call_back(callbacks_.interpret);
        act_on_departure();
    }

    void enter() {
        begin_run();
        call_pushed_frame(rsi);
        end_run();
        ret();
    }

    /// The oldest frame still returns into `enter`, which finds the C++ stack as it would have left it.
    void resume() {
        begin_run();
        mov(rbp, rsi);
        mov(rax, rdx);
        test(r8, r8);
        jz(interpret_, T_NEAR);
        mov(rsp, r9);
        jmp(r8);

        // The calls of the suspended frames are still in the predictor, so a `ret` would surely miss.
        L(suspend_);
        end_run();
        pop(rcx);
        jmp(rcx);
    }

    void take_exit() {
        Xbyak::Label leaves;
        pop(rcx);
        save_registers();
        mov(rdx, rsp);
        call_back(callbacks_.take_exit);
        test(rax, rax);
        jz(leaves, T_NEAR);
        mov(qword[rsp], rax);  // Where the saved rax is.
        restore_registers();
        push(rax);
        ret();

        L(leaves);
        movzx(ecx, dl);  // The rest of the register is padding.
        interpret_top_frame();
    }

    void call_builtin() {
        Xbyak::Label leaves;
        // The builtin may call Java, whose frames would overwrite the return address.
        pop(r12);
        mov(rbx, rsp);
        mov(rsp, qword[of_thread(&thread::native_stack_pointer)]);
        mov(rdi, r15);
        mov(rsi, rbp);
        choose_builtin_runner();
        call(rax);
        test(dl, dl);
        jnz(leaves);
        mov(rsp, rbx);
        push(r12);
        ret();

        L(leaves);
        mov(qword[member(of_thread(&thread::last_exit), &exit_note::first)], r12);
        mov(qword[member(of_thread(&thread::last_exit), &exit_note::second)], rbx);
        cmp(rbp, qword[of_thread(&thread::suspending)]);
        je(suspend_, T_NEAR);
        mov(ecx, static_cast<int>(arrival::threw));
        interpret_top_frame();
    }

    void call_barrier() {
        save_registers();
        mov(rax, qword[saved(saved_stack_pointer)]);
        mov(rdi, r15);
        mov(rsi, qword[rax + 16]);
        mov(rdx, qword[rax + 24]);
        call(ptr[rax + 8]);
        mov(rcx, qword[saved(saved_stack_pointer)]);
        mov(qword[rcx + 24], rax);  // A word_function's result, which the caller then finds just below its rsp.
        restore_registers();
        ret(24);
    }

    void count_receiver() {
        const auto row = [this](std::size_t index) {
            return member(rdx, &receiver_cell::rows) + index * sizeof(receiver_cell::row);
        };
        const auto type_in = [this](const x64::RegExp& at) { return dword[metadata(at, &receiver_cell::row::type)]; };
        const auto count_in = [this](const x64::RegExp& at) { return dword[metadata(at, &receiver_cell::row::count)]; };
        const auto count_if = [&](const x64::RegExp& at, const auto& type, bool takes_row) {
            Xbyak::Label differs;
            cmp(type_in(at), type);
            jne(differs);
            if (takes_row) mov(type_in(at), ecx);
            inc(count_in(at));
            ret();
            L(differs);
        };
        for (const std::size_t index : {0, 1}) count_if(row(index), ecx, false);
        for (const std::size_t index : {0, 1}) count_if(row(index), 0, true);

        Xbyak::Label holds_on;
        const x64::RegExp contender = member(rdx, &receiver_cell::contender);
        inc(dword[metadata(rdx, &receiver_cell::others)]);
        count_if(contender, ecx, false);
        // One store, so that a racing reader never sees a count below zero.
        mov(eax, count_in(contender));
        dec(eax);
        jg(holds_on);
        mov(type_in(contender), ecx);
        mov(eax, 1);
        L(holds_on);
        mov(count_in(contender), eax);
        ret();
    }

    std::size_t interpret_pushed_at = 0;
    std::size_t interpret_at = 0;

private:
    using arrival = interpreter::arrival;
    using action = interpreter::departure::action;

    std::array<Xbyak::Reg64, 6> kept_for_caller() const { return {rbp, rbx, r12, r13, r14, r15}; }

    void begin_run() {
        for (const Xbyak::Reg64& each : kept_for_caller()) push(each);
        mov(r15, rdi);
        push(qword[of_thread(&thread::native_stack_pointer)]);
        mov(qword[of_thread(&thread::native_stack_pointer)], rsp);
    }

    void end_run() {
        mov(rsp, qword[of_thread(&thread::native_stack_pointer)]);
        pop(qword[of_thread(&thread::native_stack_pointer)]);
        const std::array kept = kept_for_caller();
        for (auto each = kept.rbegin(); each != kept.rend(); ++each) pop(*each);
    }

    /// Its first two parameters are the engine and the thread.
    void call_back(auto* function) {
        mov(rdi, address_of(&callbacks_.engine));
        mov(rsi, r15);
        mov(rax, address_of(function));
        call(rax);
    }

    void act_on_departure() {
        Xbyak::Label not_returning;
        Xbyak::Label jumping;
        Xbyak::Label returned;
        Xbyak::Label can_return;
        Xbyak::Label already_called;
        static_assert(static_cast<int>(action::return_from) == 0 && static_cast<int>(action::call) == 1);
        test(al, 3);
        jnz(not_returning);
        mov(rsp, rax);
        mov(rax, rdx);
        pop(rbp);
        ret();

        L(not_returning);
        btr(rax, 0);
        jnc(jumping);
        static_assert(static_cast<int>(action::suspend) == 3);
        test(al, 2);
        jnz(suspend_, T_NEAR);
        cmp(qword[member(rax, &frame::return_address)], 0);
        jne(already_called);
        call_pushed_frame(rax);
        L(returned);
        mov(ecx, static_cast<int>(arrival::resumed));
        jmp(interpret_);

        // Machine code made this call, and the method was compiled as it arrived.
        L(already_called);
        mov(rsp, rax);
        mov(eax, dword[rax - sizeof(frame::frame_position)]);
        pop(rbp);
        jmp(ptr[metadata(rax, &method::entry)]);

        L(jumping);
        lea(rbp, ptr[rax - static_cast<int>(action::jump)]);
        cmp(qword[member(rbp, &frame::return_address)], 0);
        jne(can_return);
        // The interpreter made this frame, so machine code needs somewhere to return to.
        lea(rsp, ptr[rbp + sizeof(frame)]);
        call(rdx);
        jmp(returned);
        L(can_return);
        jmp(rdx);
    }

    /// The call and the callee's prologue push the frame's header again, with a real return address.
    void call_pushed_frame(const Xbyak::Reg64& callee) {
        mov(rbp, qword[member(callee, &frame::caller)]);
        lea(rsp, ptr[callee + sizeof(frame)]);
        mov(eax, dword[callee - sizeof(frame::frame_position)]);
        call(ptr[metadata(rax, &method::entry)]);
    }

    /// Leaves in rax what to call for the frame's method, and in rdx its third argument: the builtin, or a binding.
    void choose_builtin_runner() {
        Xbyak::Label chosen;
        mov(eax, dword[rbp - sizeof(frame::frame_position)]);
        mov(rcx, qword[metadata(rax, &method::native_function)]);
        mov(rax, address_of(&interpreter::run_builtin));
        btr(rcx, native_binding::tag_bit);
        jnc(chosen);
        mov(rdx, rcx);
        mov(rax, qword[member(rcx, &native_binding::machine_entry)]);
        L(chosen);
    }

    void interpret_top_frame() {
        mov(rbp, qword[of_thread(&thread::top_frame)]);
        jmp(interpret_, T_NEAR);
    }

    const stub_callbacks& callbacks_;
    Xbyak::Label interpret_;
    Xbyak::Label suspend_;
};

}  // namespace detail

VMKIT_DECL stubs generate_stubs(code_cache& cache, const stub_callbacks& callbacks) {
    using generator = detail::stub_generator;
    const mapping buffer{page_size};
    generator code{buffer.range(), callbacks};
    const std::size_t interpret_call = code.add(&generator::interpret_call);
    const std::size_t enter = code.add(&generator::enter);
    const std::size_t resume = code.add(&generator::resume);
    const std::size_t take_exit = code.add(&generator::take_exit);
    const std::size_t call_builtin = code.add(&generator::call_builtin);
    const std::size_t call_barrier = code.add(&generator::call_barrier);
    const std::size_t count_receiver = code.add(&generator::count_receiver);

    const address start = x64::install_stubs(cache, code.bytes());
    const address enter_site = callbacks.optimized != nullptr
                                   ? generate_site_stubs(cache, *callbacks.optimized, start + code.interpret_at)
                                   : 0;
    const stub_table table{start + interpret_call, start + code.interpret_pushed_at,
                           start + take_exit,      start + call_builtin,
                           start + call_barrier,   enter_site,
                           start + count_receiver};
    const address low_table = x64::install_stubs(cache, {reinterpret_cast<const std::uint8_t*>(&table), sizeof(table)});
    return {pointer_at<const stub_table>(low_table), pointer_at<value(thread&, frame&)>(start + enter),
            pointer_at<std::remove_pointer_t<decltype(stubs::resume)>>(start + resume)};
}

}  // namespace vmkit::compiler
