#pragma once

#include <vmkit/runtime/classes/definition/class_builder.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/classes/linking/linking_state.hpp>
#include <vmkit/runtime/classes/linking/method_search.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>

namespace vmkit {

namespace classes {

inline std::string_view erase_type(std::string_view descriptor) {
    switch (classfile::basic_type_of(descriptor)) {
    case basic_type::reference: return "Ljava/lang/Object;";
    case basic_type::boolean:
    case basic_type::byte:
    case basic_type::char_:
    case basic_type::short_: return "I";
    default: return descriptor;
    }
}

inline std::string erase_method_type(std::string_view descriptor) {
    std::string erased = "(";
    for (const std::string_view parameter : classfile::parameters{descriptor}) erased += erase_type(parameter);
    return formatted("{}){}", erased, erase_type(classfile::return_descriptor(descriptor)));
}

}  // namespace classes

VMKIT_DECL method& linker_method(thread& self, std::string_view name, std::string_view descriptor) {
    java_class& holder = boot_class(self, "java/lang/invoke/MethodHandle");
    const method* const declared = classes::find_polymorphic_method(holder, {name, descriptor});
    if (declared == nullptr) {
        throw_new(self, "java/lang/NoSuchMethodError", classes::quote_method(holder, name, descriptor));
    }
    const std::string erased = classes::erase_method_type(descriptor);

    linking_state& state = classes::linking_of(self);
    const std::lock_guard lock{state.cache_mutex};
    method*& linker = state.linkers[formatted("{}{}", name, erased)];
    if (linker == nullptr) {
        metadata_arena& arena = holder.owner->arena();
        method& made = arena.make_array<method>(1).front();
        // The library asserts that what it may call without dispatch is final.
        const auto flags = static_cast<std::uint16_t>(classfile::acc_native | classfile::acc_final |
                                                      (declared->flags & classfile::acc_static));
        classes::set_up_method(self.vm, made, declared->name(), arena.copy(erased), flags);
        made.holder = &holder;
        made.index = declared->index;
        made.is_linker = true;
        linker = &made;
    }
    return *linker;
}

}  // namespace vmkit
