#pragma once

#include <array>

#include <vmkit/compiler/regalloc/lifetimes.hpp>
#include <vmkit/compiler/regalloc/register_allocator.hpp>

namespace vmkit::compiler::regalloc {

constexpr std::uint32_t no_call = ~std::uint32_t{0};

/// How far the linear scan has come.
struct scan_position {
    block* within = nullptr;
    std::uint32_t position = 0;
    /// The next position in this block at which no register survives.
    std::uint32_t next_call = no_call;
    /// The next at which some do not, or else the block's last.
    std::uint32_t next_clobber = 0;
};

/// What each register holds at the position that the scan has reached, and which is best
/// taken next. A live value that is in no register is at home.
class register_file {
public:
    register_file(program& code, const machine_description& machine, const lifetimes& lives, const scan_position& at)
        : code_{code},
          machine_{machine},
          lives_{lives},
          at_{at},
          values_{code.graph.make_array<value_state>(code.homes.size())} {}

    struct value_state {
        register_number now = no_register;
        /// Where it was last put or, for a phi that is still to come, where one of its inputs was.
        register_number usual = no_register;
        /// How often it would be stored if that were done only where it loses its register.
        float stores = 0;
    };

    value_state& state_of(const ir::node& value) const { return values_[value.id]; }
    register_set free_registers() const { return machine_.usable & ~occupied_; }

    location location_of(ir::node& value) const {
        const register_number number = state_of(value).now;
        return {&value, number, (dirty_ & only(number)) != 0};
    }

    void hold(const location& held) {
        holders_[held.number] = held.value;
        occupied_ |= only(held.number);
        if (held.is_dirty) dirty_ |= only(held.number);
        state_of(*held.value).now = state_of(*held.value).usual = held.number;
    }

    void release(register_number number) {
        state_of(*holders_[number]).now = no_register;
        occupied_ &= ~only(number);
        dirty_ &= ~only(number);
    }

    void release_all() {
        for_each_register(occupied_, [&](register_number each) { release(each); });
    }

    /// The registers of the values that nothing needs after `position`.
    register_set dead_after(std::uint32_t position) const {
        register_set dead = 0;
        for_each_register(occupied_, [&](register_number each) {
            if (lives_[*holders_[each]].needed_until <= position) dead |= only(each);
        });
        return dead;
    }

    void release_dead(std::uint32_t position) {
        for_each_register(dead_after(position), [&](register_number each) { release(each); });
    }

    std::span<location> snapshot() const {
        const std::span<location> held = code_.graph.make_array<location>(std::popcount(occupied_));
        location* next = held.data();
        for_each_register(occupied_, [&](register_number each) { *next++ = location_of(*holders_[each]); });
        return held;
    }

    transfer store(const location& held, double frequency) {
        code_.home_of(*held.value).is_needed = true;
        state_of(*held.value).stores += static_cast<float>(frequency);
        return {{held.value}, held};
    }

    void evict(register_number number) {
        const location held = location_of(*holders_[number]);
        if (held.is_dirty) at_.within->transfers.push_back(store(held, at_.within->frequency));
        release(number);
    }

    /// What it is worth to have the value in a register now: more, the sooner and the likelier it is used.
    float worth_of(const ir::node& value) const {
        constexpr std::size_t uses_considered = 6;
        constexpr float nearest = 8;
        const float here = static_cast<float>(at_.within->frequency);
        float worth = 0;
        const std::span<lifetimes::use> uses = lives_.uses_from(value, at_.position);
        for (const lifetimes::use& each : uses.first(std::min(uses.size(), uses_considered))) {
            if (each.position > at_.next_call) return worth;
            const float likelihood = std::min(each.frequency / here, 1.0F);
            worth = std::max(worth, likelihood / (nearest + static_cast<float>(each.position - at_.position)));
        }
        if (is_wanted_by_loop(value) && at_.next_call == no_call) {
            worth = std::max(worth, 1 / (2 * nearest + static_cast<float>(lives_.end_of(*loop_) - at_.position)));
        }
        return worth;
    }

    register_number least_worth(register_set candidates) const {
        register_number least = no_register;
        float lowest = 0;
        for_each_register(candidates, [&](register_number each) {
            const float cost_of_store = (dirty_ & only(each)) != 0 ? 2 : 1;
            const float worth = (worth_of(*holders_[each]) + 1e-7F) * cost_of_store;
            if (least != no_register && worth >= lowest) return;
            least = each;
            lowest = worth;
        });
        return least;
    }

    /// The register that the value has had, or that of a phi which it becomes.
    register_number wish_of(const ir::node& value, register_set candidates) const {
        constexpr int longest_chain = 4;
        const ir::node* asked = &value;
        for (int i = 0; i < longest_chain && asked != nullptr; ++i, asked = lives_[*asked].feeds) {
            if ((candidates & only(state_of(*asked).usual)) != 0) return state_of(*asked).usual;
        }
        return no_register;
    }

    /// Some instructions insist on the lowest registers, so those go to what is soon dead.
    register_number pick(register_set candidates, bool lives_long) const {
        const auto narrow = [&](register_set preferred) {
            if ((candidates & preferred) != 0) candidates &= preferred;
        };
        narrow(~loop_registers_);
        if (!lives_long || (candidates & vector_registers) != 0)
            return static_cast<register_number>(std::countr_zero(candidates));
        narrow(machine_.preserved);
        return static_cast<register_number>(std::bit_width(candidates) - 1);
    }

    register_number pick_for(const ir::node& value, register_set candidates) const {
        const register_number wished = wish_of(value, candidates);
        return wished != no_register ? wished : pick(candidates, lives_[value].needed_until > at_.next_clobber);
    }

    /// Frees one of `allowed` if none is free.
    register_set make_room(register_set allowed) {
        if ((allowed & free_registers()) == 0) evict(least_worth(allowed & occupied_));
        return allowed & free_registers();
    }

    /// From now on values prefer the registers that the header of this loop has them in.
    void follow_loop(const ir::loop* innermost) {
        loop_ = innermost;
        loop_registers_ = 0;
        if (innermost == nullptr) return;
        for (const location& held : code_.blocks[innermost->header->index]->held_at_entry) {
            loop_registers_ |= only(held.number);
            loop_holders_[held.number] = held.value;
            state_of(*held.value).usual = held.number;
        }
    }

    /// It does not change in the loop, whose next iteration expects it in a register.
    bool is_wanted_by_loop(const ir::node& value) const {
        bool is_held = false;
        for_each_register(loop_registers_, [&](register_number each) { is_held |= loop_holders_[each] == &value; });
        return is_held && value.owner != loop_->header;
    }

    bool is_java_call(const instruction& asked) const { return (machine_.usable & ~asked.clobbered) == 0; }

    register_set occupied() const { return occupied_; }
    ir::node& holder_of(register_number number) const { return *holders_[number]; }

private:
    program& code_;
    const machine_description& machine_;
    const lifetimes& lives_;
    const scan_position& at_;
    std::array<ir::node*, register_count> holders_{};
    register_set occupied_ = 0;
    std::span<value_state> values_;
    register_set dirty_ = 0;
    const ir::loop* loop_ = nullptr;
    register_set loop_registers_ = 0;
    std::array<const ir::node*, register_count> loop_holders_{};
};

}  // namespace vmkit::compiler::regalloc
