#pragma once

#include <optional>

#include <vmkit/compiler/class_tests.hpp>
#include <vmkit/compiler/x64/baseline/cache_probes.hpp>
#include <vmkit/compiler/x64/object_headers.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::compiler::x64::one_pass {

/// The primitives for casts, `instanceof` and array stores.
class type_checks {
public:
    type_checks(assembler& out, const environment& around, register_cache& registers, exit_table& exits,
                cache_probes& probes)
        : code_{out}, around_{around}, registers_{registers}, exits_{exits}, probes_{probes} {}

    bool check_cast(const operand& checked, const java_class* wanted) {
        if (known_answer(checked, wanted) == true || registers_.constant_of(checked)) return true;
        const Reg64 instance = registers_.gpr(checked);
        Label done;
        skip_if_null(checked, instance, done);
        if (wanted == nullptr) {
            code_.jmp(exits_.exit_to_interpreter(exit_kind::new_path), near);
        } else if (needs_type_cache(*wanted)) {
            look_up_subtype(instance, *wanted, done);
            code_.test(eax, eax);
            code_.jz(exits_.exit_to_interpreter(), near);
        } else {
            compare_class(instance, *wanted);
            code_.jne(exits_.exit_to_interpreter(), near);
        }
        code_.L(done);
        return true;
    }

    flow test_instance(code::out<int32> result, const operand& tested, const java_class* wanted) {
        if (registers_.constant_of(tested)) return registers_.write(result, typed_constant(0));
        if (const std::optional<bool> known = known_answer(tested, wanted))
            return registers_.write(result, typed_constant(int32{*known}));
        const Reg64 instance = registers_.gpr(tested);
        const Reg64 answer = registers_.new_gpr();
        Label done;
        code_.xor_(answer.cvt32(), answer.cvt32());
        skip_if_null(tested, instance, done);
        if (wanted == nullptr) {
            code_.jmp(exits_.exit_to_interpreter(exit_kind::new_path), near);
        } else if (needs_type_cache(*wanted)) {
            code_.inc(answer.cvt32());
            look_up_subtype(instance, *wanted, done);
            code_.mov(answer.cvt32(), eax);
        } else {
            compare_class(instance, *wanted);
            code_.sete(answer.cvt8());
        }
        code_.L(done);
        return registers_.write(result, {in_register(answer)});
    }

    bool check_array_store(const operand& array, const operand& stored) {
        const java_class* const exact = registers_.facts_of(array).exact_class;
        if (exact != nullptr) return check_cast(stored, exact->component);
        if (registers_.constant_of(stored)) return true;
        const Reg64 elements = registers_.gpr(array);
        const Reg64 instance = registers_.gpr(stored);
        Label done;
        skip_if_null(stored, instance, done);
        load_class(code_, around_.heap.layout, rdx, elements);
        code_.mov(edx, dword[code_.metadata(rdx, &java_class::component)]);
        load_class(code_, around_.heap.layout, rcx, instance);
        code_.mov(eax, dword[code_.metadata(rdx, &java_class::check_offset)]);
        code_.cmp(dword[code_.low(rcx + rax)], edx);
        code_.je(done);
        probes_.look_up({});
        code_.test(eax, eax);
        code_.jz(exits_.exit_to_interpreter(), near);
        code_.L(done);
        return true;
    }

private:
    std::optional<bool> known_answer(const operand& tested, const java_class* wanted) {
        const facts known = registers_.facts_of(tested);
        if (wanted == nullptr || !known.is_non_null) return std::nullopt;
        if (wanted == around_.vm.core.object_class) return true;
        return known.exact_class != nullptr ? std::optional{known.exact_class->is_subtype_of(*wanted)} : std::nullopt;
    }

    void skip_if_null(const operand& tested, const Reg64& instance, const Label& done) {
        if (registers_.facts_of(tested).is_non_null) return;
        code_.test(instance, instance);
        code_.jz(done);
    }

    /// Sets the zero flag for an instance.
    void compare_class(const Reg64& instance, const java_class& wanted) {
        if (has_no_subtypes(wanted)) return x64::compare_class(code_, around_.heap.layout, instance, &wanted, rax);
        load_class(code_, around_.heap.layout, rax, instance);
        code_.cmp(dword[code_.low(rax + wanted.check_offset)], wanted.self.bits());
    }

    /// The cache does not say that a class is its own subtype, so that goes to `same`.
    void look_up_subtype(const Reg64& instance, const java_class& wanted, const Label& same) {
        load_class(code_, around_.heap.layout, rcx, instance);
        if (!wanted.is_interface()) {
            code_.cmp(ecx, wanted.self.bits());
            code_.je(same);
        }
        probes_.look_up(wanted.self.bits());
    }

    assembler& code_;
    const environment& around_;
    register_cache& registers_;
    exit_table& exits_;
    cache_probes& probes_;
};

}  // namespace vmkit::compiler::x64::one_pass
