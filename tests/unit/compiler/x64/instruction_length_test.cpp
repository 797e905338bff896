#include <catch2/catch.hpp>

#include <xbyak/xbyak.h>

#include <vmkit/compiler/x64/instruction_length.hpp>

TEST_CASE("the length of a memory access is that of what the assembler wrote") {
    using namespace Xbyak::util;
    Xbyak::CodeGenerator code{4096, Xbyak::DontSetProtectRWE};
    std::size_t start = 0;
    const auto check = [&] {
        CAPTURE(start);
        CHECK(vmkit::compiler::x64::length_of_memory_access(code.getCode() + start) == code.getSize() - start);
        start = code.getSize();
    };
    for (const Xbyak::RegExp& at : {Xbyak::RegExp{rax}, rbp + 0, r12 + 8, r13 + rcx * 4, rsi + 4096, rdx * 8 + 16}) {
        code.mov(rax, qword[at]), check();
        code.movsx(r9d, word[at]), check();
        code.mov(word[at], 1000), check();
        code.mov(qword[at], 1000), check();
        code.cmp(byte[at], 1), check();
        code.test(dword[at], 1), check();
        code.neg(dword[at]), check();
        code.lock(), code.cmpxchg(qword[at], r8), check();
        code.movsd(xmm9, qword[at]), check();
        code.pshufb(xmm1, ptr[at]), check();
        code.pinsrd(xmm1, ptr[at], 1), check();
        code.vmovdqu(ymm1, ptr[at]), check();
        code.vpshufd(ymm9, ptr[at], 1), check();
        code.vmovdqu64(ptr[at], zmm17), check();
    }
    code.rep(), code.movsb(), check();
}
