#pragma once

#include <vmkit/compiler/regalloc/block_entries.hpp>
#include <vmkit/compiler/regalloc/linear_scan.hpp>
#include <vmkit/compiler/regalloc/slot_assignment.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::regalloc {

namespace detail {

/// Gives each instruction its registers, in one pass over the blocks.
class scan_in_progress {
public:
    scan_in_progress(program& code, const machine_description& machine)
        : code_{code}, machine_{machine}, lives_{code} {}

    void run() {
        for (const block* each : code_.blocks) note_convenient_registers(*each);
        for (block* each : code_.blocks) scan(*each);
        for (const block* each : code_.blocks) place_stores(*each);
        slot_assignment{code_, lives_}.run(machine_.first_slot);
    }

private:
    void note_convenient_registers(const block& within) {
        for (const instruction& each : within.instructions) {
            if (each.convenient == no_register || each.operands.empty()) continue;
            const ir::node& wanted = *each.operands[0].value;
            if (!is_constant(wanted) && !is_floating(wanted)) registers_.state_of(wanted).usual = each.convenient;
        }
    }

    void scan(block& scanned) {
        at_.within = &scanned;
        at_.position = scanned.begin;
        lives_.focus_on(scanned);
        look_ahead(0);
        entries_.enter_block();
        references_.clear();
        for (ir::node* value : scanned.live_in) note_if_reference(*value);
        for (ir::node* phi : scanned.source->phis) note_if_reference(*phi);

        for (std::size_t index = 0; index < scanned.instructions.size(); ++index) {
            instruction& next = scanned.instructions[index];
            at_.position = next.position;
            allocate(next, index);
            if (next.has_result) note_if_reference(*next.source);
            registers_.release_dead(at_.position + 1);
        }
        scanned.held_at_exit = registers_.snapshot();
        for (edge* out : scanned.successors) {
            if (out->to->index <= scanned.index) entries_.connect(*out);
        }
    }

    void look_ahead(std::size_t from) {
        const auto position_of_next = [&](auto is_sought, std::uint32_t otherwise) {
            const auto found =
                std::find_if(at_.within->instructions.begin() + from, at_.within->instructions.end(), is_sought);
            return found != at_.within->instructions.end() ? found->position : otherwise;
        };
        at_.next_clobber =
            position_of_next([](const instruction& each) { return each.clobbered != 0; }, at_.within->end - 1);
        if (from != 0 && at_.next_call > at_.position) return;
        at_.next_call =
            position_of_next([&](const instruction& each) { return registers_.is_java_call(each); }, no_call);
    }

    void note_if_reference(ir::node& value) {
        if (value.result == ir::type::reference) references_.push_back(&value);
    }

    void allocate(instruction& next, std::size_t index) {
        if (next.source->is(ir::op::parameter)) {
            code_.home_of(*next.source) = {static_cast<std::int32_t>(next.source->number), true};
            next.transfers_end = static_cast<std::uint32_t>(at_.within->transfers.size());
            return;
        }
        reserved_ = next.clobbered;
        for (const operand& each : next.operands) {
            if (each.need == demand::in_register) reserved_ |= only(registers_.state_of(*each.value).now);
        }
        if (next.clobbered != 0) {
            look_ahead(index + 1);
            vacate_clobbered(next);
        }
        for (const operand& each : next.operands) {
            if (each.need == demand::in_register) load(*each.value);
        }
        for (int i = 0; i < next.general_temporaries; ++i) next.temporaries |= only(reserve(general_registers));
        for (int i = 0; i < next.vector_temporaries; ++i) next.temporaries |= only(reserve(vector_registers));
        if (next.has_result && next.writes_early && next.result == no_register) {
            next.result =
                registers_.pick_for(*next.source, registers_.make_room(registers_for(*next.source) & ~reserved_));
            reserved_ |= only(next.result);
        }
        settle_operands(next);
        if (next.has_result && next.result == no_register) next.result = choose_result(next);
        if (next.source->state != nullptr) record_site(next);
        next.transfers_end = static_cast<std::uint32_t>(at_.within->transfers.size());
        if (next.has_result) define(*next.source, next.result);
    }

    void vacate_clobbered(instruction& next) {
        register_set still_read = 0;
        for (operand& each : next.operands) {
            if (each.need == demand::nothing) continue;
            const register_number now = registers_.state_of(*each.value).now;
            if (each.need != demand::anywhere) still_read |= only(now);
            if (each.need == demand::anywhere && (next.clobbered & only(now)) != 0) each.number = now;
        }
        const register_set dead = registers_.dead_after(at_.position) & ~still_read;
        for_each_register(next.clobbered & registers_.occupied(), [&](register_number number) {
            if ((dead & only(number)) != 0) return registers_.release(number);
            const location from = registers_.location_of(registers_.holder_of(number));
            const register_set refuges = registers_.free_registers() & registers_for(*from.value) & ~reserved_;
            const bool is_read = (still_read & only(number)) != 0;
            if (refuges == 0 || !(is_read || from.is_dirty || registers_.worth_of(*from.value) > 0))
                return registers_.evict(number);
            const location to{from.value, registers_.pick(refuges, true), from.is_dirty};
            at_.within->transfers.push_back({to, from});
            registers_.release(number);
            registers_.hold(to);
            if (is_read) reserved_ |= only(to.number);
        });
    }

    void load(ir::node& value) {
        if (registers_.state_of(value).now == no_register) {
            const location to{&value,
                              registers_.pick_for(value, registers_.make_room(registers_for(value) & ~reserved_))};
            at_.within->transfers.push_back({to, {&value}});
            registers_.hold(to);
        }
        reserved_ |= only(registers_.state_of(value).now);
    }

    register_number reserve(register_set kind) {
        const register_number taken = registers_.pick(registers_.make_room(kind & ~reserved_), false);
        reserved_ |= only(taken);
        return taken;
    }

    /// An operand that could be read from its slot is loaded all the same, if there is room and it is soon used again.
    bool is_worth_loading(const ir::node& value) const {
        if (std::popcount(registers_.free_registers() & registers_for(value) & ~reserved_) < 3) return false;
        const std::span<lifetimes::use> later = lives_.uses_from(value, at_.position + 1);
        if (later.empty() || later[0].position > at_.next_call || lives_[value].needed_until <= at_.position + 1)
            return false;
        if (later[0].position < at_.within->end) return true;
        const float soon = later[0].frequency + (later.size() > 1 ? later[1].frequency : 0);
        return !is_constant(value) && soon > at_.within->frequency / 2;
    }

    void settle_operands(instruction& next) {
        for (const operand& each : next.operands) {
            if (each.need == demand::register_or_home && registers_.state_of(*each.value).now == no_register &&
                is_worth_loading(*each.value)) {
                load(*each.value);
            }
        }
        for (operand& each : next.operands) {
            if (each.need == demand::nothing) continue;
            if (!each.is_register()) each.number = registers_.state_of(*each.value).now;
            reserved_ |= only(each.number);
        }
    }

    register_number choose_result(const instruction& next) {
        const register_set kind = registers_for(*next.source) & machine_.usable;
        register_set late = next.temporaries | next.clobbered;
        for (const operand& each : next.operands) {
            if (each.is_late) late |= only(each.number);
        }
        const register_set candidates =
            kind & (registers_.free_registers() | registers_.dead_after(at_.position)) & ~late;
        if (candidates == 0) {
            // Only an instruction that writes its result last of all reserves every register.
            if ((kind & ~reserved_) == 0)
                return static_cast<register_number>(std::countr_zero(kind & next.temporaries));
            return registers_.pick(registers_.make_room(kind & ~reserved_), false);
        }
        if (const register_number wished = registers_.wish_of(*next.source, candidates); wished != no_register)
            return wished;
        for (std::size_t i = 0; next.overwrites_operand && i < (next.commutes ? 2U : 1U); ++i) {
            if ((candidates & only(next.operands[i].number)) != 0) return next.operands[i].number;
        }
        return registers_.pick_for(*next.source, candidates);
    }

    void define(ir::node& value, register_number number) {
        if ((registers_.occupied() & only(number)) != 0) registers_.release(number);
        registers_.hold({&value, number, true});
        const ir::node* const fed = lives_[value].feeds;
        if (fed != nullptr && registers_.state_of(*fed).usual == no_register) registers_.state_of(*fed).usual = number;
    }

    void record_site(instruction& next) {
        next.held = registers_.snapshot();
        if (!next.may_collect) return;
        std::erase_if(references_, [&](const ir::node* each) { return lives_[*each].needed_until <= at_.position; });
        at_home_.clear();
        for (ir::node* each : references_) {
            if (registers_.state_of(*each).now == no_register) at_home_.push_back(each);
        }
        next.references_at_home = code_.copy(at_home_);
    }

    /// One store where a value is made serves, unless the places at which it loses its register are colder.
    void place_stores(const block& within) {
        const auto place = [&](const ir::node& value) {
            const float stores = registers_.state_of(value).stores;
            code_.home_of(value).is_stored_at_definition = stores > 0 && stores >= 0.9 * within.frequency;
        };
        for (const ir::node* phi : within.source->phis) place(*phi);
        for (const instruction& each : within.instructions) {
            if (each.has_result) place(*each.source);
        }
    }

    program& code_;
    const machine_description& machine_;
    lifetimes lives_;
    scan_position at_;
    register_file registers_{code_, machine_, lives_, at_};
    block_entries entries_{code_, machine_, lives_, at_, registers_};
    /// The registers that the current instruction has claimed.
    register_set reserved_ = 0;
    /// Those of this block that were live at its last collection point, or made since.
    list<ir::node*> references_{&code_.graph.arena()};
    list<ir::node*> at_home_{&code_.graph.arena()};
};

}  // namespace detail

VMKIT_DECL void linear_scan::allocate(program& code, const machine_description& machine) {
    detail::scan_in_progress{code, machine}.run();
}

}  // namespace vmkit::compiler::regalloc
