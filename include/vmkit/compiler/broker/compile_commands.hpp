#pragma once

#include <vmkit/runtime/fwd.hpp>

/// What -XX:CompileCommand says about a method.
namespace vmkit::compiler {

/// `exclude` names it, or `compileonly` names only others.
bool is_excluded(const runtime& vm, const method& candidate);

/// Neither `exclude` nor `dontinline` names it. `compileonly` has no say, so a method that it names compiles as usual.
bool may_inline(const runtime& vm, const method& candidate);

/// `inline` names it.
bool must_inline(const runtime& vm, const method& candidate);

/// `print` names it, or names none. Flags such as -XX:+PrintIR then apply to it.
bool is_printed(const runtime& vm, const method& candidate);

}  // namespace vmkit::compiler
