#pragma once

#include <cstdint>
#include <memory_resource>
#include <stdexcept>

#include <vmkit/code/operands.hpp>
#include <vmkit/compiler/deopt/embedded_state.hpp>
#include <vmkit/runtime/fwd.hpp>

namespace vmkit::compiler {

struct environment;

/// Ends one attempt at a compilation, and nothing else: the method is irreducible, say, or the arena is full.
struct abandoned : std::runtime_error {
    explicit abandoned(const char* why, bool worth_retrying = false) : runtime_error{why}, may_retry{worth_retrying} {}

    /// With less effort.
    bool may_retry;
};

/// A compilation that fails is tried again with the next of these.
enum class effort : std::uint8_t { full, without_escape_analysis, little_inlining };

/// One attempt to compile one method.
///
/// `self` is the compiling thread. It is safe, so collections go on: it takes a `running_scope` for each look at an
/// object or at a profile's classes, and lets go of no plain object pointer from one.
class compilation {
public:
    const environment& around;
    thread& self;
    const method& root;
    /// For on-stack replacement (OSR): the code takes over a frame at this `loop` instruction, and has no other entry.
    code::code_pointer loop = nullptr;
    effort level = effort::full;
    /// Counted and capped: passing the cap throws `abandoned`. It is freed whole when the attempt ends.
    std::pmr::memory_resource& arena;
    /// The objects, classes and assumptions that the code will depend on.
    embedded_state& embedded;
    /// A higher tier exists, so the code is to count calls and loop iterations, and to fill the `method_profile`.
    bool counts = false;
    /// How often the method's code has been invalidated because it took a new path, and because it met a new value.
    unsigned wrong_paths = 0;
    unsigned wrong_values = 0;
};

}  // namespace vmkit::compiler
