#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/compiler/ir/memory_model.hpp>
#include <vmkit/compiler/ir/printing.hpp>
#include <vmkit/compiler/ir/ranges.hpp>
#include <vmkit/compiler/ir/verifier.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::compiler::ir {
namespace verification {

inline bool takes(const node& asked, std::initializer_list<type> expected) {
    return std::equal(asked.inputs.begin(), asked.inputs.end(), expected.begin(), expected.end(),
                      [](const node* input, type wanted) { return input->result == wanted; });
}

inline bool is_condition_well_typed(const node& asked) {
    if (asked.inputs.empty()) return false;
    const type left = asked.input(0).result;
    if (asked.is(op::guard) && asked.result != left) return false;
    switch (asked.question) {
    case condition::equal: return takes(asked, {left, left});
    case condition::less:
    case condition::less_or_equal: return takes(asked, {left, left}) && left != type::reference;
    case condition::below: return takes(asked, {left, left}) && is_integer(left);
    case condition::fits_class: return takes(asked, {type::reference, type::int32});
    default: return takes(asked, {type::reference});
    }
}

inline bool is_well_typed(const node& asked) {
    using enum type;
    const type own = asked.result;
    const type held = type_of(asked.stored);
    switch (asked.what) {
    case op::phi:
        return std::all_of(asked.inputs.begin(), asked.inputs.end(), [&](node* each) { return each->result == own; });
    case op::add:
    case op::subtract:
    case op::multiply:
    case op::divide:
    case op::minimum:
    case op::maximum:
    case op::remainder: return takes(asked, {own, own}) && own != reference;
    case op::bit_and:
    case op::bit_or:
    case op::bit_xor:
    case op::multiply_high: return takes(asked, {own, own}) && is_integer(own);
    case op::shift_left:
    case op::shift_right:
    case op::unsigned_shift_right:
    case op::rotate_left: return takes(asked, {own, int32}) && is_integer(own);
    case op::refine:
    case op::negate:
    case op::square_root:
    case op::absolute:
    case op::reverse_bytes:
    case op::round: return takes(asked, {own});
    case op::compare: return own == int32 && asked.inputs.size() == 2 && asked.input(0).result == asked.input(1).result;
    case op::narrow:
    case op::load_metadata:
    case op::load_cell:
    case op::allocate_array:
    case op::switch_on: return takes(asked, {int32});
    case op::array_length:
    case op::class_of:
    case op::select_method:
    case op::raise:
    case op::lock:
    case op::unlock: return takes(asked, {reference});
    case op::load_field: return takes(asked, {reference}) && own == held;
    case op::store_field: return takes(asked, {reference, held});
    case op::load_element: return takes(asked, {reference, int32}) && own == held;
    case op::store_element: return takes(asked, {reference, int32, held});
    case op::load_raw: return takes(asked, {reference, int64}) && own == held;
    case op::store_raw: return takes(asked, {reference, int64, held});
    case op::compare_exchange: return takes(asked, {reference, int64, held, held}) && is_ordered(asked);
    case op::fence:
    case op::spin_wait: return is_ordered(asked);
    case op::select:
        return asked.inputs.size() == 4 && is_integer(own) && can_select_by(asked) &&
               takes(asked, {asked.input(0).result, asked.input(0).result, own, own});
    case op::test:
    case op::guard:
    case op::branch: return is_condition_well_typed(asked);
    default: return true;
    }
}

inline std::size_t successor_count(const block& asked) {
    switch (asked.terminator().what) {
    case op::jump: return 1;
    case op::branch: return 2;
    case op::switch_on: return asked.keys.size() + 1;
    default: return 0;
    }
}

class verifier {
public:
    explicit verifier(const graph& checked) : checked_{checked}, places_(checked.node_count(), nowhere) {}

    std::optional<std::string> run() {
        for (std::size_t index = 0; index < checked_.blocks.size(); ++index)
            check_shape(*checked_.blocks[index], index);
        for (std::size_t index = 0; !flaw_ && index < checked_.blocks.size(); ++index) {
            check_contents(*checked_.blocks[index]);
        }
        return flaw_;
    }

private:
    static constexpr std::size_t nowhere = ~std::size_t{0};
    static constexpr std::size_t at_end = nowhere - 1;

    bool require(bool holds, const block& where, std::string_view complaint) {
        if (!holds && !flaw_) flaw_ = formatted("b{} {}", where.index, complaint);
        return holds;
    }

    bool require(bool holds, const node& where, std::string_view complaint, const node* about = nullptr) {
        if (holds || flaw_) return holds;
        flaw_ =
            formatted("`{}` {}{}", to_text(where), complaint, about != nullptr ? formatted(": v{}", about->id) : "");
        return false;
    }

    bool is_listed(const block& asked) const {
        return asked.index < checked_.blocks.size() && checked_.blocks[asked.index] == &asked;
    }

    void place(const node& member, const block& owner, std::size_t position) {
        require(member.owner == &owner, member, "has another owner than its block");
        require(member.replacement == nullptr, member, "was replaced, but the graph was not committed");
        require(places_[member.id] == nowhere, member, "stands twice in the graph");
        places_[member.id] = position;
    }

    void check_shape(const block& asked, std::size_t index) {
        require(asked.index == index && asked.tree_end != 0, asked, "is new since control flow was analysed");
        require(asked.predecessors.empty() == (index == 0), asked, "is unreachable, or the entry with a predecessor");
        if (!require(!asked.nodes.empty() && asked.terminator().what >= op::jump, asked, "has no terminator")) return;
        require(asked.successors.size() == successor_count(asked), asked, "has the wrong number of successors");
        for (const block* const target : asked.successors) {
            const auto edges = std::count(asked.successors.begin(), asked.successors.end(), target);
            const auto back = std::count(target->predecessors.begin(), target->predecessors.end(), &asked);
            require(is_listed(*target) && edges == back, asked, "is not its successor's predecessor");
            require(target->index > index || dominates(*target, asked), asked, "jumps back, but not to a header");
        }
        for (const block* const source : asked.predecessors) {
            const bool has_edge = std::count(source->successors.begin(), source->successors.end(), &asked) != 0;
            require(is_listed(*source) && has_edge, asked, "is not its predecessor's successor");
        }
        if (asked.is_loop_header()) {
            const block& entering = *asked.predecessors.front();
            require(entering.index < index && entering.successors.size() == 1, asked, "has no block that enters it");
        }
        for (const node* const phi : asked.phis) {
            place(*phi, asked, 0);
            require(phi->is(op::phi), *phi, "stands among the phis");
            require(phi->inputs.size() == asked.predecessors.size(), *phi, "needs an input for each predecessor");
        }
        std::size_t position = 0;
        for (const node* const member : asked.nodes) {
            place(*member, asked, ++position);
            require(member->what > op::phi, *member, "may not stand among a block's nodes");
            require(member->what < op::jump || position == asked.nodes.size(), *member, "does not end its block");
        }
    }

    void check_use(const node& user, const node& value, const block& where, std::size_t position) {
        require(value.result != type::none && value.replacement == nullptr, user, "uses what is no value", &value);
        require(!value.is(op::removed_object), user, "uses a removed object that it does not describe", &value);
        if (value.what <= op::removed_object) return;
        if (!require(places_[value.id] != nowhere, user, "uses a node that is in no block", &value)) return;
        const bool is_available = value.owner == &where ? places_[value.id] < position : dominates(*value.owner, where);
        require(is_available, user, "uses a node that does not dominate it", &value);
    }

    void check_state(const node& user, const frame_state* state, std::span<const object_state> removed,
                     std::size_t position) {
        const auto check = [&](const node* held) {
            const auto describes = [&](const object_state& object) { return object.removed == held; };
            if (std::none_of(removed.begin(), removed.end(), describes)) check_use(user, *held, *user.owner, position);
        };
        for (; state != nullptr; state = state->caller) {
            for (const frame_state::entry& each : state->values) check(each.held);
        }
        for (const object_state& object : removed) {
            for (const object_state::member& each : object.members) check(each.held);
        }
    }

    void check_contents(const block& asked) {
        for (const node* const phi : asked.phis) {
            require(is_well_typed(*phi), *phi, "has inputs of the wrong type");
            for (std::size_t index = 0; index < phi->inputs.size(); ++index) {
                check_use(*phi, phi->input(index), *asked.predecessors[index], at_end);
            }
        }
        for (const node* const member : asked.nodes) {
            require(is_well_typed(*member), *member, "has inputs of the wrong number or type");
            require(member->state != nullptr || !effects_of(*member).may_leave, *member, "has no state");
            for (const node* const input : member->inputs) check_use(*member, *input, asked, places_[member->id]);
            check_state(*member, member->state, member->removed, places_[member->id]);
        }
        if (asked.is_loop_header()) {
            check_state(asked.predecessors.front()->terminator(), asked.entry_state, asked.entry_removed, at_end);
        }
    }

    const graph& checked_;
    /// By id: 0 for a phi, else the place in its block from 1.
    std::vector<std::size_t> places_;
    std::optional<std::string> flaw_;
};

}  // namespace verification

VMKIT_DECL std::optional<std::string> find_flaw(const graph& checked) { return verification::verifier{checked}.run(); }

}  // namespace vmkit::compiler::ir
