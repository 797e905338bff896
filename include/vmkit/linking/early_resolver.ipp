#pragma once

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/linking/early_resolver.hpp>
#include <vmkit/linking/loading_hazards.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/access.hpp>
#include <vmkit/runtime/classes/linking/method_search.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/classes/pool_cache.hpp>

// The pool remembers a LinkageError for good. So each entry is first tried beside the pool, and handed to it only once
// it is sure to resolve.
namespace vmkit::linking {

namespace detail {

inline bool already_agree(std::string_view descriptor, loader& one, loader& other) {
    const auto agree_on = [&](std::string_view type) {
        if (!classes::loader_constraints::can_constrain(type)) return true;
        const std::string_view name = classfile::class_name_of(type.substr(type.find_first_not_of('[')));
        const java_class* const known = one.find_class(name);
        return known != nullptr && known == other.find_class(name);
    };
    if (&one == &other) return true;
    if (!descriptor.starts_with('(')) return agree_on(descriptor);
    for (const std::string_view parameter : classfile::parameters{descriptor}) {
        if (!agree_on(parameter)) return false;
    }
    return agree_on(classfile::return_descriptor(descriptor));
}

}  // namespace detail

VMKIT_DECL bool is_application_class(const java_class& type) {
    const loader& defining = *type.defining_loader;
    if (type.file == nullptr || defining.is_boot_or_platform() || defining.is_reflection_loader()) return false;
    return !module_of(type).location.starts_with("jrt:/jdk.");  // The JDK's tools are the application loader's.
}

VMKIT_DECL early_resolver::early_resolver(thread& self, java_class& linked)
    : self_{self},
      linked_{linked},
      may_load_{may_ask_early(self, *linked.defining_loader)},
      missed_(linked.file != nullptr ? linked.file->pool.size() : 0) {}

VMKIT_DECL void early_resolver::resolve_all() {
    for (std::size_t index = 1; index < missed_.size(); ++index) resolve(index);
}

VMKIT_DECL bool early_resolver::resolve(std::uint16_t index) {
    using enum classfile::constant_tag;
    if (index >= missed_.size()) return false;
    const rooted outer_exception{self_, self_.exception};
    bool resolved = false;
    try {
        const classfile::constant_tag tag = linked_.file->pool.tag(index);
        if (tag == class_) resolved = try_class(index) != nullptr;
        if (tag == field_ref || tag == method_ref || tag == interface_method_ref) resolved = try_member(index);
    } catch (...) {
        make_exception_pending(self_);
        self_.exception = outer_exception;  // The first use meets the error again, if it lasts.
    }
    return resolved;
}

VMKIT_DECL java_class* early_resolver::try_class(std::uint16_t index) {
    if (index == linked_.file->this_class_index) return &linked_;
    if (missed_[index]) return nullptr;
    missed_[index] = true;
    const std::string_view name = linked_.file->pool.class_name(index);
    if (!may_load_ && find_loaded_class(*linked_.defining_loader, name) == nullptr) return nullptr;
    if (!can_access(linked_, require_class_for(self_, linked_, name))) return nullptr;
    missed_[index] = false;
    return &resolve_class(self_, linked_, index);
}

VMKIT_DECL bool early_resolver::try_member(std::uint16_t index) {
    const classfile::constant_pool& pool = linked_.file->pool;
    java_class* const named = try_class(pool.member_class_index(index));
    if (named == nullptr) return false;
    const classfile::member_ref_constant wanted = pool.member_ref(index);
    classes::pool_cache cache{self_, linked_};

    if (pool.tag(index) == classfile::constant_tag::field_ref) {
        field* const found = find_field(*named, wanted.name, wanted.descriptor);
        if (found == nullptr || !is_harmless(*named, *found)) return false;
        cache.get<field>(index, [&]() -> field& { return *found; });
        return true;
    }
    if (named->is_interface() != (pool.tag(index) == classfile::constant_tag::interface_method_ref)) return false;
    method* const found = find_method(*named, wanted.name, wanted.descriptor);
    if (found == nullptr || classes::is_signature_polymorphic(*found) || !is_harmless(*named, *found)) return false;
    cache.get<method>(index, [&]() -> method& { return *found; });
    return true;
}

/// Whether resolving a member would pass its checks, and settle nothing else.
VMKIT_DECL bool early_resolver::is_harmless(const java_class& named, const member& found) {
    java_class& holder = *found.holder;
    if (!detail::already_agree(found.descriptor(), *linked_.defining_loader, *holder.defining_loader)) return false;
    const bool needs_nests = found.is_private() && &holder != &linked_;
    if (needs_nests && !(knows_nest_host(linked_) && knows_nest_host(holder))) return false;
    return can_access(self_, linked_, named, found);
}

/// A class that fails to load its nest host is its own host from then on.
VMKIT_DECL bool early_resolver::knows_nest_host(java_class& type) {
    const std::uint16_t index = type.file->nest_host();
    if (index == 0 || type.linkage->nest_host.acquire() != nullptr) return true;
    if (&type == &linked_) return try_class(index) != nullptr;
    const java_class* const host = find_loaded_class(*type.defining_loader, type.file->pool.class_name(index));
    return host != nullptr && can_access(type, *host);
}

}  // namespace vmkit::linking
