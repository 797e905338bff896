#pragma once

#include <algorithm>
#include <limits>

#include <vmkit/runtime/classes/definition/class_builder.hpp>
#include <vmkit/runtime/classes/definition/contended_fields.hpp>
#include <vmkit/runtime/ports/library.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/fatal.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::classes {

/// Only padding can reach it, and one more class cannot then overflow an offset.
constexpr std::uint32_t largest_instance = (1U << 30) + (1U << 20);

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
    std::vector<reference_run> pieces{type.reference_runs().begin(), type.reference_runs().end()};
    for (const field* each : own) {
        if (each->type != basic_type::reference || (has_referent && each->name() == "referent")) continue;
        pieces.push_back({each->offset, 1});
    }
    if (pieces.size() == type.run_count) return;

    // A field may fill a gap among the inherited ones.
    std::ranges::sort(pieces, {}, &reference_run::offset);
    std::vector<reference_run> runs;
    for (const reference_run piece : pieces) {
        if (!runs.empty() && runs.back().offset + runs.back().count * reference_size == piece.offset) {
            runs.back().count += piece.count;
        } else {
            runs.push_back(piece);
        }
    }
    if (runs.size() > std::numeric_limits<std::uint16_t>::max()) {
        classfile::throw_format_error("Too many runs of reference fields in class file {}", type.name());
    }
    const std::span<reference_run> kept = type.owner->arena().make_array<reference_run>(runs.size());
    std::copy(runs.begin(), runs.end(), kept.begin());
    type.runs = kept.data();
    type.run_count = static_cast<std::uint16_t>(kept.size());
}

/// By the layout's placer, whose work is checked since a mistake would corrupt the heap.
inline void place_group(const object_layout& layout, const field_group& group, field_space& space) {
    if (group.fields.empty()) return;
    if (layout.place_fields == nullptr) return pack_fields(group, space);
    const field_space before = space;
    layout.place_fields(group, space);
    if (const std::string_view law = broken_placement_law(group, before, space); !law.empty()) {
        fatal(formatted("the layout misplaced the fields of {}, and must keep this law: {}", group.class_name, law));
    }
}

/// Each contended group has padding on both sides, and so has the whole of a contended class.
inline void place_instance_fields(const runtime& vm, const java_class& type, std::span<field* const> own,
                                  field_space& space) {
    const object_layout& layout = vm.heap->layout();
    const auto runs = type.reference_runs();
    const auto place = [&](std::span<field* const> fields) {
        const bool follows_reference =
            !runs.empty() && runs.back().offset + runs.back().count * layout.reference_size == space.end;
        place_group(layout, {type.name(), type.file, fields, layout.reference_size, follows_reference}, space);
    };
    const contended_fields contended{vm.settings, type, own};
    const std::uint32_t padding = vm.settings.contended_padding_width;
    if (contended.is_whole_class) space.pad(padding);
    place(contended.others);
    for (const std::vector<field*>& group : contended.groups) {
        space.pad(padding);
        place(group);
    }
    if (contended.is_whole_class || !contended.groups.empty()) space.pad(padding);
}

inline void lay_out_instance(const runtime& vm, java_class& type, std::span<field* const> own) {
    const object_layout& layout = vm.heap->layout();
    class_linkage& linkage = *type.linkage;
    type.kind = shape_kind_of(type);
    linkage.fields_end = layout.header_size;
    if (const java_class* const super = type.super) {
        type.runs = super->runs;
        type.run_count = super->run_count;
        linkage.fields_end = super->linkage->fields_end;
        linkage.gaps = super->linkage->gaps;
    }
    field_space space{linkage.fields_end, {linkage.gaps.begin(), linkage.gaps.end()}};
    place_instance_fields(vm, type, own, space);
    if (space.end > largest_instance) classfile::throw_format_error("Instances of {} would be too large", type.name());
    if (!own.empty() || space.end != linkage.fields_end) {
        linkage.gaps = type.owner->arena().copy_array<gap>(space.gaps);
        linkage.fields_end = space.end;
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
    lay_out_instance(vm, type, instance_fields);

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
