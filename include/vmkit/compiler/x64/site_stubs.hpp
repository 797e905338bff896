#pragma once

#include <vmkit/compiler/broker/code_cache.hpp>
#include <vmkit/compiler/deopt/optimized_code.hpp>

namespace vmkit::compiler {

/// Installs the routines by which optimised code enters the runtime and leaves for the interpreter, and returns the
/// address of `enter_site`. They jump to `interpret` with a frame in rbp, an `interpreter::arrival` in ecx, and what a
/// callee returned in rax. Throws startup_error.
address generate_site_stubs(code_cache& cache, optimized_code& installed, address interpret);

}  // namespace vmkit::compiler
