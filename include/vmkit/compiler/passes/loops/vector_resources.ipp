#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include <vmkit/compiler/passes/loops/vector_plan.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

VMKIT_DECL bool assign_vector_registers(vector_plan& plan) {
    constexpr std::size_t forever = ~std::size_t{0};
    std::array<std::size_t, 256> last_use{};
    for (std::size_t index = 0; index < plan.body.size(); ++index) {
        const ir::vector_step& step = plan.body[index];
        if (!step.is_load()) last_use[step.left] = index;
        if (step.right) last_use[*step.right] = index;
    }
    for (const ir::vector_step& step : plan.setup) last_use[step.result] = forever;

    std::array<std::optional<std::uint8_t>, 256> register_of{};
    std::uint64_t busy = 0;
    const auto use = [&](std::uint8_t& value, std::size_t now) {
        if (last_use[value] == now) busy &= ~(std::uint64_t{1} << *register_of[value]);
        value = *register_of[value];
    };
    const auto define = [&](std::uint8_t& value) {
        if (!register_of[value]) register_of[value] = static_cast<std::uint8_t>(std::countr_one(busy));
        value = *register_of[value];
        busy |= std::uint64_t{1} << value;
        plan.register_count = std::max<unsigned>(plan.register_count, value + 1U);
        return plan.register_count <= ir::vector_program::most_registers;
    };

    for (ir::vector_step& step : plan.setup) {
        if (step.right) {
            use(step.left, 0);
            use(*step.right, 0);
        }
        if (!define(step.result)) return false;
    }
    for (std::size_t index = 0; index < plan.body.size(); ++index) {
        ir::vector_step& step = plan.body[index];
        if (!step.is_load()) use(step.left, index);
        if (step.right) use(*step.right, index);
        if (step.what != ir::op::store_element && !define(step.result)) return false;
    }
    if (plan.reduction) use(plan.reduction->left, 0);
    return true;
}

/// A vector runs the earlier access for all its iterations before the later one for any. That is wrong only if the
/// later access is ahead of the earlier by less than a vector, in the same array, and one of them stores.
VMKIT_DECL bool find_hazards(vector_plan& plan, const std::vector<vector_plan::access>& accesses) {
    constexpr std::size_t most_hazards = 6;
    for (auto later = accesses.begin(); later != accesses.end(); ++later) {
        for (auto earlier = accesses.begin(); earlier != later; ++earlier) {
            const ir::vector_stream& one = plan.streams[earlier->stream];
            const ir::vector_stream& other = plan.streams[later->stream];
            if ((!earlier->is_store && !later->is_store) || one.stored != other.stored) continue;

            vector_plan::input from = plan.inputs[one.first_index];
            const vector_plan::input& to = plan.inputs[other.first_index];
            const std::int64_t distance = std::int64_t{to.offset} + later->ahead - from.offset - earlier->ahead;
            from.offset = to.offset;
            if (from == to && (distance <= 0 || distance >= plan.lanes)) continue;
            if (from == to && one.array == other.array) return false;
            plan.hazards.push_back({*earlier, *later});
        }
    }
    return plan.hazards.size() <= most_hazards;
}

}  // namespace vmkit::compiler::passes
