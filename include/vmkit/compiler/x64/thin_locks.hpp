#pragma once

#include <vmkit/compiler/x64/conventions.hpp>
#include <vmkit/runtime/objects/object.hpp>

namespace vmkit::compiler::x64 {

/// The steps in which both compilers enter or exit a thin lock. The status word goes from eax to `changed`.
class thin_lock_change {
public:
    thin_lock_change(assembler& code, const Reg64& target, const Xbyak::Reg32& changed, bool enters)
        : code_{code},
          status_word_{code.dword[assembler::member(target, &object::status_word)]},
          own_word_{code.dword[assembler::of_thread(&thread::thin_lock_word)]},
          changed_{changed},
          enters_{enters} {}

    /// Sets the zero flag if this is the first entry or the last exit, which `exchange` can then make.
    void try_outermost() const {
        code_.mov(code_.eax, status_word_);
        code_.mov(changed_, code_.eax);
        code_.xor_(changed_, own_word_);
        code_.test(enters_ ? code_.eax : changed_, ~status::collector_mask);
    }

    /// Otherwise: sets the zero flag if this thread holds the thin lock.
    void test_owner() const { code_.test(changed_, (status::one_reentry - 1) & ~status::collector_mask); }

    /// If it does: prepares `exchange`, but sets the carry flag if the count of entries is full.
    void count_nested() const {
        code_.mov(changed_, code_.eax);
        enters_ ? code_.add(changed_, status::one_reentry) : code_.sub(changed_, status::one_reentry);
    }

    /// Sets the zero flag, unless another thread has changed the word meanwhile.
    void exchange() const {
        code_.lock();
        code_.cmpxchg(status_word_, changed_);
    }

private:
    assembler& code_;
    Xbyak::Address status_word_;
    Xbyak::Address own_word_;
    Xbyak::Reg32 changed_;
    bool enters_;
};

}  // namespace vmkit::compiler::x64
