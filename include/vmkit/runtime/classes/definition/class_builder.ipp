#pragma once

#include <algorithm>
#include <unordered_set>

#include <vmkit/runtime/classes/definition/class_builder.hpp>
#include <vmkit/runtime/classes/linking/linking_state.hpp>

namespace vmkit::classes {

inline std::span<low_ptr<java_class>> keep_list(metadata_arena& arena, std::span<java_class* const> list) {
    const auto kept = arena.make_array<low_ptr<java_class>>(list.size());
    std::copy(list.begin(), list.end(), kept.begin());
    return kept;
}

VMKIT_DECL std::vector<java_class*> list_interfaces(const supertypes& parents) {
    const std::span<low_ptr<java_class>> inherited = parents.super->linkage->all_interfaces;
    std::vector<java_class*> all{inherited.begin(), inherited.end()};
    std::unordered_set<const java_class*> listed{all.begin(), all.end()};
    const auto add = [&](java_class* each) {
        if (listed.insert(each).second) all.push_back(each);
    };
    for (java_class* direct : parents.interfaces) {
        for (java_class* indirect : direct->linkage->all_interfaces) add(indirect);
        add(direct);
    }
    return all;
}

inline std::span<low_ptr<java_class>> gather_interfaces(metadata_arena& arena, const supertypes& parents) {
    if (parents.super == nullptr) return {};
    const std::span<low_ptr<java_class>> inherited = parents.super->linkage->all_interfaces;
    if (parents.interfaces.empty()) return inherited;
    const std::vector<java_class*> all = list_interfaces(parents);
    return all.size() == inherited.size() ? inherited : keep_list(arena, all);
}

inline bool needs_finalizer(const java_class& type) {
    const method* const finalize = type.declared_method("finalize", "()V");
    if (finalize == nullptr || !is_overridable_kind(*finalize)) {
        return type.super != nullptr && type.super->has_finalizer;
    }
    const auto code = type.file->code(type.file->methods[finalize->index]);
    constexpr std::uint8_t return_opcode = 0xb1;
    return !code || code->bytes.size() != 1 || code->bytes[0] != return_opcode;
}

VMKIT_DECL java_class& allocate_class(const runtime& vm, class_owner& owner, package& home, const supertypes& parents,
                                      std::span<method* const> vtable) {
    metadata_arena& arena = owner.arena();
    const std::size_t size = sizeof(java_class) + vtable.size() * sizeof(low_ptr<method>);
    const std::size_t alignment = std::max(alignof(java_class), vm.heap->layout().class_alignment());
    java_class& type = *::new (arena.allocate(size, alignment)) java_class{};
    class_linkage& linkage = arena.make<class_linkage>();
    type.self = &type;
    type.linkage = &linkage;
    type.owner = &owner;
    type.owner_reached = owner.reached_flag();
    type.defining_loader = home.in_module->defining_loader;
    type.home_package = &home;
    type.cache.entries = linkage.selectors.entries = vm.classes->linking().empty_cache;
    type.check_offset = offset_of(&java_class::self);
    type.vtable_size = static_cast<std::uint32_t>(vtable.size());
    std::uninitialized_copy(vtable.begin(), vtable.end(), type.vtable());

    type.super = parents.super;
    type.interfaces = keep_list(arena, parents.interfaces);
    linkage.all_interfaces = gather_interfaces(arena, parents);
    if (parents.super != nullptr) {
        type.display = parents.super->display;
        linkage.depth = parents.super->linkage->depth + 1;
        linkage.is_magic_accessor = parents.super->linkage->is_magic_accessor;
    }
    return type;
}

VMKIT_DECL java_class& build_class(runtime& vm, class_owner& owner, package& home, const classfile::class_file& file,
                                   const supertypes& parents) {
    const method_tables tables = build_methods(vm, owner.arena(), file, parents.super, home);
    java_class& type = allocate_class(vm, owner, home, parents, tables.vtable);
    class_linkage& linkage = *type.linkage;
    type.file = &file;
    type.name_text = file.name();
    type.flags = file.flags;
    if (!type.is_interface() && linkage.depth < java_class::display_size) {
        type.display[linkage.depth] = &type;
        type.check_offset = offset_of(&java_class::display) + linkage.depth * sizeof(low_ptr<java_class>);
    }
    if (type.defining_loader->is_boot() && type.name() == "jdk/internal/reflect/MagicAccessorImpl") {
        linkage.is_magic_accessor = true;
    }

    type.methods = tables.methods;
    linkage.method_index = tables.index;
    for (method& each : type.methods) {
        each.holder = &type;
        if (each.is_static()) continue;
        linkage.declares_final_methods |= each.is_final() && !each.is_private();
        linkage.declares_default_methods |= type.is_interface() && !each.is_abstract();
    }
    type.has_finalizer = !type.is_interface() && needs_finalizer(type);
    lay_out_fields(vm, type);
    return type;
}

}  // namespace vmkit::classes
