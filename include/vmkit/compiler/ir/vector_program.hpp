#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <vmkit/compiler/ir/node.hpp>

namespace vmkit::compiler::ir {

/// One instruction over whole vectors.
struct vector_step {
    /// Besides arithmetic, `convert`, `load_element` and `store_element`, these three fill every lane:
    /// `constant` with `number`; `parameter` with the node's input at `number`; `phi` with the lane's own index.
    op what{};
    /// What each lane of the result, or of what is stored, holds.
    storage lane{};
    /// What an array holds, or the lanes that are converted.
    storage source{};
    /// Vector registers, counted from 0. A shift with no `right` has its count in `number`.
    std::uint8_t result = 0;
    std::uint8_t left = 0;
    std::optional<std::uint8_t> right{};
    /// Of a load or a store: which stream. `number` is how many elements ahead of it.
    std::uint8_t stream = 0;
    std::int64_t number = 0;

    bool is_load() const { return what == op::load_element; }
};

/// Successive elements of an array, one for each iteration.
struct vector_stream {
    /// Places among the node's inputs.
    std::uint8_t array;
    std::uint8_t first_index;
    storage stored;
};

/// What a `vector_loop` does. Its first input is the number of iterations: a multiple of `lanes`, and perhaps 0.
struct vector_program {
    static constexpr unsigned vector_bytes = 32;
    static constexpr unsigned most_streams = 4;
    static constexpr unsigned most_registers = 8;

    unsigned lanes = 0;
    unsigned register_count = 0;
    std::uint32_t elements_offset = 0;
    std::span<vector_stream> streams{};
    /// Runs once, and then `body` for each vector of iterations.
    std::span<vector_step> setup{};
    std::span<vector_step> body{};
    /// Gives the node's value: `what` over the lanes of `left`.
    std::optional<vector_step> reduction{};

    static const vector_program& of(const node& loop) { return *pointer_at<const vector_program>(loop.number); }
};

}  // namespace vmkit::compiler::ir
