#pragma once

#include <vmkit/compiler/broker/code_cache.hpp>
#include <vmkit/compiler/exit_record.hpp>
#include <vmkit/compiler/x64/conventions.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::compiler::x64 {

/// What the routines between machine code and C++ have in common.
class stub_assembler : public assembler {
public:
    using assembler::assembler;

    /// Leaves rsp at the `saved_registers`, on the C++ stack.
    void save_registers() {
        push(rax);
        lea(rax, ptr[rsp + 8]);
        mov(rsp, qword[of_thread(&thread::native_stack_pointer)]);
        sub(rsp, sizeof(saved_registers));
        mov(qword[saved(saved_stack_pointer)], rax);
        mov(rax, qword[rax - 8]);
        for (int i = 0; i < general_registers; ++i) {
            if (i != saved_stack_pointer) mov(qword[saved(i)], Reg64{i});
            movq(qword[saved(general_registers + i)], Xmm{i});
        }
    }

    void restore_registers() {
        for (int i = 0; i < general_registers; ++i) {
            if (i != saved_stack_pointer) mov(Reg64{i}, qword[saved(i)]);
            movq(Xmm{i}, qword[saved(general_registers + i)]);
        }
        mov(rsp, qword[saved(saved_stack_pointer)]);
    }

    RegExp saved(int number) const { return rsp + 8 * number; }

private:
    static constexpr int general_registers = 16;
};

/// Returns where they are. Throws startup_error.
inline address install_stubs(code_cache& cache, std::span<const std::uint8_t> bytes) {
    const std::optional<address_range> installed = cache.install(bytes);
    if (!installed) throw startup_error{"The code cache is too small: raise -XX:ReservedCodeCacheSize"};
    cache.add_to_perf_map(*installed, "vmkit stubs");
    return installed->begin;
}

}  // namespace vmkit::compiler::x64
