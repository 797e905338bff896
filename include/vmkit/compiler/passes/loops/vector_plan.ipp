#pragma once

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <unordered_map>

#include <vmkit/compiler/ir/memory_model.hpp>
#include <vmkit/compiler/passes/loops/vector_plan.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

namespace vector_planning {

using ir::op;
using ir::storage;

/// With three steps for a node at most, the values' numbers fit a byte.
constexpr std::size_t largest_iteration = 64;
constexpr std::int32_t farthest_offset = 1 << 20;

constexpr bool is_real(ir::type asked) { return asked == ir::type::float32 || asked == ir::type::float64; }

inline std::optional<std::int64_t> identity_of(op reducing, ir::type of) {
    const std::int64_t greatest = std::numeric_limits<std::int64_t>::max() >> (of == ir::type::int32 ? 32 : 0);
    switch (reducing) {
    case op::add:
    case op::bit_or:
    case op::bit_xor: return 0;
    case op::bit_and: return -1;
    case op::minimum: return greatest;
    case op::maximum: return ~greatest;
    default: return {};
    }
}

/// Translates one iteration. A member that meets something with no vector form calls `refuse`, and carries on.
class planner {
public:
    /// An int takes a lane of `integers`. If that is narrow, only operations whose low bits follow from their inputs'
    /// low bits will do.
    planner(const simple_loop& loop, storage integers, unsigned lanes)
        : loop_{loop}, around_{*loop.header().enclosing}, integers_{integers} {
        plan_.lanes = lanes;
    }

    std::optional<vector_plan> run() {
        for (ir::block* block : loop_.blocks) {
            for (ir::node* each : block->nodes) translate(*each);
        }
        for (ir::node* phi : loop_.header().phis) {
            if (!ir::step_of(*phi)) reduce(*phi);
        }
        for (const auto& [counter, stride] : counters_) add_step(op::add, integers_, counter, stride).result = counter;

        const auto real_inputs = std::count_if(plan_.inputs.begin(), plan_.inputs.end(), [](const auto& each) {
            return each.invariant != nullptr && is_real(each.invariant->result);
        });
        const bool fits = real_inputs <= 4 && std::ssize(plan_.inputs) - real_inputs + (plan_.reduction ? 1 : 0) <= 8 &&
                          plan_.streams.size() <= ir::vector_program::most_streams;
        if (is_refused_ || !fits || !find_hazards(plan_, accesses_) || !assign_vector_registers(plan_)) return {};
        return std::move(plan_);
    }

private:
    using value = std::uint8_t;

    value refuse() {
        is_refused_ = true;
        return 0;
    }

    bool is_narrow() const { return integers_ != storage::int32; }

    storage lane_of(ir::type held) {
        if (held == ir::type::int32) return integers_;
        const storage lane = held == ir::type::int64     ? storage::int64
                             : held == ir::type::float32 ? storage::float32
                                                         : storage::float64;
        if (held == ir::type::reference || bytes_in(lane) * plan_.lanes > ir::vector_program::vector_bytes) refuse();
        return lane;
    }

    ir::vector_step& add_step(op what, storage lane, value left = 0, std::optional<value> right = {}) {
        if (++value_count_ == 0) refuse();
        return plan_.body.emplace_back(
            ir::vector_step{.what = what, .lane = lane, .result = value_count_, .left = left, .right = right});
    }

    value fill(op what, storage lane, std::int64_t number) {
        if (++value_count_ == 0) refuse();
        plan_.setup.push_back({.what = what, .lane = lane, .result = value_count_, .number = number});
        return value_count_;
    }

    value shift(op what, storage lane, value shifted, std::int64_t count) {
        add_step(what, lane, shifted).number = count;
        return value_count_;
    }

    std::uint8_t input_for(const vector_plan::input& wanted) {
        const auto place = std::find(plan_.inputs.begin(), plan_.inputs.end(), wanted) - plan_.inputs.begin();
        if (place == std::ssize(plan_.inputs)) plan_.inputs.push_back(wanted);
        return static_cast<std::uint8_t>(place);
    }

    /// Memory is accessed in the iteration's order. Arithmetic is left until a store or the reduction needs it.
    void translate(ir::node& each) {
        if (each.is(op::load_element) || each.is(op::store_element)) {
            access(each);
        } else if (&each != loop_.poll && &each != loop_.counted.test && !each.is(op::jump) && !each.is(op::refine)) {
            const ir::effects does = ir::effects_of(each);
            if (does.is_pinned || does.may_leave) refuse();
        }
    }

    std::optional<vector_plan::input> as_index(ir::node& index) const {
        for (ir::node* phi : loop_.header().phis) {
            const std::optional<ir::linear_form> form = as_linear(index, *phi, around_);
            if (!form || form->scale != 1 || ir::step_of(*phi) != 1) continue;
            if (std::abs(std::int64_t{form->offset}) > farthest_offset) break;
            return vector_plan::input{form->invariant, phi, form->subtracts_invariant, form->offset};
        }
        return {};
    }

    /// Its checks are outside the loop too, so it is safe even if there is no iteration.
    bool is_fixed_load(const ir::node& element) const {
        return element.is(op::load_element) && is_plain_load(element) && is_outside(around_, element.input(0)) &&
               is_outside(around_, element.input(1));
    }

    void access(ir::node& element) {
        if (is_fixed_load(element)) {
            plan_.fixed_loads.push_back(&element);
            values_[&element] = fill(op::parameter, lane_of(element.result), input_for({&element}));
            return;
        }
        std::optional<vector_plan::input> index = as_index(element.input(1));
        ir::node& array = element.input(0).origin();
        if (!index || !is_outside(around_, array) || is_ordered(element)) return void(refuse());

        const storage stored = element.stored == storage::uint16 ? storage::int16 : element.stored;
        const std::uint8_t array_place = input_for({&array});
        const auto stream =
            std::find_if(plan_.streams.begin(), plan_.streams.end(),
                         [&](const auto& known) {
                             vector_plan::input first = plan_.inputs[known.first_index];
                             first.offset = index->offset;
                             return known.array == array_place && known.stored == stored && first == *index;
                         }) -
            plan_.streams.begin();
        if (stream == std::ssize(plan_.streams)) plan_.streams.push_back({array_place, input_for(*index), stored});

        const bool is_store = element.is(op::store_element);
        const std::int32_t ahead = index->offset - plan_.inputs[plan_.streams[stream].first_index].offset;
        const value operand = is_store ? vector_of(element.input(2)) : 0;
        ir::vector_step& step = add_step(element.what, lane_of(type_of(element.stored)), operand);
        step.source = element.stored;
        step.stream = static_cast<std::uint8_t>(stream);
        step.number = ahead;
        values_[&element] = step.result;
        accesses_.push_back({step.stream, ahead, is_store});
    }

    /// Recurses no deeper than an iteration is long.
    value vector_of(ir::node& scalar) {
        ir::node& asked = scalar.origin();
        if (const auto known = values_.find(&asked); known != values_.end()) return known->second;
        const storage lane = lane_of(asked.result);
        const value made = asked.is(op::constant)       ? fill(op::constant, lane, asked.number)
                           : is_outside(around_, asked) ? fill(op::parameter, lane, input_for({&asked}))
                                                        : compute(asked, lane);
        return values_[&asked] = made;
    }

    value compute(ir::node& asked, storage lane) {
        const auto with = [&](op what, std::int64_t constant) {
            const value operand = vector_of(asked.input(0));
            return add_step(what, lane, operand, fill(op::constant, lane, constant)).result;
        };
        const std::int64_t sign_bit = std::int64_t{-1} << (8 * bytes_in(lane) - 1);
        const bool is_floating = is_real(asked.result);
        switch (asked.what) {
        case op::add:
        case op::subtract:
        case op::bit_and:
        case op::bit_or:
        case op::bit_xor: return binary(asked, lane);
        case op::multiply: return lane == storage::int8 || lane == storage::int64 ? refuse() : binary(asked, lane);
        case op::divide: return is_floating ? binary(asked, lane) : refuse();
        case op::minimum:
        case op::maximum: return is_narrow() || is_floating ? refuse() : binary(asked, lane);
        case op::negate:
            if (is_floating) return with(op::bit_xor, sign_bit);
            return add_step(op::subtract, lane, fill(op::constant, lane, 0), vector_of(asked.input(0))).result;
        case op::absolute:
            if (is_floating) return with(op::bit_and, ~sign_bit);
            return lane == storage::int32 ? add_step(op::absolute, lane, vector_of(asked.input(0))).result : refuse();
        case op::square_root: return add_step(op::square_root, lane, vector_of(asked.input(0))).result;
        case op::reinterpret: return is_narrow() ? refuse() : vector_of(asked.input(0));
        case op::shift_left:
        case op::shift_right:
        case op::unsigned_shift_right: return compute_shift(asked, lane);
        case op::narrow: {
            if (is_narrow()) return bytes_in(asked.stored) >= bytes_in(lane) ? vector_of(asked.input(0)) : refuse();
            if (asked.stored == storage::uint16) return with(op::bit_and, 0xFFFF);
            const unsigned spare = 32 - 8 * bytes_in(asked.stored);
            return shift(op::shift_right, lane, shift(op::shift_left, lane, vector_of(asked.input(0)), spare), spare);
        }
        case op::convert: {
            // A cast from floating point to an integer saturates, and AVX2 converts no longs.
            const storage from = lane_of(asked.input(0).result);
            if (from != storage::int32 && !(is_floating && is_real(asked.input(0).result))) return refuse();
            add_step(op::convert, lane, vector_of(asked.input(0))).source = from;
            return value_count_;
        }
        case op::phi: return count(asked);
        default: return refuse();
        }
    }

    value binary(ir::node& asked, storage lane) {
        const value left = vector_of(asked.input(0));
        return add_step(asked.what, lane, left, vector_of(asked.input(1))).result;
    }

    value compute_shift(ir::node& asked, storage lane) {
        if (is_narrow() || (lane == storage::int64 && asked.is(op::shift_right))) return refuse();
        const value shifted = vector_of(asked.input(0));
        const std::int64_t mask = 8 * bytes_in(lane) - 1;
        ir::node& count = asked.input(1).origin();
        if (count.is(op::constant)) return shift(asked.what, lane, shifted, count.number & mask);

        const value counts = vector_of(count);
        value masked = add_step(op::bit_and, storage::int32, counts, fill(op::constant, storage::int32, mask)).result;
        if (lane == storage::int64) {
            add_step(op::convert, lane, masked).source = storage::int32;
            masked = value_count_;
        }
        return add_step(asked.what, lane, shifted, masked).result;
    }

    /// A counter as a value: each lane has its own iteration's.
    value count(ir::node& phi) {
        if (is_narrow() || ir::step_of(phi) != 1) return refuse();
        const value first = fill(op::parameter, integers_, input_for({.counter = &phi}));
        // The stride's register first holds the lanes' indexes.
        const value stride = fill(op::phi, integers_, 0);
        plan_.setup.push_back({.what = op::add, .lane = integers_, .result = first, .left = first, .right = stride});
        plan_.setup.push_back({.what = op::constant, .lane = integers_, .result = stride, .number = plan_.lanes});
        counters_.emplace_back(first, stride);
        return first;
    }

    /// Any other use of the phi is refused by `count`. Floating-point sums depend on their order, so they are too.
    void reduce(ir::node& phi) {
        ir::node& next = phi.input(1).origin();
        const op combining = next.is(op::subtract) ? op::add : next.what;
        const std::optional<std::int64_t> identity = identity_of(combining, phi.result);
        if (!identity || is_real(phi.result) || is_narrow() || plan_.accumulator != nullptr) return void(refuse());
        const std::size_t side = &next.input(0).origin() == &phi || next.is(op::subtract) ? 0 : 1;
        if (&next.input(side).origin() != &phi) return void(refuse());

        const storage lane = lane_of(phi.result);
        const value partial = fill(op::constant, lane, *identity);
        add_step(next.what, lane, partial, vector_of(next.input(1 - side))).result = partial;
        plan_.accumulator = &phi;
        plan_.reduction = {.what = combining, .lane = lane, .left = partial};
    }

    const simple_loop& loop_;
    const ir::loop& around_;
    storage integers_;
    vector_plan plan_;
    bool is_refused_ = false;
    value value_count_ = 0;
    std::unordered_map<const ir::node*, value> values_;
    std::vector<vector_plan::access> accesses_;
    /// Each with what a vector of iterations adds to it.
    std::vector<std::pair<value, value>> counters_;
};

}  // namespace vector_planning

VMKIT_DECL std::optional<vector_plan> plan_vectors(const simple_loop& loop) {
    using namespace vector_planning;
    std::size_t size = loop.header().phis.size();
    unsigned element_sizes = 0;
    for (const ir::block* block : loop.blocks) {
        size += block->nodes.size();
        if (block != &loop.header() && !block->phis.empty()) return {};
        for (const ir::node* each : block->nodes) {
            if (each->is(op::load_element) || each->is(op::store_element)) element_sizes |= bytes_in(each->stored);
        }
    }
    if (loop.counted.step != 1 || size > largest_iteration || element_sizes == 0) return {};

    std::optional<vector_plan> plan;
    if (element_sizes == 1) plan = planner{loop, storage::int8, 32}.run();
    if (element_sizes == 2) plan = planner{loop, storage::int16, 16}.run();
    if (!plan && element_sizes < 8) plan = planner{loop, storage::int32, 8}.run();
    if (!plan) plan = planner{loop, storage::int32, 4}.run();
    return plan;
}

}  // namespace vmkit::compiler::passes
