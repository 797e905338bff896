#pragma once

#include <optional>
#include <vector>

#include <vmkit/compiler/ir/vector_program.hpp>
#include <vmkit/compiler/passes/loops/front_loop.hpp>

namespace vmkit::compiler::passes {

/// How a loop's iterations can run several at a time. Making one changes nothing in the graph.
struct vector_plan {
    /// An input of the `vector_loop`: a value from outside the loop, or `counter` plus or minus it plus an offset, as
    /// of the first iteration.
    struct input {
        ir::node* invariant = nullptr;
        ir::node* counter = nullptr;
        bool subtracts_invariant = false;
        std::int32_t offset = 0;

        bool operator==(const input&) const = default;
    };

    struct access {
        std::uint8_t stream;
        std::int32_t ahead;
        bool is_store;
    };

    /// Two accesses, in their order in an iteration, whose arrays and indexes must be compared at run time.
    struct hazard {
        access earlier;
        access later;
    };

    unsigned lanes = 0;
    unsigned register_count = 0;
    /// The first stands for the number of iterations.
    std::vector<input> inputs{1};
    std::vector<ir::vector_stream> streams;
    std::vector<ir::vector_step> setup;
    std::vector<ir::vector_step> body;
    std::vector<hazard> hazards;
    /// Loads of the same element on every iteration, which stay in the loop only because a store might change it. Each
    /// is an `invariant`, to be loaded first; no stream that is stored to may be of its array.
    std::vector<ir::node*> fixed_loads;
    /// The one phi that is no counter, if there is one. The node's value is to be combined with it by `reduction.what`.
    ir::node* accumulator = nullptr;
    std::optional<ir::vector_step> reduction;
};

std::optional<vector_plan> plan_vectors(const simple_loop& loop);

/// Turns the steps' numbers, one for each value, into as few registers as will do. Returns whether they are enough.
bool assign_vector_registers(vector_plan& plan);

/// Finds the plan's hazards. Returns false if one is certain, or they are too many.
bool find_hazards(vector_plan& plan, const std::vector<vector_plan::access>& accesses);

}  // namespace vmkit::compiler::passes
