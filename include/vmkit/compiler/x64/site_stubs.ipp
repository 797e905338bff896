#pragma once

#include <vmkit/compiler/deopt/site_visit.hpp>
#include <vmkit/compiler/x64/site_stubs.hpp>
#include <vmkit/compiler/x64/stub_assembler.hpp>

namespace vmkit::compiler {

namespace detail {

class site_stub_generator : public x64::stub_assembler {
public:
    site_stub_generator(address_range buffer, optimized_code& installed, address interpret) : stub_assembler{buffer} {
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
};

}  // namespace detail

VMKIT_DECL address generate_site_stubs(code_cache& cache, optimized_code& installed, address interpret) {
    const mapping buffer{page_size};
    const detail::site_stub_generator code{buffer.range(), installed, interpret};
    const address start = x64::install_stubs(cache, code.bytes());
    installed.return_to_invalid_code = start + code.return_to_invalid_code_at;
    return start;
}

}  // namespace vmkit::compiler
