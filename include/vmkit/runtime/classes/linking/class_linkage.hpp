#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string_view>

#include <vmkit/runtime/classes/definition/field_packing.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/classes/member_index.hpp>

namespace vmkit {

struct class_linkage {
    /// Every superinterface, each after its own. Shared with the superclass if this class adds none.
    std::span<low_ptr<java_class>> all_interfaces;
    std::span<const classes::gap> gaps;
    /// The thread that is initialising the class.
    std::atomic<const thread*> initializer{nullptr};
    /// From a method's address to the selector for calls that name it through this class.
    type_cache selectors;
    classes::member_index method_index;
    classes::member_index field_index;
    /// One word for each constant, made on first use: see `pool_cache`.
    low_ptr<std::atomic<std::uint32_t>> resolved;
    /// Null until it is asked for.
    low_ptr<java_class> nest_host;
    /// The cause of the NoClassDefFoundErrors that follow a failed initialisation, if one could be made.
    low_ptr<root_cell> initialization_error;
    low_ptr<java_class> older_in_owner;
    /// Where the last instance field ends.
    std::uint32_t fields_end = 0;
    /// How many superclasses it has.
    std::uint32_t depth = 0;
    /// What Class.getModifiers answers, or -1 until it is asked.
    std::atomic<std::int16_t> source_modifiers{-1};
    bool is_magic_accessor = false;
    bool declares_default_methods = false;
    bool declares_final_methods = false;
    /// Whether unloading has to look through its type cache.
    bool caches_unloadable_class = false;
};

namespace classes {

/// A method's name and descriptor, hashed once for a search through many classes.
struct method_key {
    std::string_view name;
    std::string_view descriptor;
    std::uint32_t name_hash = hash_name(name);

    static method_key of(const method& model) { return {model.name(), model.descriptor(), model.name_hash}; }

    method* find_in(std::span<method> methods, const member_index& index) const {
        return index.find(methods, name_hash, [this](const method& each) {
            return each.name_hash == name_hash && each.descriptor() == descriptor && each.name() == name;
        });
    }
    method* declared_in(const java_class& type) const { return find_in(type.methods, type.linkage->method_index); }
};

/// Whether a method can override, or be overridden by, another.
inline bool is_overridable_kind(const method& candidate) {
    return !candidate.is_static() && !candidate.is_private() && !candidate.name().starts_with('<');
}

/// JVMS 5.4.5, without its transitive case.
inline bool is_overridable_from(const method& inherited, const package* from) {
    return inherited.is_public() || inherited.is_protected() || inherited.holder->home_package == from;
}

/// The type itself unless it is an array class.
inline const java_class& element_type_of(const java_class& type) {
    const java_class* element = &type;
    while (element->component != nullptr) element = element->component;
    return *element;
}

}  // namespace classes

}  // namespace vmkit
