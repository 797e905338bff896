#pragma once

#include <vector>

#include <vmkit/runtime/classes/linking/class_linkage.hpp>

// The searches that resolution, selection and linking share. None of them loads or collects.
namespace vmkit::classes {

/// JVMS 5.4.3.3: the superinterface methods that no other one's interface extends.
inline std::vector<method*> maximally_specific_methods(const java_class& type, const method_key& key) {
    std::vector<method*> found;
    for (const java_class* each : type.linkage->all_interfaces) {
        method* const declared = key.declared_in(*each);
        if (declared == nullptr || !is_overridable_kind(*declared)) continue;
        // An interface is listed after those that it extends, so it can only displace earlier ones.
        std::erase_if(found, [&](const method* earlier) { return each->is_subtype_of(*earlier->holder); });
        found.push_back(declared);
    }
    return found;
}

/// What a class inherits from its superinterfaces alone.
struct interface_choice {
    /// The only default method, or else any of the candidates. Null if there is none.
    method* chosen = nullptr;
    /// Empty unless there is more than one default method.
    std::vector<method*> conflicting{};

    method* unless_in_conflict() const { return conflicting.empty() ? chosen : nullptr; }
};

inline interface_choice choose_among_interfaces(const java_class& type, const method_key& key) {
    std::vector<method*> candidates = maximally_specific_methods(type, key);
    if (candidates.empty()) return {};
    method* const any = candidates.front();
    std::erase_if(candidates, [](const method* each) { return each->is_abstract(); });
    if (candidates.empty()) return {any};
    if (candidates.size() == 1) return {candidates.front()};
    return {candidates.front(), candidates};
}

/// The lowest method in a class or its superclasses that can override a public one.
inline method* find_overrider(const java_class& type, const method_key& key) {
    for (const java_class* each = &type; each != nullptr; each = each->super) {
        method* const declared = key.declared_in(*each);
        if (declared != nullptr && is_overridable_kind(*declared)) return declared;
    }
    return nullptr;
}

/// JVMS 2.9.3.
inline bool is_signature_polymorphic(const method& candidate) {
    constexpr std::uint16_t required = classfile::acc_native | classfile::acc_varargs;
    if ((candidate.flags & required) != required) return false;
    const std::string_view holder = candidate.holder->name();
    return holder == "java/lang/invoke/MethodHandle" || holder == "java/lang/invoke/VarHandle";
}

/// The signature-polymorphic method of that name in `type` itself.
inline method* find_polymorphic_method(const java_class& type, const method_key& key) {
    if (!type.name().starts_with("java/lang/invoke/")) return nullptr;
    return type.linkage->method_index.find(type.methods, key.name_hash, [&](const method& each) {
        return each.name() == key.name && is_signature_polymorphic(each);
    });
}

/// The default method that `type` inherits, an abstract one, or null. Throws IncompatibleClassChangeError on a
/// conflict.
method* select_among_interfaces(thread& self, const java_class& type, const method_key& key);

/// There is one for each set of arguments.
interface_selector& selector_for(thread& self, java_class& named, method& resolved, bool is_special = false);

}  // namespace vmkit::classes
