#pragma once

#include <vmkit/runtime/fwd.hpp>

/// What -XX:CompileCommand says about a method.
namespace vmkit::compiler {

/// `exclude` names it, or `compileonly` names only others. Such a method is not inlined either.
bool is_excluded(const runtime& vm, const method& candidate);

/// It is not excluded, and `dontinline` does not name it.
bool may_inline(const runtime& vm, const method& candidate);

/// `inline` names it.
bool must_inline(const runtime& vm, const method& candidate);

/// `print` names it, or names none. Flags such as -XX:+PrintIR then apply to it.
bool is_printed(const runtime& vm, const method& candidate);

}  // namespace vmkit::compiler
