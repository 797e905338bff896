#pragma once

#include <vmkit/code/operands.hpp>
#include <vmkit/runtime/fwd.hpp>

namespace vmkit::interpreter {

/// The class of an instruction that `awaits_initialization`; null for any other. The caller is running.
///
/// Compiled code runs such an instruction behind a barrier, a test that its thread is initialising the class. So a
/// static initialiser runs at full speed, and other threads still wait for it (JVMS 5.5).
const java_class* class_awaited_at(const runtime& vm, code::code_pointer pc);

}  // namespace vmkit::interpreter
