#pragma once

#include <stdexcept>

#include <vmkit/classfile/writing/type_state.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::classfile {

namespace writing {

inline bool is_constructed(std::string_view type) {
    return type.starts_with('L') || type.starts_with('[') || type == type_state::null;
}

inline std::string merged(const std::string& one, const std::string& other, const supertype_finder& common_supertype) {
    if (one == other) return one;
    if (!is_constructed(one) || !is_constructed(other)) {
        throw std::logic_error{formatted("paths meet with {} and {} on the stack", one, other)};
    }
    if (one == type_state::null) return other;
    return other == type_state::null ? one : common_supertype(one, other);
}

}  // namespace writing

VMKIT_DECL std::string descriptor_of_class(std::string_view internal_name) {
    return internal_name.starts_with('[') ? std::string{internal_name} : formatted("L{};", internal_name);
}

VMKIT_DECL std::string_view type_state::widened(std::string_view descriptor) {
    return descriptor == "Z" || descriptor == "B" || descriptor == "C" || descriptor == "S" ? "I" : descriptor;
}

VMKIT_DECL void type_state::merge(const type_state& other, const supertype_finder& common_supertype) {
    if (stack.size() != other.stack.size()) {
        throw std::logic_error{
            formatted("paths meet with {} and {} values on the stack", stack.size(), other.stack.size())};
    }
    for (std::size_t i = 0; i < stack.size(); ++i)
        stack[i] = writing::merged(stack[i], other.stack[i], common_supertype);
    merge_locals(other);
}

VMKIT_DECL void type_state::merge_locals(const type_state& other) {
    for (std::size_t slot = 0; slot < locals.size(); ++slot) {
        if (slot >= other.locals.size() || locals[slot] != other.locals[slot]) locals[slot] = unusable;
    }
}

VMKIT_DECL std::vector<std::string> type_state::listed_locals() const {
    std::vector<std::string> listed;
    for (std::size_t slot = 0; slot < locals.size(); slot += slots_of(kind_of(locals[slot]))) {
        listed.push_back(locals[slot]);
    }
    while (!listed.empty() && listed.back() == unusable) listed.pop_back();
    return listed;
}

}  // namespace vmkit::classfile
