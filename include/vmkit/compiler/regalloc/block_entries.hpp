#pragma once

#include <algorithm>
#include <array>
#include <span>

#include <vmkit/compiler/regalloc/register_file.hpp>

namespace vmkit::compiler::regalloc {

/// Chooses what is in registers as a block starts, and the transfers that make that so.
class block_entries {
public:
    block_entries(program& code, const machine_description& machine, const lifetimes& lives, const scan_position& at,
                  register_file& registers)
        : code_{code},
          machine_{machine},
          lives_{lives},
          at_{at},
          registers_{registers},
          weights_{code.graph.make_array<float>(code.homes.size())} {}

    void enter_block() {
        registers_.release_all();
        if (at_.within->is_loop_header()) {
            registers_.follow_loop(nullptr);
            enter_loop();
        } else {
            registers_.follow_loop(at_.within->enclosing());
            if (!at_.within->predecessors.empty()) merge();
        }
        for (const ir::node* phi : at_.within->source->phis) {
            if (is_live(*phi) && registers_.state_of(*phi).now == no_register) code_.home_of(*phi).is_needed = true;
        }
        at_.within->held_at_entry = registers_.snapshot();
        if (at_.within->is_loop_header()) registers_.follow_loop(at_.within->enclosing());
        for (edge* in : at_.within->predecessors) {
            if (in->from->index < at_.within->index) connect(*in);
        }
    }

    /// Both ends have been scanned.
    void connect(edge& joined) {
        const std::span<const location> before = joined.from->held_at_exit;
        const std::span<const location> after = joined.to->held_at_entry;
        transfers_.clear();
        for (ir::node* phi : joined.to->source->phis) {
            const location to = find(after, *phi);
            if (!to.is_register() && !code_.home_of(*phi).is_needed) continue;
            transfers_.push_back({to, find(before, phi->input(joined.phi_input).origin())});
        }
        for (const location& to : after) {
            if (to.value->is(ir::op::phi) && to.value->owner == joined.to->source) continue;
            if (const location from = find(before, *to.value); from.number != to.number)
                transfers_.push_back({to, from});
        }
        for (const location& from : before) {
            if (!from.is_dirty || !lifetimes::is_live_in(*joined.to, *from.value)) continue;
            if (!find(after, *from.value).is_dirty) transfers_.push_back(registers_.store(from, joined.frequency));
        }
        joined.transfers = code_.copy(transfers_);
    }

private:
    /// What the blocks of a loop do, weighed by how often.
    struct loop_survey {
        double calls = 0;
        std::uint32_t first_hot_call = no_call;
        register_set often_clobbered = 0;
        std::array<unsigned, 2> pressure{};
    };

    static location find(std::span<const location> held, ir::node& value) {
        const auto found =
            std::find_if(held.begin(), held.end(), [&](const location& each) { return each.value == &value; });
        return found != held.end() ? *found : location{&value};
    }

    bool is_live(const ir::node& value) const {
        const bool is_phi_here = value.is(ir::op::phi) && value.owner == at_.within->source;
        if (is_phi_here || is_constant(value)) return lives_[value].needed_until > at_.within->begin;
        return lifetimes::is_live_in(*at_.within, value);
    }

    void merge() {
        const list<edge*>& ways_in = at_.within->predecessors;
        const auto is_colder = [](const edge* one, const edge* other) { return one->frequency < other->frequency; };
        const edge& hottest = **std::max_element(ways_in.begin(), ways_in.end(), is_colder);
        for (location held : hottest.from->held_at_exit) {
            if (!is_live(*held.value)) continue;
            double reloads = 0;
            for (const edge* in : ways_in) {
                if (in == &hottest) continue;
                const location there = find(in->from->held_at_exit, *held.value);
                held.is_dirty |= there.is_dirty;
                if (!there.is_register()) reloads += in->frequency;
            }
            const bool is_cheap = reloads <= at_.within->frequency / 4;
            if (is_cheap || registers_.is_wanted_by_loop(*held.value) ||
                (held.is_dirty && registers_.worth_of(*held.value) > 0))
                registers_.hold(held);
        }
        for (ir::node* phi : at_.within->source->phis) {
            const location input = find(hottest.from->held_at_exit, phi->input(hottest.phi_input).origin());
            if (is_live(*phi) && (registers_.free_registers() & only(input.number)) != 0)
                registers_.hold({phi, input.number, true});
        }
        for (ir::node* phi : at_.within->source->phis) {
            const register_set candidates = registers_.free_registers() & registers_for(*phi);
            if (!is_live(*phi) || registers_.state_of(*phi).now != no_register || candidates == 0) continue;
            const std::span<lifetimes::use> uses = lives_[*phi].uses;
            const bool is_used_here = !uses.empty() && uses[0].position < std::min(at_.within->end - 1, at_.next_call);
            const location input = find(hottest.from->held_at_exit, phi->input(hottest.phi_input).origin());
            const bool comes_from_slot = !input.is_register() && !is_constant(*input.value);
            if (is_used_here || (!comes_from_slot && registers_.worth_of(*phi) > 0))
                registers_.hold({phi, registers_.pick_for(*phi, candidates), true});
        }
    }

    /// Leaves in `candidates_` the phis, and whatever else the loop uses and does not make, each with its weight.
    loop_survey survey_loop() {
        loop_survey found;
        candidates_.clear();
        const auto weigh = [&](ir::node& value, double weight) {
            if (weights_[value.id] == 0) candidates_.push_back(&value);
            weights_[value.id] += static_cast<float>(weight);
        };
        // A phi at home costs a store as well as its loads.
        for (ir::node* phi : at_.within->source->phis) {
            if (is_live(*phi))
                weigh(*phi, lives_[*phi].uses.empty() ? at_.within->frequency / 4 : at_.within->frequency);
        }
        for (std::uint32_t index = at_.within->index; index < at_.within->enclosing()->end; ++index) {
            const block& inside = *code_.blocks[index];
            const bool is_hot = inside.frequency > at_.within->frequency / 8;
            // An inner loop loads what it needs once.
            const double frequency = std::min(inside.frequency, 2 * at_.within->frequency);
            for (const register_set kind : {general_registers, vector_registers}) {
                unsigned& most = found.pressure[kind == vector_registers];
                if (is_hot) most = std::max(most, lives_.pressure_in(inside, kind));
            }
            for (const instruction& user : inside.instructions) {
                for (const operand& each : user.operands) {
                    if (each.need == demand::nothing || each.need == demand::anywhere || !is_live(*each.value))
                        continue;
                    weigh(*each.value, each.need == demand::in_register ? frequency : frequency / 2);
                }
                if (registers_.is_java_call(user)) {
                    found.calls += frequency;
                    if (is_hot) found.first_hot_call = std::min(found.first_hot_call, user.position);
                } else if (is_hot) {
                    found.often_clobbered |= user.clobbered;
                }
            }
        }
        std::sort(candidates_.begin(), candidates_.end(), [&](const ir::node* one, const ir::node* other) {
            return std::pair{weights_[one->id], one->id} > std::pair{weights_[other->id], other->id};
        });
        return found;
    }

    void enter_loop() {
        const edge& entry = *at_.within->predecessors[0];
        const std::span<const location> before = entry.from->held_at_exit;
        const loop_survey survey = survey_loop();
        chosen_.clear();
        for (const register_set kind : {general_registers, vector_registers}) choose_for_loop(kind, survey, before);
        for (const ir::node* each : candidates_) weights_[each->id] = 0;

        const auto safe_if_any = [&](const ir::node& value) {
            const register_set candidates = registers_.free_registers() & registers_for(value);
            const register_set safe = candidates & ~survey.often_clobbered;
            return safe != 0 ? safe : candidates;
        };
        for (const bool may_move : {false, true}) {
            for (ir::node* value : chosen_) {
                if (registers_.state_of(*value).now != no_register) continue;
                const bool is_phi = value->owner == at_.within->source;
                const location from = find(before, is_phi ? value->input(entry.phi_input).origin() : *value);
                if (!may_move && (safe_if_any(*value) & only(from.number)) == 0) continue;
                registers_.hold({value, may_move ? registers_.pick(safe_if_any(*value), true) : from.number,
                                 is_phi || from.is_dirty});
            }
        }
    }

    void choose_for_loop(register_set kind, const loop_survey& survey, std::span<const location> before) {
        constexpr int least_for_invariants = 4;
        constexpr int least_left_free = 2;
        const auto is_of_kind = [&](const ir::node* value) { return registers_for(*value) == kind; };
        const int registers = std::popcount(machine_.usable & kind);
        const int invariants =
            static_cast<int>(std::count_if(at_.within->live_in.begin(), at_.within->live_in.end(), is_of_kind));
        const int changing = static_cast<int>(survey.pressure[kind == vector_registers]) - invariants;
        int room = registers - least_left_free;
        int spare = registers - changing;
        int invariant_room = std::max(spare, least_for_invariants);
        const bool always_calls = survey.calls > at_.within->frequency * 0.7;

        for (ir::node* value : candidates_) {
            if (!is_of_kind(value) || room == 0) continue;
            if (value->owner == at_.within->source) {
                const std::span<lifetimes::use> uses = lives_[*value].uses;
                if (always_calls && (uses.empty() || uses[0].position > survey.first_hot_call)) continue;
            } else {
                const bool fits = is_constant(*value) ? spare > 0 : invariant_room > 0;
                if (always_calls || !fits || weights_[value->id] <= survey.calls) continue;
                if (spare <= 0 && weights_[value->id] < at_.within->frequency / 4) continue;
                --invariant_room;
                --spare;
            }
            --room;
            chosen_.push_back(value);
        }

        // What only passes through stays where it is, if nothing in the loop will want its register.
        if (survey.calls > at_.within->predecessors[0]->frequency / 2) return;
        for (const location& held : before) {
            if (!is_of_kind(held.value) || is_constant(*held.value) || weights_[held.value->id] != 0) continue;
            if (!is_live(*held.value) || (survey.often_clobbered & only(held.number)) != 0) continue;
            if (--spare > 0 && --room > 0) chosen_.push_back(held.value);
        }
    }

    program& code_;
    const machine_description& machine_;
    const lifetimes& lives_;
    const scan_position& at_;
    register_file& registers_;
    std::span<float> weights_;
    list<ir::node*> candidates_{&code_.graph.arena()};
    list<ir::node*> chosen_{&code_.graph.arena()};
    list<transfer> transfers_{&code_.graph.arena()};
};

}  // namespace vmkit::compiler::regalloc
