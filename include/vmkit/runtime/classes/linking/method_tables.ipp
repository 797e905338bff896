#pragma once

#include <vmkit/runtime/classes/definition/class_builder.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::classes {

/// JVMS 5.4.5. A method overrides a slot if it can override any method that the slot has held, which covers the
/// package-private methods that it overrides only by way of another. Before Java 7 only the last of them counted, and
/// classes of that time keep their meaning.
inline bool can_override_slot(const classfile::class_file& file, const java_class& super, std::uint32_t slot,
                              const package& home) {
    if (file.major_version < classfile::version::java_7) return is_overridable_from(*super.vtable()[slot], &home);
    for (const java_class* above = &super; above != nullptr && slot < above->vtable_size; above = above->super) {
        if (is_overridable_from(*above->vtable()[slot], &home)) return true;
    }
    return false;
}

inline void override_inherited(method_tables& tables, const classfile::class_file& file, const java_class& super,
                               const package& home) {
    tables.vtable.assign(super.vtable(), super.vtable() + super.vtable_size);
    for (std::uint32_t slot = 0; slot < super.vtable_size; ++slot) {
        method* const own = method_key::of(*tables.vtable[slot]).find_in(tables.methods, tables.index);
        if (own == nullptr || !is_overridable_kind(*own) || !can_override_slot(file, super, slot, home)) continue;
        tables.vtable[slot] = own;
        // A package-private method needs a slot of its own: what overrides this slot need not override the method.
        if (own->is_public() || own->is_protected()) own->vtable_index = static_cast<std::int32_t>(slot);
    }
}

VMKIT_DECL void set_up_method(const runtime& vm, method& made, std::string_view name, std::string_view descriptor,
                              std::uint16_t flags) {
    made.flags = flags;
    made.name_text = name;
    made.descriptor_text = descriptor;
    made.name_hash = hash_name(name);
    made.entry.store(vm.interpreter_entry, std::memory_order_relaxed);

    unsigned count = made.is_static() ? 0 : 1;
    auto parameter = classfile::parameters{descriptor}.begin();
    for (; parameter != classfile::parameters::sentinel{}; ++parameter) ++count;
    made.argument_count = static_cast<std::uint8_t>(count);
    made.result_type = classfile::basic_type_of(parameter.rest().substr(1));
}

VMKIT_DECL method_tables build_methods(const runtime& vm, metadata_arena& arena, const classfile::class_file& file,
                                       const java_class* super, const package& home) {
    method_tables tables;
    tables.methods = arena.make_array<method>(file.methods.size());
    for (std::size_t index = 0; index < tables.methods.size(); ++index) {
        const classfile::member& declared = file.methods[index];
        set_up_method(vm, tables.methods[index], file.name(declared), file.descriptor(declared), declared.flags);
        tables.methods[index].index = static_cast<std::uint16_t>(index);
    }
    tables.index = {arena, tables.methods, [](const method& each) { return each.name_hash; }};
    if (file.is(classfile::acc_interface)) return tables;

    if (super != nullptr) override_inherited(tables, file, *super, home);
    if (file.is(classfile::acc_final)) return tables;
    for (method& each : tables.methods) {
        if (each.vtable_index != method::not_virtual || each.is_final() || !is_overridable_kind(each)) continue;
        each.vtable_index = static_cast<std::int32_t>(tables.vtable.size());
        tables.vtable.push_back(&each);
    }
    return tables;
}

}  // namespace vmkit::classes
