#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>

#include <vmkit/compiler/x64/generator/value_assembler.hpp>

namespace vmkit::compiler::x64::generator {

/// Emits the register allocator's transfers between registers and slots.
class move_resolver {
public:
    explicit move_resolver(value_assembler& out) : out_{out} {}

    void emit(const regalloc::transfer& each) {
        const auto& [to, from] = each;
        if (!to.is_register()) {
            out_.store(out_.home_address(*to.value), from);
        } else if (from.is_register() || is_constant(*from.value)) {
            out_.load(to.number, from);
        } else {
            out_.load(to.number, out_.home_address(*from.value), is_wide(*to.value));
        }
        out_.flush();
    }

    /// Each reads its source before any writes it.
    void emit_at_once(std::span<const regalloc::transfer> all) {
        pending_.clear();
        for (const regalloc::transfer& each : all) {
            if (key_of(each.to) != key_of(each.from)) pending_.push_back(each);
        }
        for (const regalloc::transfer& each : pending_) ++readers(each.from);
        while (!pending_.empty()) {
            const auto emitted = std::erase_if(pending_, [&](const regalloc::transfer& each) {
                if (readers(each.to) != 0) return false;
                emit(each);
                --readers(each.from);
                return true;
            });
            if (emitted == 0) break_cycle();
        }
    }

private:
    /// The same for two locations if they are the same register or slot. Constants all have that of slot 0.
    std::int32_t key_of(const location& asked) const {
        return asked.is_register() ? 2 * asked.number + 1 : 2 * out_.program.home_of(*asked.value).slot;
    }

    unsigned& readers(const location& asked) {
        return asked.is_register() ? register_readers_[asked.number]
                                   : slot_readers_[out_.program.home_of(*asked.value).slot];
    }

    /// Only cycles are left. An exchange does one transfer, and leaves what it overwrote at its source.
    void break_cycle() {
        const auto [to, from] = pending_.back();
        pending_.pop_back();
        exchange(to, from);
        readers(to) = 0;
        const auto reads_overwritten = [&, key = key_of(to)](const regalloc::transfer& each) {
            return key_of(each.from) == key;
        };
        const auto reader = std::find_if(pending_.begin(), pending_.end(), reads_overwritten);
        reader->from.number = from.number;
        // A slot is known by a value that lives there.
        if (!from.is_register()) reader->from.value = from.value;
        if (key_of(reader->to) != key_of(reader->from)) return;
        readers(from) = 0;
        pending_.erase(reader);
    }

    void exchange(location one, location other) {
        if (!one.is_register()) std::swap(one, other);
        if (other.is_register() && !is_vector(one.number) && !is_vector(other.number)) {
            return out_.xchg(Reg64{one.number}, Reg64{other.number});
        }
        if (!one.is_register()) {
            out_.push(qword[out_.home_address(*one.value)]);
            out_.movsd(vector(spare_vector), ptr[out_.home_address(*other.value)]);
            out_.movsd(ptr[out_.home_address(*one.value)], vector(spare_vector));
            return out_.pop(qword[out_.home_address(*other.value)]);
        }
        out_.copy(spare_vector, one.number, true);
        other.is_register() ? out_.copy(one.number, other.number, true)
                            : out_.load(one.number, out_.home_address(*other.value), true);
        other.is_register() ? out_.copy(other.number, spare_vector, true)
                            : out_.movsd(ptr[out_.home_address(*other.value)], vector(spare_vector));
    }

    value_assembler& out_;
    ir::list<regalloc::transfer> pending_{&out_.program.graph.arena()};
    std::array<unsigned, regalloc::register_count> register_readers_{};
    std::pmr::unordered_map<std::int32_t, unsigned> slot_readers_{&out_.program.graph.arena()};
};

}  // namespace vmkit::compiler::x64::generator
