#pragma once

#include <deque>

#include <vmkit/jit/baseline/objects.hpp>

namespace vmkit::jit::one_pass {

/// The fifth layer: type tests, and look-ups in a class's `type_cache`. A miss goes to the interpreter, which fills it.
class types : public objects {
public:
    using objects::objects;

    bool check_cast(const operand& checked, const java_class* wanted) {
        if (known_answer(checked, wanted) == true || constant_of(checked)) return true;
        const Reg64 instance = gpr(checked);
        Label done;
        skip_if_null(checked, instance, done);
        if (wanted == nullptr) {
            jmp(exit_to_interpreter(exit_kind::new_path), T_NEAR);
        } else if (needs_cache(*wanted)) {
            look_up_subtype(instance, *wanted, done);
            test(eax, eax);
            jz(exit_to_interpreter(), T_NEAR);
        } else {
            compare_class(instance, *wanted);
            jne(exit_to_interpreter(), T_NEAR);
        }
        L(done);
        return true;
    }

    flow test_instance(code::out<int32> result, const operand& tested, const java_class* wanted) {
        if (constant_of(tested)) return write(result, constant(0));
        if (const std::optional<bool> known = known_answer(tested, wanted))
            return write(result, constant(int32{*known}));
        const Reg64 instance = gpr(tested);
        const Reg64 answer = new_gpr();
        Label done;
        xor_(answer.cvt32(), answer.cvt32());
        skip_if_null(tested, instance, done);
        if (wanted == nullptr) {
            jmp(exit_to_interpreter(exit_kind::new_path), T_NEAR);
        } else if (needs_cache(*wanted)) {
            inc(answer.cvt32());
            look_up_subtype(instance, *wanted, done);
            mov(answer.cvt32(), eax);
        } else {
            compare_class(instance, *wanted);
            sete(answer.cvt8());
        }
        L(done);
        return write(result, {in_register(answer)});
    }

    bool check_array_store(const operand& array, const operand& stored) {
        const java_class* const exact = facts_of(array).exact_class;
        if (exact != nullptr) return check_cast(stored, exact->component);
        if (constant_of(stored)) return true;
        const Reg64 elements = gpr(array);
        const Reg64 instance = gpr(stored);
        Label done;
        skip_if_null(stored, instance, done);
        mov(edx, class_word(elements));
        mov(edx, dword[member(rdx, &java_class::component)]);
        mov(ecx, class_word(instance));
        mov(eax, dword[member(rdx, &java_class::check_offset)]);
        cmp(dword[rcx + rax], edx);
        je(done);
        look_up({});
        test(eax, eax);
        jz(exit_to_interpreter(), T_NEAR);
        L(done);
        return true;
    }

protected:
    /// Puts in eax the answer that the class in ecx has for `key`, or else for the key in edx.
    void look_up(std::optional<std::uint32_t> key) {
        const RegExp cache = member(rcx, &java_class::cache);
        if (key) {
            mov(eax, type_cache::hash(*key));
        } else {
            imul(eax, edx, static_cast<int>(type_cache::multiplier));
            shr(eax, type_cache::shift);
        }
        and_(eax, dword[member(cache, &type_cache::mask)]);
        add(eax, dword[member(cache, &type_cache::entries)]);

        probe& added = probes_.emplace_back();
        added.miss = &exit_to_interpreter();
        L(added.again);
        mov(rcx, qword[rax]);
        key ? cmp(ecx, *key) : cmp(ecx, edx);
        jne(added.collided, T_NEAR);
        mov(eax, dword[member(rax, &type_cache::entry::answer)]);
    }

    void emit_further_probes() {
        for (probe& each : probes_) {
            L(each.collided);
            add(eax, sizeof(type_cache::entry));
            test(ecx, ecx);
            jnz(each.again, T_NEAR);
            jmp(*each.miss, T_NEAR);
        }
    }

private:
    struct probe {
        Label again;
        Label collided;
        const Label* miss = nullptr;
    };

    std::optional<bool> known_answer(const operand& tested, const java_class* wanted) {
        const facts known = facts_of(tested);
        if (wanted == nullptr || !known.is_non_null) return std::nullopt;
        if (wanted == around_.vm.core.object_class) return true;
        return known.exact_class != nullptr ? std::optional{known.exact_class->is_subtype_of(*wanted)} : std::nullopt;
    }

    static bool has_no_subtypes(const java_class& type) {
        return type.is_array() ? has_no_subtypes(*type.component) : type.is_final() || type.is_primitive();
    }

    static bool needs_cache(const java_class& wanted) { return !wanted.is_in_display() && !has_no_subtypes(wanted); }

    void skip_if_null(const operand& tested, const Reg64& instance, const Label& done) {
        if (facts_of(tested).is_non_null) return;
        test(instance, instance);
        jz(done);
    }

    /// Sets the zero flag for an instance.
    void compare_class(const Reg64& instance, const java_class& wanted) {
        if (has_no_subtypes(wanted)) return cmp(class_word(instance), wanted.self.bits());
        mov(eax, class_word(instance));
        cmp(dword[rax + wanted.check_offset], wanted.self.bits());
    }

    /// The cache does not say that a class is its own subtype, so that goes to `same`.
    void look_up_subtype(const Reg64& instance, const java_class& wanted, const Label& same) {
        mov(ecx, class_word(instance));
        if (!wanted.is_interface()) {
            cmp(ecx, wanted.self.bits());
            je(same);
        }
        look_up(wanted.self.bits());
    }

    std::deque<probe> probes_;
};

}  // namespace vmkit::jit::one_pass
