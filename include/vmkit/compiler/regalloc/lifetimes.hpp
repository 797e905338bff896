#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include <vmkit/compiler/regalloc/program.hpp>

namespace vmkit::compiler::regalloc {

/// Where each value is live, and where an instruction would like it in a register.
class lifetimes {
public:
    struct use {
        std::uint32_t position;
        float frequency;
    };

    struct lifetime {
        /// In order. Those by states are left out.
        std::span<use> uses;
        /// A phi whose register it had best be made in.
        ir::node* feeds = nullptr;
        /// The last position that needs it in the block last given to `focus_on`, or that block's end if it lives on.
        /// For a constant, the last position anywhere.
        std::uint32_t needed_until = 0;
    };

    /// Numbers the instructions, and fills each block's `live_in`.
    explicit lifetimes(program& code)
        : code_{code},
          values_{code.graph.make_array<lifetime>(code.graph.node_count())},
          pressures_{code.graph.make_array<pressure>(code.blocks.size())} {
        number_instructions();
        list_uses();
        find_live_values();
        find_phis_fed();
        measure_pressure();
    }

    lifetime& operator[](const ir::node& value) const { return values_[value.id]; }

    static bool is_live_in(const block& entered, const ir::node& value) {
        const auto by_id = [](const ir::node* one, const ir::node* other) { return one->id < other->id; };
        return std::binary_search(entered.live_in.begin(), entered.live_in.end(), &value, by_id);
    }

    /// The most values of one kind that are live at once in a block of a loop.
    unsigned pressure_in(const block& asked, register_set kind) const {
        return pressures_[asked.index][kind == vector_registers];
    }

    std::uint32_t end_of(const ir::loop& asked) const { return code_.blocks[asked.end - 1]->end; }

    std::span<use> uses_from(const ir::node& value, std::uint32_t position) const {
        const std::span<use> all = values_[value.id].uses;
        const auto is_past = [&](const use& each) { return each.position < position; };
        return {std::partition_point(all.begin(), all.end(), is_past), all.end()};
    }

    /// Sets `needed_until` of whatever is live in the block.
    void focus_on(const block& focus) const {
        const auto need = [&](const ir::node& value, std::uint32_t position) {
            if (!is_constant(value)) values_[value.id].needed_until = position;
        };
        for (const ir::node* phi : focus.source->phis) need(*phi, 0);
        for (const instruction& each : focus.instructions) {
            if (each.has_result) need(*each.source, 0);
            for_each_read(each, need);
        }
        for_each_live_out(focus, [&](const ir::node& value) { need(value, focus.end); });
    }

private:
    using pressure = std::array<unsigned, 2>;

    /// In the order of their positions.
    static void for_each_read(const instruction& reader, auto visit) {
        for (const bool late : {false, true}) {
            for (const operand& each : reader.operands) {
                if (each.need != demand::nothing && each.is_late == late) visit(*each.value, reader.position + late);
            }
        }
        for_each_kept_value(*reader.source, [&](ir::node& value) { visit(value, reader.position + 1); });
    }

    static void for_each_phi_input(const block& from, auto visit) {
        for (const edge* out : from.successors) {
            for (ir::node* phi : out->to->source->phis) {
                if (ir::node& input = phi->input(out->phi_input).origin(); !is_constant(input))
                    visit(input, *phi, *out);
            }
        }
    }

    static void for_each_live_out(const block& from, auto visit) {
        for (const edge* out : from.successors) {
            for (ir::node* value : out->to->live_in) visit(*value);
        }
        for_each_phi_input(from, [&](ir::node& input, ir::node&, const edge&) { visit(input); });
    }

    void number_instructions() {
        std::uint32_t position = 2;
        for (block* each : code_.blocks) {
            each->begin = position;
            for (instruction& numbered : each->instructions) numbered.position = position += 2;
            each->end = position += 2;
        }
    }

    void for_each_use(auto visit) const {
        for (const block* user : code_.blocks) {
            for (const instruction& reader : user->instructions) {
                for (const operand& each : reader.operands) {
                    if (each.need == demand::nothing || (each.need == demand::anywhere && is_constant(*each.value)))
                        continue;
                    visit(*each.value, reader.position, user->frequency, *user);
                }
            }
            for_each_phi_input(*user, [&](ir::node& input, ir::node&, const edge& out) {
                visit(input, user->end - 1, out.frequency / 2, *user);
            });
        }
    }

    void list_uses() {
        const std::span<std::uint32_t> counts = code_.graph.make_array<std::uint32_t>(values_.size());
        std::size_t total = 0;
        for_each_use([&](const ir::node& value, std::uint32_t, double, const block&) {
            ++counts[value.id];
            ++total;
        });
        use* next = code_.graph.make_array<use>(total).data();
        for_each_use([&](const ir::node& value, std::uint32_t position, double frequency, const block& user) {
            lifetime& used = values_[value.id];
            if (used.uses.empty()) used.uses = {std::exchange(next, next + counts[value.id]), std::size_t{0}};
            used.uses = {used.uses.data(), used.uses.size() + 1};
            used.uses.back() = {position, static_cast<float>(frequency)};
            if (!is_constant(value)) return;
            const ir::loop* outermost = user.enclosing();
            while (outermost != nullptr && outermost->parent != nullptr) outermost = outermost->parent;
            used.needed_until = outermost != nullptr ? end_of(*outermost) : position + 1;
        });
    }

    /// Walks back from each use to the definition, one value after another.
    void find_live_values() {
        struct distant_use {
            ir::node* value;
            block* user;
        };
        list<distant_use> distant{&code_.graph.arena()};
        const std::span<const block*> last_seen = code_.graph.make_array<const block*>(values_.size());
        const std::span<const block*> definers = code_.graph.make_array<const block*>(values_.size());
        for (block* user : code_.blocks) {
            const auto define = [&](const ir::node& value) { last_seen[value.id] = definers[value.id] = user; };
            const auto read = [&](ir::node& value, auto&&...) {
                if (is_constant(value) || std::exchange(last_seen[value.id], user) == user) return;
                distant.push_back({&value, user});
            };
            for (const ir::node* phi : user->source->phis) define(*phi);
            for (const instruction& each : user->instructions) {
                for_each_read(each, read);
                if (each.has_result) define(*each.source);
            }
            for_each_phi_input(*user, read);
        }
        std::sort(distant.begin(), distant.end(),
                  [](const distant_use& one, const distant_use& other) { return one.value->id < other.value->id; });

        list<block*> pending{&code_.graph.arena()};
        for (const auto& [value, user] : distant) {
            for (pending.push_back(user); !pending.empty();) {
                block& reached = *pending.back();
                pending.pop_back();
                const bool is_known = !reached.live_in.empty() && reached.live_in.back() == value;
                if (is_known || definers[value->id] == &reached) continue;
                reached.live_in.push_back(value);
                for (const edge* in : reached.predecessors) pending.push_back(in->from);
            }
        }
    }

    void find_phis_fed() {
        for (auto each = code_.blocks.rbegin(); each != code_.blocks.rend(); ++each) {
            for_each_phi_input(**each, [&](ir::node& input, ir::node& phi, const edge&) {
                ir::node*& fed = values_[input.id].feeds;
                if (&input != &phi && (fed == nullptr || fed->owner->frequency < phi.owner->frequency)) fed = &phi;
            });
            for (auto user = (*each)->instructions.rbegin(); user != (*each)->instructions.rend(); ++user) {
                if (!user->overwrites_operand || user->operands[0].need == demand::nothing) continue;
                const ir::node& overwritten = *user->operands[0].value;
                lifetime& earlier = values_[overwritten.id];
                if (earlier.feeds != nullptr || earlier.uses.size() != 1 || overwritten.owner != user->source->owner)
                    continue;
                earlier.feeds = values_[user->source->id].feeds;
            }
        }
    }

    void measure_pressure() {
        const std::span<const block*> live_at = code_.graph.make_array<const block*>(values_.size());
        for (const block* each : code_.blocks) {
            if (each->enclosing() == nullptr) continue;
            pressure now{};
            pressure& most = pressures_[each->index];
            const auto read = [&](const ir::node& value, auto...) {
                if (!is_constant(value) && std::exchange(live_at[value.id], each) != each) ++now[is_floating(value)];
            };
            for_each_live_out(*each, read);
            for (auto user = each->instructions.rbegin(); user != each->instructions.rend(); ++user) {
                if (user->has_result && live_at[user->source->id] == each) --now[is_floating(*user->source)];
                for_each_read(*user, read);
                const unsigned extra = user->general_temporaries + user->writes_early;
                most = {std::max(most[0], now[0] + extra), std::max(most[1], now[1] + user->vector_temporaries)};
            }
        }
    }

    program& code_;
    std::span<lifetime> values_;
    std::span<pressure> pressures_;
};

}  // namespace vmkit::compiler::regalloc
