#pragma once

#include <algorithm>
#include <bit>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <vmkit/compiler/regalloc/checker.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::compiler::regalloc {

namespace detail {

/// Runs an allocated program on symbols. A block starts with what all its predecessors agree on, and the blocks are run
/// until that settles. It follows the emitter in which stores it leaves out.
class checker {
public:
    /// Before the allocation.
    checker(const program& code, const machine_description& machine, const allocation_rule& allocator)
        : code_{code}, machine_{machine}, allocator_{allocator}, at_entry_(code.blocks.size()) {
        for (const block* within : code.blocks) {
            for (const instruction& each : within->instructions) {
                if (each.source->is(ir::op::parameter)) parameters_.push_back(each.source);
                if (each.result != no_register) given_results_[&each] = each.result;
            }
        }
    }

    void run() {
        place_parameters();
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            for (const block* each : code_.blocks) {
                if (at_entry_[each->index].empty()) continue;
                run_block(*each);
                const contents at_exit = now_;
                for (const edge* out : each->successors) {
                    now_ = at_exit;
                    run_edge(*out);
                    has_changed |= merge_into(at_entry_[out->to->index]);
                }
            }
        }
    }

private:
    /// For each register and then each slot: the value that it is sure to hold, or null.
    using contents = std::vector<const ir::node*>;

    void require(bool holds, std::string_view law) const {
        if (holds) return;
        const std::string where = at_ != nullptr ? formatted(" at node {}, {}", at_->id, ir::name_of(at_->what)) : "";
        throw broken_allocation{formatted("{} breaks a law{}: {}", allocator_.name(), where, law)};
    }

    void place_parameters() {
        require(code_.lowest_slot <= machine_.first_slot + 1, "`lowest_slot` is at most one above `first_slot`");
        std::int32_t highest = machine_.first_slot;
        for (const ir::node* each : parameters_) {
            require(code_.home_of(*each).slot == each->number, "a parameter's slot is its node's number");
            highest = std::max(highest, code_.home_of(*each).slot);
        }
        now_.resize(register_count + highest + 1 - code_.lowest_slot);
        for (ir::node* each : parameters_) write({each});
        at_entry_[0] = now_;
    }

    std::size_t place_of(const location& asked) const {
        if (asked.is_register()) {
            require(asked.number >= 0 && asked.number < register_count &&
                        (only(asked.number) & machine_.usable & registers_for(*asked.value)) != 0,
                    "a register is usable and of its value's kind");
            return asked.number;
        }
        const std::int32_t slot = code_.home_of(*asked.value).slot;
        const bool is_own = slot >= code_.lowest_slot && slot <= machine_.first_slot;
        require(is_own || std::ranges::count(parameters_, slot, &ir::node::number) != 0, "a value at home has a slot");
        return register_count + slot - code_.lowest_slot;
    }

    bool holds(const location& asked) const {
        return (!asked.is_register() && is_constant(*asked.value)) || now_[place_of(asked)] == asked.value;
    }

    void write(const location& to) { now_[place_of(to)] = to.value; }

    void store_if_due(const location& defined) {
        if (!code_.home_of(*defined.value).is_stored_at_definition) return;
        require(defined.is_register() && holds(defined), "what is stored at its definition is in a register there");
        write({defined.value});
    }

    /// A store is left out if the allocator says that the slot has the value already.
    void check_source(const transfer& checked) const {
        const auto& [to, from] = checked;
        const bool is_left_out = !to.is_register() && code_.home_has(from) &&
                                 code_.home_of(*to.value).slot == code_.home_of(*from.value).slot;
        require(holds(is_left_out ? location{from.value} : from), "a transfer finds its value where it reads it");
    }

    void run_block(const block& within) {
        now_ = at_entry_[within.index];
        for (const location& held : within.held_at_entry) {
            at_ = held.value;
            if (held.value->owner == within.source) store_if_due(held);
        }
        std::size_t done = 0;
        for (const instruction& each : within.instructions) {
            at_ = each.source;
            require(each.transfers_end <= within.transfers.size(), "`transfers_end` lies within the block's transfers");
            for (; done < each.transfers_end; ++done) {
                const transfer& next = within.transfers[done];
                require(next.to.value == next.from.value, "a transfer within a block moves one value");
                check_source(next);
                write(next.to);
            }
            if (!each.source->is(ir::op::parameter)) run_instruction(each);
        }
    }

    void run_instruction(const instruction& next) {
        const register_set operands = check_operands(next);
        check_temporaries(next, operands);
        for_each_register(next.temporaries | next.clobbered, [&](register_number each) { now_[each] = nullptr; });
        if (next.has_result) check_result(next, operands);

        for_each_kept_value(*next.source, [&](ir::node& value) { require_at_site(next, value); });
        if (next.may_collect) {
            for (const operand& each : next.operands) {
                if (each.need != demand::nothing && each.is_late) require_at_site(next, *each.value);
            }
            collect(next);
        }
        if (!next.has_result) return;
        write({next.source, next.result});
        store_if_due({next.source, next.result});
    }

    /// Returns their registers.
    register_set check_operands(const instruction& next) const {
        register_set taken = 0;
        for (const operand& each : next.operands) {
            if (each.need == demand::nothing) continue;
            require(each.need != demand::in_register || each.is_register(), "an operand that needs a register has one");
            require(holds(each), "an operand finds its value where it reads it");
            require(each.need == demand::anywhere || (next.clobbered & only(each.number)) == 0,
                    "an operand is in no clobbered register");
            taken |= only(each.number);
        }
        return taken;
    }

    void check_temporaries(const instruction& next, register_set operands) const {
        require(std::popcount(next.temporaries & general_registers) == next.general_temporaries &&
                    std::popcount(next.temporaries & vector_registers) == next.vector_temporaries,
                "an instruction has as many temporaries as it asks for");
        require((next.temporaries & (operands | next.clobbered | ~machine_.usable)) == 0,
                "a temporary is usable, is not clobbered and holds no operand");
    }

    void check_result(const instruction& next, register_set operands) {
        require(next.result != no_register, "a result has a register");
        const std::size_t place = place_of({next.source, next.result});
        if (const auto given = given_results_.find(&next); given != given_results_.end())
            return require(next.result == given->second, "a result keeps the register that it was given");

        register_set forbidden = next.clobbered;
        const register_set spare = machine_.usable & ~(operands | next.temporaries | next.clobbered);
        if (next.writes_early || (spare & registers_for(*next.source)) != 0) forbidden |= next.temporaries;
        for (const operand& each : next.operands) {
            if (each.is_late) forbidden |= only(each.number);
        }
        for_each_kept_value(*next.source, [&](ir::node& value) { forbidden |= only(at_site(next, value).number); });
        require((forbidden & only(next.result)) == 0, "a result takes no register that its instruction still needs");
        if (next.writes_early) now_[place] = nullptr;
    }

    static location at_site(const instruction& site, ir::node& value) {
        const auto held = std::ranges::find(site.held, &value, &location::value);
        return held != site.held.end() ? *held : location{&value};
    }

    void require_at_site(const instruction& site, ir::node& value) const {
        require(holds(at_site(site, value)), "a value of the state is in the register that `held` names, or at home");
    }

    /// Objects move, so a reference that the collector is not told of is lost.
    void collect(const instruction& site) {
        std::vector<bool> is_updated(now_.size());
        const auto update = [&](const location& root) {
            const std::size_t place = place_of(root);
            require(now_[place] == root.value && !is_updated[place], "each root holds its reference and is named once");
            is_updated[place] = true;
        };
        for (ir::node* each : site.references_at_home) update({each});
        for (const location& held : site.held) {
            if (held.value->result != ir::type::reference) continue;
            update(held);
            if (!is_constant(*held.value) && code_.home_has(held)) update({held.value});
        }
        for (std::size_t place = 0; place < now_.size(); ++place) {
            const bool is_reference = now_[place] != nullptr && now_[place]->result == ir::type::reference;
            if (is_reference && !is_updated[place]) now_[place] = nullptr;
        }
    }

    void run_edge(const edge& taken) {
        const auto is_phi_there = [&](const ir::node* value) {
            return value != nullptr && value->is(ir::op::phi) && value->owner == taken.to->source;
        };
        for (const transfer& each : taken.transfers) {
            const ir::node* const due =
                is_phi_there(each.to.value) ? &each.to.value->input(taken.phi_input).origin() : each.to.value;
            require(each.from.value == due, "an edge gives a phi its input, and any other value itself");
            check_source(each);
        }
        std::ranges::replace_if(now_, is_phi_there, nullptr);
        for (const transfer& each : taken.transfers) write(each.to);
        for (const transfer& each : taken.transfers) require(holds(each.to), "an edge writes each place once");
    }

    /// Returns whether `known` changed.
    bool merge_into(contents& known) const {
        if (known.empty()) {
            known = now_;
            return true;
        }
        bool has_changed = false;
        for (std::size_t place = 0; place < known.size(); ++place) {
            if (known[place] == nullptr || known[place] == now_[place]) continue;
            known[place] = nullptr;
            has_changed = true;
        }
        return has_changed;
    }

    const program& code_;
    const machine_description& machine_;
    const allocation_rule& allocator_;
    std::vector<ir::node*> parameters_;
    std::unordered_map<const instruction*, register_number> given_results_;
    /// By block. It is empty until a path reaches the block.
    std::vector<contents> at_entry_;
    contents now_;
    const ir::node* at_ = nullptr;
};

}  // namespace detail

VMKIT_DECL void allocate_and_check(program& code, const machine_description& machine,
                                   const allocation_rule& allocator) {
    if (allocator.is_trusted) return allocator.allocate(code, machine);
    detail::checker check{code, machine, allocator};
    allocator.allocate(code, machine);
    check.run();
}

}  // namespace vmkit::compiler::regalloc
