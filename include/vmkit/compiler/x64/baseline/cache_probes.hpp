#pragma once

#include <deque>
#include <optional>

#include <vmkit/compiler/x64/baseline/exit_table.hpp>

namespace vmkit::compiler::x64::one_pass {

/// Look-ups in a class's `type_cache`. The first probe is inline. A miss goes to the interpreter, which fills the
/// cache.
class cache_probes {
public:
    cache_probes(assembler& out, exit_table& exits) : code_{out}, exits_{exits} {}

    /// Puts in eax the answer that the class in ecx has for `key`, or else for the key in edx.
    void look_up(std::optional<std::uint32_t> key) {
        const RegExp cache = code_.member(rcx, &java_class::cache);
        if (key) {
            code_.mov(eax, type_cache::hash(*key));
        } else {
            code_.imul(eax, edx, static_cast<int>(type_cache::multiplier));
            code_.shr(eax, type_cache::shift);
        }
        code_.and_(eax, dword[code_.metadata(cache, &type_cache::mask)]);
        code_.add(eax, dword[code_.metadata(cache, &type_cache::entries)]);

        probe& added = pending_.emplace_back();
        added.miss = &exits_.exit_to_interpreter();
        code_.L(added.again);
        code_.mov(rcx, qword[code_.low(rax)]);
        key ? code_.cmp(ecx, *key) : code_.cmp(ecx, edx);
        code_.jne(added.collided, near);
        code_.mov(eax, dword[code_.metadata(rax, &type_cache::entry::answer)]);
    }

    void emit_further_probes() {
        for (probe& each : pending_) {
            code_.L(each.collided);
            code_.add(eax, sizeof(type_cache::entry));
            code_.test(ecx, ecx);
            code_.jnz(each.again, near);
            code_.jmp(*each.miss, near);
        }
    }

private:
    struct probe {
        Label again;
        Label collided;
        const Label* miss = nullptr;
    };

    assembler& code_;
    exit_table& exits_;
    std::deque<probe> pending_;
};

}  // namespace vmkit::compiler::x64::one_pass
