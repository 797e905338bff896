#pragma once

#include <vmkit/compiler/x64/baseline/backend.hpp>
#include <vmkit/jit/concept.hpp>

namespace vmkit::jit {

/// One pass from register code to x86-64, in the interpreter's own frames. It keeps values in registers between calls,
/// inlines small methods, and leaves out whatever has never run. Below a higher tier, its code also counts.
struct baseline {
    using axis = jit::axis;
    static std::string name() { return "jit::baseline"; }
    static constexpr bool compiles = true;
    static constexpr compiler::backend_traits traits{
        .is_quick = true, .enters_every_loop = true, .can_count = true, .speculates = false};
    static std::unique_ptr<compiler::backend> make_backend(const compiler::environment&) {
        return compiler::x64::make_baseline_backend();
    }
};

}  // namespace vmkit::jit
