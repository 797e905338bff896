#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include <vmkit/compiler/x64/baseline/operand.hpp>

namespace vmkit::compiler::x64::one_pass {

/// Keeps slots in registers, and stores them only when it must.
///
/// Taking a register may store another's value, so a primitive takes all that it needs before it emits a branch. They
/// stay its own until the instruction ends.
class register_cache {
public:
    register_cache(assembler& out, const scope_cursor& position) : code_{out}, scope_{position} {}

    template <class T>
    typed<T> read(code::in<T> source) const {
        return {{scope_->base + source.slot}};
    }

    template <class T>
    flow write(code::out<T> result, const typed<T>& written) {
        return assign_result(result.slot, written, std::floating_point<T>, std::same_as<T, reference>);
    }

    [[gnu::noinline]] flow assign_result(code::reg target, const operand& written, bool is_float, bool is_reference) {
        if (location_of(written).where == residence::memory) is_float ? void(xmm(written)) : void(gpr(written));
        assign(*scope_, target, written, is_reference);
        return flow::next;
    }

    location location_of(const operand& source) {
        const binding* const bound = source.slot ? state.find(*source.slot) : nullptr;
        return bound != nullptr ? bound->at : source.at;
    }

    facts facts_of(const operand& source) {
        const binding* const bound = source.slot ? state.find(*source.slot) : nullptr;
        return bound != nullptr ? bound->known : source.known;
    }

    std::optional<std::uint64_t> constant_of(const operand& source) {
        const location at = location_of(source);
        return at.where == residence::constant ? std::optional{at.bits} : std::nullopt;
    }

    /// As the immediate of an instruction of that width.
    std::optional<std::uint32_t> immediate_of(const operand& source, bool is_wide) {
        const std::optional<std::uint64_t> bits = constant_of(source);
        if (!bits || (is_wide && !code_.fits_immediate(*bits))) return std::nullopt;
        return static_cast<std::uint32_t>(*bits);
    }

    /// Holds for every slot that has the same register.
    void learn(const operand& source, facts known) {
        if (!source.slot) return;
        const location at = location_of(source);
        if (state.find(*source.slot) == nullptr) state.bindings.push_back({*source.slot});
        for (binding& each : state.bindings) {
            if (each.slot == *source.slot || (at.is_register() && each.at == at)) each.known = known;
        }
    }

    Reg64 new_gpr() { return Reg64{static_cast<int>(take_register(cached_gprs))}; }
    Xmm new_xmm() { return Xmm{static_cast<int>(take_register(cached_xmms) - 16)}; }

    /// These two give a register that must not be changed.
    Reg64 gpr(const operand& source) {
        if (const location at = location_of(source); at.where == residence::gpr) return Reg64{pin(at).number};
        const Reg64 taken = new_gpr();
        copy_to(taken, source);
        remember(source, in_register(taken).at);
        return taken;
    }

    Xmm xmm(const operand& source) {
        if (const location at = location_of(source); at.where == residence::xmm) return Xmm{pin(at).number};
        const Xmm taken = new_xmm();
        const location at = location_of(source);
        if (at.where == residence::memory) {
            code_.movq(taken, qword[code_.slot(*source.slot)]);
        } else {
            copy_to(r11, source);
            code_.movq(taken, r11);
        }
        remember(source, in_register(taken).at);
        return taken;
    }

    /// Leaves the flags alone.
    void copy_to(const Reg64& to, const operand& source) {
        switch (const location at = location_of(source); at.where) {
        case residence::memory: return code_.mov(to, qword[code_.slot(*source.slot)]);
        case residence::gpr: return code_.move(to, Reg64{at.number});
        case residence::xmm: return code_.movq(to, Xmm{at.number});
        case residence::constant: return code_.mov(to, at.bits);
        }
    }

    /// May use r11.
    void store_word(const RegExp& to, const operand& source) {
        const location at = location_of(source);
        if (at.where == residence::gpr) return code_.mov(qword[to], Reg64{at.number});
        if (at.where == residence::xmm) return code_.movq(qword[to], Xmm{at.number});
        if (at.where == residence::constant && code_.fits_immediate(at.bits)) return code_.mov(qword[to], at.bits);
        copy_to(r11, source);
        code_.mov(qword[to], r11);
    }

    /// Whether the instruction may overwrite the register of `source`, as nothing will read it again. No exit may
    /// follow.
    bool claim(const operand& source) {
        const location at = location_of(source);
        const auto is_needed = [&](const binding& each) {
            if (each.at != at || each.slot == scope_->base + scope_->node().result) return false;
            return each.slot > scope_->highest_slot() || is_live(each, scope_->index + 1);
        };
        if (std::ranges::any_of(state.bindings, is_needed)) return false;
        for (binding& each : state.bindings) {
            if (each.at == at) discard(each);
        }
        return true;
    }

    /// `source` is a register or a constant.
    void assign(const scope& owner, code::reg target, const operand& source, bool is_reference) {
        const int index = owner.base + target;
        binding assigned{index, location_of(source), facts_of(source), true, is_reference};
        // Liveness does not follow exceptions, so a handler must find every variable in the frame.
        if (owner.body().handler_count != 0 && !owner.body().is_temporary(target)) write_back(assigned);
        state.erase_if([index](const binding& each) { return each.slot == index; });
        while (state.bindings.size() >= frame_state::binding_limit) {
            write_back(state.bindings.front());
            state.bindings.erase(state.bindings.begin());
            ++spills_;
        }
        state.bindings.push_back(assigned);
    }

    void write_back(binding& stale) {
        if (std::exchange(stale.is_dirty, false)) store_word(code_.slot(stale.slot), {.at = stale.at});
    }

    void write_back_all(frame_state& flushed) {
        for (binding& each : flushed.bindings) write_back(each);
    }

    /// For a call, which no register survives.
    void surrender_registers() {
        write_back_all(state);
        for (binding& each : state.bindings) {
            if (each.at.is_register()) each.at = {};
        }
        state.forget_empty();
    }

    /// Forgets the slots of the current scope that are dead at an instruction, and `overwritten`.
    void prune(frame_state& pruned, std::uint32_t index, code::reg overwritten = code::no_register) {
        for (binding& each : pruned.bindings) {
            if (each.slot > scope_->highest_slot() || each.slot < scope_->lowest_register()) continue;
            if (!is_live(each, index) || each.slot == scope_->base + overwritten) discard(each);
        }
        pruned.forget_empty();
    }

    void release_registers() { pinned_ = 0; }

    /// Counts the times that a dirty binding was stored to make room, which outdates earlier exits.
    unsigned spills() const { return spills_; }

    frame_state state;

private:
    // By `register_index`: rbx, rsi, rdi, r8, r9, r12, r13, r14; xmm0 to xmm14.
    static constexpr std::uint32_t cached_gprs = 0b0111'0011'1100'1000;
    static constexpr std::uint32_t cached_xmms = 0x7FFF'0000;

    bool is_live(const binding& bound, std::uint32_t index) const {
        return scope_->shape.live.is_live_before(index, scope_->register_at(bound.slot));
    }

    /// Collectors visit a variable that was last given a reference even when it is dead, so it must hold a valid one.
    void discard(binding& dead) const {
        const bool is_visited =
            dead.is_dirty && dead.is_reference && !scope_->body().is_temporary(scope_->register_at(dead.slot));
        dead = is_visited ? binding{dead.slot, as_constant(0).at, {}, true, true} : binding{dead.slot};
    }

    location pin(location at) {
        pinned_ |= 1U << at.register_index();
        return at;
    }

    void remember(const operand& source, location loaded) {
        if (!source.slot) return;
        binding* const bound = state.find(*source.slot);
        if (bound == nullptr) return state.bindings.push_back({*source.slot, loaded});
        if (bound->at.where == residence::memory) bound->at = loaded;
    }

    unsigned take_register(std::uint32_t wanted) {
        std::uint32_t free = wanted & ~pinned_;
        for (const binding& each : state.bindings) {
            if (each.at.is_register()) free &= ~(1U << each.at.register_index());
        }
        const unsigned index = free != 0 ? std::countr_zero(free) : evict_oldest(wanted & ~pinned_);
        pinned_ |= 1U << index;
        return index;
    }

    unsigned evict_oldest(std::uint32_t candidates) {
        const location victim = std::ranges::find_if(state.bindings, [candidates](const binding& each) {
                                    return each.at.is_register() && (candidates >> each.at.register_index() & 1) != 0;
                                })->at;
        for (binding& each : state.bindings) {
            if (each.at != victim) continue;
            write_back(each);
            each.at = {};
        }
        ++spills_;
        return victim.register_index();
    }

    assembler& code_;
    const scope_cursor& scope_;
    std::uint32_t pinned_ = 0;
    unsigned spills_ = 0;
};

}  // namespace vmkit::compiler::x64::one_pass
