#pragma once

#include <vmkit/compiler/site_stubs.hpp>
#include <vmkit/compiler/site_visit.hpp>
#include <vmkit/compiler/x64/conventions.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::compiler {

namespace detail {

class site_stub_generator : public x64::assembler {
public:
    site_stub_generator(address_range buffer, optimized_code& installed, address interpret) : assembler{buffer} {
        Xbyak::Label leaves;
        save_registers();
        mov(rdi, address_of(&installed));
        mov(rsi, r15);
        mov(rdx, rsp);
        mov(rax, address_of(&enter_site));
        call(rax);
        static_assert(offsetof(site_outcome, goes_on) == sizeof(value) + 1);
        test(dh, dh);
        jz(leaves, T_NEAR);
        restore_registers();
        ret();

        return_to_invalid_code_at = getSize();
        mov(rsp, qword[of_thread(&thread::native_stack_pointer)]);
        mov(rdi, r15);
        mov(rsi, rbp);
        mov(rdx, rax);
        mov(rax, address_of(&leave_after_call));
        call(rax);

        L(leaves);
        movzx(ecx, dl);
        mov(rbp, qword[of_thread(&thread::top_frame)]);
        mov(rdx, interpret);
        jmp(rdx);
    }

    std::size_t return_to_invalid_code_at = 0;

private:
    static constexpr int general_registers = 16;

    Xbyak::RegExp saved(int number) const { return rsp + 8 * number; }

    /// Leaves rsp at the `saved_registers`, on the C++ stack.
    void save_registers() {
        push(rax);
        lea(rax, ptr[rsp + 8]);
        mov(rsp, qword[of_thread(&thread::native_stack_pointer)]);
        sub(rsp, sizeof(saved_registers));
        mov(qword[saved(rsp.getIdx())], rax);
        mov(rax, qword[rax - 8]);
        for (int i = 0; i < general_registers; ++i) {
            if (i != rsp.getIdx()) mov(qword[saved(i)], Xbyak::Reg64{i});
            movq(qword[saved(general_registers + i)], Xbyak::Xmm{i});
        }
    }

    void restore_registers() {
        for (int i = 0; i < general_registers; ++i) {
            if (i != rsp.getIdx()) mov(Xbyak::Reg64{i}, qword[saved(i)]);
            movq(Xbyak::Xmm{i}, qword[saved(general_registers + i)]);
        }
        mov(rsp, qword[saved(rsp.getIdx())]);
    }
};

}  // namespace detail

VMKIT_DECL address generate_site_stubs(code_cache& cache, optimized_code& installed, address interpret) {
    const mapping buffer{page_size};
    const detail::site_stub_generator code{buffer.range(), installed, interpret};
    const std::optional<address_range> placed = cache.install(code.bytes());
    if (!placed) throw startup_error{"The code cache is too small: raise -XX:ReservedCodeCacheSize"};
    cache.add_to_perf_map(*placed, "vmkit site stubs");
    installed.return_to_invalid_code = placed->begin + code.return_to_invalid_code_at;
    return placed->begin;
}

}  // namespace vmkit::compiler
