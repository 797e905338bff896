#pragma once

#include <vmkit/compiler/allocation/register_file.hpp>

namespace vmkit::compiler::allocation {

/// The allocator's second layer: what is in registers as a block starts, and the transfers that make that so.
class block_entries : public register_file {
public:
    block_entries(program& code, const machine_description& machine)
        : register_file{code, machine}, weights_{code.graph.make_array<float>(code.homes.size())} {}

protected:
    void choose_registers_at_entry() {
        release_all();
        if (block_->is_loop_header()) {
            follow_loop(nullptr);
            enter_loop();
        } else {
            follow_loop(block_->enclosing());
            if (!block_->predecessors.empty()) merge();
        }
        for (const ir::node* phi : block_->source->phis) {
            if (is_live(*phi) && state_of(*phi).now == no_register) code_.home_of(*phi).is_needed = true;
        }
        block_->held_at_entry = snapshot();
        if (block_->is_loop_header()) follow_loop(block_->enclosing());
        for (edge* in : block_->predecessors) {
            if (in->from->index < block_->index) connect(*in);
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
            if (!find(after, *from.value).is_dirty) transfers_.push_back(store(from, joined.frequency));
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
        const bool is_phi_here = value.is(ir::op::phi) && value.owner == block_->source;
        if (is_phi_here || is_constant(value)) return lives_[value].needed_until > block_->begin;
        return lifetimes::is_live_in(*block_, value);
    }

    void merge() {
        const list<edge*>& ways_in = block_->predecessors;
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
            const bool is_cheap = reloads <= block_->frequency / 4;
            if (is_cheap || is_wanted_by_loop(*held.value) || (held.is_dirty && worth_of(*held.value) > 0)) hold(held);
        }
        for (ir::node* phi : block_->source->phis) {
            const location input = find(hottest.from->held_at_exit, phi->input(hottest.phi_input).origin());
            if (is_live(*phi) && (free_registers() & only(input.number)) != 0) hold({phi, input.number, true});
        }
        for (ir::node* phi : block_->source->phis) {
            const register_set candidates = free_registers() & registers_for(*phi);
            if (!is_live(*phi) || state_of(*phi).now != no_register || candidates == 0) continue;
            const std::span<lifetimes::use> uses = lives_[*phi].uses;
            const bool is_used_here = !uses.empty() && uses[0].position < std::min(block_->end - 1, next_call_);
            const location input = find(hottest.from->held_at_exit, phi->input(hottest.phi_input).origin());
            const bool comes_from_slot = !input.is_register() && !is_constant(*input.value);
            if (is_used_here || (!comes_from_slot && worth_of(*phi) > 0)) hold({phi, pick_for(*phi, candidates), true});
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
        for (ir::node* phi : block_->source->phis) {
            if (is_live(*phi)) weigh(*phi, lives_[*phi].uses.empty() ? block_->frequency / 4 : block_->frequency);
        }
        for (std::uint32_t index = block_->index; index < block_->enclosing()->end; ++index) {
            const block& inside = *code_.blocks[index];
            const bool is_hot = inside.frequency > block_->frequency / 8;
            // An inner loop loads what it needs once.
            const double frequency = std::min(inside.frequency, 2 * block_->frequency);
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
                if (is_java_call(user)) {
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
        const edge& entry = *block_->predecessors[0];
        const std::span<const location> before = entry.from->held_at_exit;
        const loop_survey survey = survey_loop();
        chosen_.clear();
        for (const register_set kind : {general_registers, vector_registers}) choose_for_loop(kind, survey, before);
        for (const ir::node* each : candidates_) weights_[each->id] = 0;

        const auto safe_if_any = [&](const ir::node& value) {
            const register_set candidates = free_registers() & registers_for(value);
            const register_set safe = candidates & ~survey.often_clobbered;
            return safe != 0 ? safe : candidates;
        };
        for (const bool may_move : {false, true}) {
            for (ir::node* value : chosen_) {
                if (state_of(*value).now != no_register) continue;
                const bool is_phi = value->owner == block_->source;
                const location from = find(before, is_phi ? value->input(entry.phi_input).origin() : *value);
                if (!may_move && (safe_if_any(*value) & only(from.number)) == 0) continue;
                hold({value, may_move ? pick(safe_if_any(*value), true) : from.number, is_phi || from.is_dirty});
            }
        }
    }

    void choose_for_loop(register_set kind, const loop_survey& survey, std::span<const location> before) {
        constexpr int least_for_invariants = 4;
        constexpr int least_left_free = 2;
        const auto is_of_kind = [&](const ir::node* value) { return registers_for(*value) == kind; };
        const int registers = std::popcount(machine_.usable & kind);
        const int invariants =
            static_cast<int>(std::count_if(block_->live_in.begin(), block_->live_in.end(), is_of_kind));
        const int changing = static_cast<int>(survey.pressure[kind == vector_registers]) - invariants;
        int room = registers - least_left_free;
        int spare = registers - changing;
        int invariant_room = std::max(spare, least_for_invariants);
        const bool always_calls = survey.calls > block_->frequency * 0.7;

        for (ir::node* value : candidates_) {
            if (!is_of_kind(value) || room == 0) continue;
            if (value->owner == block_->source) {
                const std::span<lifetimes::use> uses = lives_[*value].uses;
                if (always_calls && (uses.empty() || uses[0].position > survey.first_hot_call)) continue;
            } else {
                const bool fits = is_constant(*value) ? spare > 0 : invariant_room > 0;
                if (always_calls || !fits || weights_[value->id] <= survey.calls) continue;
                if (spare <= 0 && weights_[value->id] < block_->frequency / 4) continue;
                --invariant_room;
                --spare;
            }
            --room;
            chosen_.push_back(value);
        }

        // What only passes through stays where it is, if nothing in the loop will want its register.
        if (survey.calls > block_->predecessors[0]->frequency / 2) return;
        for (const location& held : before) {
            if (!is_of_kind(held.value) || is_constant(*held.value) || weights_[held.value->id] != 0) continue;
            if (!is_live(*held.value) || (survey.often_clobbered & only(held.number)) != 0) continue;
            if (--spare > 0 && --room > 0) chosen_.push_back(held.value);
        }
    }

    std::span<float> weights_;
    list<ir::node*> candidates_{&code_.graph.arena()};
    list<ir::node*> chosen_{&code_.graph.arena()};
    list<transfer> transfers_{&code_.graph.arena()};
};

}  // namespace vmkit::compiler::allocation
