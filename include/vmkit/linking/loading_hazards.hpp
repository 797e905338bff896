#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/class_file.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/threads/thread.hpp>

/// When a class loader may be called at a moment that the program did not choose. Nothing here collects.
namespace vmkit::linking {

namespace hazards {

inline bool loads_a_class(const method& running) {
    const std::string_view name = running.name();
    if (name != "loadClass" && name != "findClass" && name != "defineClass") return false;
    for (const java_class* type = running.holder; type != nullptr; type = type->super) {
        if (type->name() == "java/lang/ClassLoader") return true;
    }
    return false;
}

/// A `synchronized` block ends in a handler that stores the exception, loads the object and releases it.
inline bool releases_monitor(classfile::byte_span code, std::size_t bci) {
    constexpr int longest_way = 3;
    for (int step = 0; step < longest_way && bci < code.size(); ++step) {
        if (classfile::opcode{code[bci]} == classfile::opcode::monitorexit) return true;
        bci += classfile::instruction_length(code, bci);
    }
    return false;
}

/// Whether another thread could be waiting for this call to end, or to leave its block.
inline bool holds_others_up(const stack_walk& call) {
    const method& running = call.running();
    if (running.is_synchronized() || running.name() == "<clinit>") return true;
    if (running.is_native() || running.is_linker) return false;
    const classfile::class_file& file = *running.holder->file;
    const auto code = file.code(file.methods[running.index]);
    if (!code || code->handlers.size() == 0) return false;
    const std::uint16_t bci = call.bci();
    for (const classfile::exception_handler handler : code->handlers) {
        const bool covers = handler.start_pc <= bci && bci < handler.end_pc;
        if (covers && handler.catch_type_index == 0 && releases_monitor(code->bytes, handler.handler_pc)) return true;
    }
    return false;
}

inline bool runs_application_code(const loader& asked) {
    for (const loader* each = &asked; !each->is_boot(); each = each->parent()) {
        if (!class_of(each->java_object()).defining_loader->is_boot()) return true;
    }
    return false;
}

}  // namespace hazards

/// Whether this thread can ask a loader for a class with no risk of entering a loader twice, or of a deadlock.
inline bool may_ask_early(const thread& self, const loader& asked) {
    const bool may_wait_for_anything = hazards::runs_application_code(asked);
    for (stack_walk walk{self}; walk; ++walk) {
        if (hazards::loads_a_class(walk.running())) return false;
        if (may_wait_for_anything && hazards::holds_others_up(walk)) return false;
    }
    return true;
}

}  // namespace vmkit::linking
