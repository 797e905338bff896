#pragma once

#include <span>
#include <type_traits>

#include <vmkit/compiler/default_pipeline.hpp>
#include <vmkit/jit/concept.hpp>

namespace vmkit::jit {

std::unique_ptr<compiler::backend> make_optimizer(std::span<const compiler::pipeline_step> steps);

/// Builds a graph of a method and of what it inlines, guided by the profile, runs the passes of `Pipeline` over it, and
/// allocates registers. Each speculation has a guard, which deoptimises if it fails.
template <class Pipeline = compiler::default_pipeline>
struct optimizing {
    using axis = jit::axis;
    static std::string name() {
        return "jit::optimizing<" + (std::is_same_v<Pipeline, compiler::default_pipeline> ? "" : Pipeline::name()) +
               ">";
    }
    static constexpr bool compiles = true;
    static std::unique_ptr<compiler::backend> make_backend(const compiler::environment&) {
        return make_optimizer(Pipeline::steps());
    }
};

}  // namespace vmkit::jit
