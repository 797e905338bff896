#pragma once

#include <algorithm>
#include <limits>

#include <vmkit/runtime/classes/definition/class_builder.hpp>
#include <vmkit/runtime/ports/library.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::classes {

inline void set_up_field(field& made, java_class& holder, std::string_view name, std::string_view descriptor) {
    made.holder = &holder;
    made.name_text = name;
    made.descriptor_text = descriptor;
    made.type = classfile::basic_type_of(descriptor);
}

inline void make_declared_fields(java_class& type) {
    const classfile::class_file& file = *type.file;
    type.fields = type.owner->arena().make_array<field>(file.fields.size());
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
        const classfile::member& declared = file.fields[index];
        set_up_field(type.fields[index], type, file.name(declared), file.descriptor(declared));
        type.fields[index].flags = declared.flags;
        type.fields[index].index = static_cast<std::uint16_t>(index);
    }
    type.linkage->field_index = {type.owner->arena(), type.fields,
                                 [](const field& each) { return hash_name(each.name()); }};
}

inline std::span<field> make_injected_fields(java_class& type, std::span<const injected_field> wanted) {
    metadata_arena& arena = type.owner->arena();
    const std::span<field> injected = arena.make_array<field>(wanted.size());
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        set_up_field(injected[index], type, arena.copy(wanted[index].name), arena.copy(wanted[index].descriptor));
    }
    return injected;
}

inline shape_kind shape_kind_of(const java_class& type) {
    if (type.defining_loader->is_boot()) {
        const std::string_view name = type.name();
        if (name == "java/lang/ClassLoader") return shape_kind::class_loader;
        if (name == "java/lang/Class") return shape_kind::mirror;
        if (name == "java/lang/ref/SoftReference") return shape_kind::soft_reference;
        if (name == "java/lang/ref/WeakReference") return shape_kind::weak_reference;
        if (name == "java/lang/ref/FinalReference") return shape_kind::final_reference;
        if (name == "java/lang/ref/PhantomReference") return shape_kind::phantom_reference;
    }
    return type.super != nullptr ? type.super->kind : shape_kind::plain;
}

inline void set_reference_runs(java_class& type, std::span<field* const> own, std::uint32_t reference_size) {
    const bool has_referent = type.defining_loader->is_boot() && type.name() == "java/lang/ref/Reference";
    std::vector<reference_run> runs{type.reference_runs().begin(), type.reference_runs().end()};
    bool adds_any = false;
    for (const field* each : own) {
        if (each->type != basic_type::reference || (has_referent && each->name() == "referent")) continue;
        adds_any = true;
        if (!runs.empty() && runs.back().offset + runs.back().count * reference_size == each->offset) {
            ++runs.back().count;
        } else {
            runs.push_back({each->offset, 1});
        }
    }
    if (!adds_any) return;
    if (runs.size() > std::numeric_limits<std::uint16_t>::max()) {
        classfile::throw_format_error("Too many superclasses with reference fields in class file {}", type.name());
    }
    const std::span<reference_run> kept = type.owner->arena().make_array<reference_run>(runs.size());
    std::copy(runs.begin(), runs.end(), kept.begin());
    type.runs = kept.data();
    type.run_count = static_cast<std::uint16_t>(kept.size());
}

inline void lay_out_instance(java_class& type, std::span<field* const> own, const object_layout& layout) {
    class_linkage& linkage = *type.linkage;
    type.kind = shape_kind_of(type);
    linkage.fields_end = layout.header_size;
    if (const java_class* const super = type.super) {
        type.runs = super->runs;
        type.run_count = super->run_count;
        linkage.fields_end = super->linkage->fields_end;
        linkage.gaps = super->linkage->gaps;
    }
    if (!own.empty()) {
        const auto runs = type.reference_runs();
        const bool ends_in_reference =
            !runs.empty() && runs.back().offset + runs.back().count * layout.reference_size == linkage.fields_end;
        const field_space inherited{linkage.fields_end, {linkage.gaps.begin(), linkage.gaps.end()}};
        const field_space packed = pack_fields(inherited, ends_in_reference, own, layout.reference_size);
        const std::span<gap> gaps = type.owner->arena().make_array<gap>(packed.gaps.size());
        std::copy(packed.gaps.begin(), packed.gaps.end(), gaps.begin());
        linkage.gaps = gaps;
        linkage.fields_end = packed.end;
        set_reference_runs(type, own, layout.reference_size);
    }
    type.instance_size = static_cast<std::uint32_t>(align_up(linkage.fields_end, object_alignment));
}

VMKIT_DECL void lay_out_fields(runtime& vm, java_class& type) {
    // A hidden class in the boot loader is unloadable, and may bear any name.
    const bool is_library_class = type.defining_loader->is_boot() && !type.can_be_unloaded();
    make_declared_fields(type);
    std::span<field> injected;
    if (is_library_class) injected = make_injected_fields(type, vm.jdk->injected_fields(type.name()));

    std::vector<field*> instance_fields;
    for (field& each : type.fields) {
        if (!each.is_static()) instance_fields.push_back(&each);
    }
    for (field& each : injected) instance_fields.push_back(&each);
    lay_out_instance(type, instance_fields, vm.heap->layout());

    const java_class* const class_class = type.kind == shape_kind::mirror ? &type : vm.core.class_class;
    if (class_class != nullptr) lay_out_statics(vm, type, *class_class);
    if (is_library_class) vm.jdk->boot_class_laid_out(type, injected);
}

VMKIT_DECL void lay_out_statics(const runtime& vm, java_class& type, const java_class& class_class) {
    std::vector<field*> statics;
    std::uint32_t reference_count = 0;
    for (field& each : type.fields) {
        if (!each.is_static()) continue;
        statics.push_back(&each);
        if (each.type == basic_type::reference) ++reference_count;
    }
    field_space space{.end = class_class.instance_size + std::uint32_t{sizeof(mirror_extent)}};
    space.place_references(statics, vm.heap->layout().reference_size);
    space.place_primitives(statics);
    type.statics = {space.object_size(), reference_count};
}

}  // namespace vmkit::classes
