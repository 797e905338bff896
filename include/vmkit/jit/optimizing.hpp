#pragma once

#include <span>
#include <type_traits>

#include <vmkit/compiler/default_pipeline.hpp>
#include <vmkit/compiler/regalloc/linear_scan.hpp>
#include <vmkit/jit/concept.hpp>
#include <vmkit/support/mistakes.hpp>

namespace vmkit::jit {

std::unique_ptr<compiler::backend> make_optimizer(std::span<const compiler::pipeline_step> steps,
                                                  const compiler::regalloc::allocation_rule& allocator);

template <class Pipeline>
concept has_steps = requires { std::span<const compiler::pipeline_step>{Pipeline::steps()}; };

template <class Type>
struct not_a_pipeline {
    static_assert(always_false<Type>,
                  "vmkit: jit::optimizing takes a pipeline of passes and then a register allocator; start from "
                  "compiler::default_pipeline");
};

template <class Type>
struct not_a_register_allocator {
    static_assert(compiler::regalloc::register_allocator<Type>,
                  "vmkit: jit::optimizing's second argument is a register allocator; the notes below say what this "
                  "one lacks");
};

/// Builds a graph of a method and of what it inlines, guided by the profile, runs the passes of `Pipeline` over it, and
/// has `Allocator` allocate registers. Each speculation has a guard, which deoptimises if it fails.
template <class Pipeline = compiler::default_pipeline, class Allocator = compiler::regalloc::linear_scan>
struct optimizing {
    using axis = jit::axis;
    using mistake = first_mistake<
        mistake_if<!has_steps<Pipeline>, not_a_pipeline<Pipeline>>,
        mistake_if<!compiler::regalloc::register_allocator<Allocator>, not_a_register_allocator<Allocator>>>;

    static std::string name() {
        constexpr bool has_stock_passes = std::is_same_v<Pipeline, compiler::default_pipeline>;
        const std::string passes = has_stock_passes ? "compiler::default_pipeline" : Pipeline::name();
        if constexpr (std::is_same_v<Allocator, compiler::regalloc::linear_scan>) {
            return has_stock_passes ? "jit::optimizing<>" : "jit::optimizing<" + passes + ">";
        } else {
            return "jit::optimizing<" + passes + ", " + Allocator::name() + ">";
        }
    }
    static constexpr bool compiles = true;
    static std::unique_ptr<compiler::backend> make_backend(const compiler::environment&) {
        return make_optimizer(Pipeline::steps(), compiler::regalloc::rule_of<Allocator>);
    }
};

}  // namespace vmkit::jit
