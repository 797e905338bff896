#pragma once

#include <algorithm>
#include <bit>
#include <string>

#include <vmkit/compiler/regalloc/register_allocator.hpp>
#include <vmkit/compiler/regalloc/slot_assignment.hpp>

namespace example {

namespace regalloc = vmkit::compiler::regalloc;

/// The simplest register allocator, and a floor to measure others against. Every value lives in its slot. An
/// instruction loads the operands that must be in registers, and its result is stored at once.
class spill_everything {
public:
    static std::string name() { return "example::spill_everything"; }

    static void allocate(regalloc::program& code, const regalloc::machine_description& machine) {
        const regalloc::lifetimes lives{code};
        for (regalloc::block* within : code.blocks) {
            lives.focus_on(*within);
            values known{within->live_in, &code.graph.arena()};
            for (node* phi : within->source->phis) {
                code.home_of(*phi).is_needed = true;
                known.push_back(phi);
            }
            for (regalloc::instruction& next : within->instructions) {
                if (next.source->is(vmkit::compiler::ir::op::parameter)) {
                    code.home_of(*next.source) = {static_cast<std::int32_t>(next.source->number), true};
                } else {
                    assign_registers(code, *within, next, machine.usable);
                }
                next.transfers_end = static_cast<std::uint32_t>(within->transfers.size());
                if (next.may_collect) list_roots(code, next, known, lives);
                if (next.has_result) known.push_back(next.source);
            }
            for (regalloc::edge* out : within->successors) copy_phi_inputs(code, *out);
        }
        regalloc::slot_assignment{code, lives}.run(machine.first_slot);
    }

private:
    using node = vmkit::compiler::ir::node;
    using values = regalloc::list<node*>;

    static void assign_registers(regalloc::program& code, regalloc::block& within, regalloc::instruction& next,
                                 regalloc::register_set usable) {
        regalloc::register_set free = usable & ~next.clobbered;
        const auto take = [&free](regalloc::register_set kind) {
            const auto lowest = static_cast<regalloc::register_number>(std::countr_zero(free & kind));
            free &= ~regalloc::only(lowest);
            return lowest;
        };

        regalloc::list<regalloc::location> loaded{&code.graph.arena()};
        for (regalloc::operand& each : next.operands) {
            if (each.need != regalloc::demand::in_register) continue;
            auto held = std::ranges::find(loaded, each.value, &regalloc::location::value);
            if (held == loaded.end()) {
                held = loaded.insert(held, {each.value, take(regalloc::registers_for(*each.value))});
                within.transfers.push_back({.to = *held, .from = {each.value}});
            }
            each.number = held->number;
        }
        next.held = code.copy(loaded);

        for (int i = 0; i < next.general_temporaries; ++i)
            next.temporaries |= regalloc::only(take(regalloc::general_registers));
        for (int i = 0; i < next.vector_temporaries; ++i)
            next.temporaries |= regalloc::only(take(regalloc::vector_registers));

        if (!next.has_result) return;
        const regalloc::register_set kind = regalloc::registers_for(*next.source);
        if ((free & kind) == 0) free = next.temporaries;
        if (next.result == regalloc::no_register) next.result = take(kind);
        code.home_of(*next.source) = {.is_needed = true, .is_stored_at_definition = true};
    }

    /// The live references, but for those that `held` names already.
    static void list_roots(regalloc::program& code, regalloc::instruction& site, const values& known,
                           const regalloc::lifetimes& lives) {
        values roots{&code.graph.arena()};
        for (node* each : known) {
            const bool is_live = lives[*each].needed_until > site.position;
            const bool is_held = std::ranges::count(site.held, each, &regalloc::location::value) != 0;
            if (each->result == vmkit::compiler::ir::type::reference && is_live && !is_held) roots.push_back(each);
        }
        site.references_at_home = code.copy(roots);
    }

    static void copy_phi_inputs(regalloc::program& code, regalloc::edge& out) {
        regalloc::list<regalloc::transfer> copies{&code.graph.arena()};
        for (node* phi : out.to->source->phis)
            copies.push_back({.to = {phi}, .from = {&phi->input(out.phi_input).origin()}});
        out.transfers = code.copy(copies);
    }
};

}  // namespace example
