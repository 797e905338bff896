#pragma once

#include <mutex>
#include <numeric>
#include <vector>

#include <vmkit/code/assembler.hpp>
#include <vmkit/code/translator.hpp>
#include <vmkit/interpreter/linkers.hpp>
#include <vmkit/interpreter/runtime_calls.hpp>
#include <vmkit/interpreter/warm_up.hpp>
#include <vmkit/runtime/classes/class_owner.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/classes/definition/unloading_retry.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/native_binding.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::interpreter {

namespace detail {

inline value call_native_method(thread& self, value* arguments) {
    method& target = *self.top_frame->position().running;
    void* const function = target.native_function.load(std::memory_order_acquire);
    if (native_binding* const bound = native_binding::behind(function)) return bound->call(self, arguments);
    return self.vm.jdk->call_native(self, target, arguments);
}

/// A linker is called as a method only through another method handle. Other callers have its one instruction in place.
inline code::body& linker_body(thread& self, const method& linker) {
    code::assembler body{linker.argument_count};
    std::vector<code::reg> arguments(linker.argument_count);
    std::iota(arguments.begin(), arguments.end(), code::argument_register(0));
    const code::reg result = linker.result_type == basic_type::void_ ? code::no_register : body.new_temporary();
    body.emit_call(code::call_opcode(kind_of_linker(self, linker)), 0, arguments, result,
                   linker.result_type == basic_type::reference);
    body.emit_return(result);
    return body.finish(linker.holder->owner->arena());
}

inline code::body& make_body(thread& self, const method& target) {
    if (target.is_linker) return linker_body(self, target);
    const java_class& holder = *target.holder;
    std::pmr::memory_resource& arena = holder.owner->arena();
    const bool is_boot = holder.defining_loader == &self.vm.classes->boot_loader();
    const code::method_source source{*holder.file, holder.file->methods[target.index], holder.mirror_cell,
                                     self.vm.core.object_array_class, is_boot};

    const method_substitute substitute = is_boot ? self.vm.jdk->substitute_for(target) : method_substitute{};
    if (substitute.instructions != nullptr) {
        code::assembler body{target.argument_count};
        substitute.instructions(body);
        return body.finish(arena);
    }
    if (substitute.function != nullptr) return code::wrap_builtin(source, address_of(substitute.function), arena);
    if (target.is_native()) return code::wrap_builtin(source, address_of(&call_native_method), arena);
    return code::translate(source, arena);
}

}  // namespace detail

VMKIT_DECL void prepare_method(thread& self, method& target) {
    if (target.frame_size.load(std::memory_order_acquire) != method::untranslated) return;
    if (target.is_abstract()) {
        throw_new(
            self, "java/lang/AbstractMethodError",
            formatted("Missing implementation of resolved method 'abstract {}'",
                      classfile::external_method_name(target.holder->name(), target.name(), target.descriptor())));
    }
    // An instance can exist before its class is linked, or an interface of it: through Unsafe, JNI or an array.
    if (target.holder->state.load(std::memory_order_acquire) == class_state::loaded) link_class(self, *target.holder);
    code::body& body = *classes::retry_after_unloading(self, [&] { return &detail::make_body(self, target); });
    // Like machine code, register code is beyond the metaspace's cap. Its bytecode has been counted.
    target.holder->owner->arena().exempt(sizeof(body) + body.total_size());

    const std::scoped_lock alone{self.vm.code->code_mutex};
    if (target.body != nullptr) return;
    target.body = &body;
    target.start = self.vm.method_entry_trap != nullptr ? self.vm.method_entry_trap : body.start.get();
    target.countdown.store(countdown_at_first_call(*self.vm.code), std::memory_order_relaxed);
    target.frame_size.store(body.frame_size, std::memory_order_release);
}

}  // namespace vmkit::interpreter
