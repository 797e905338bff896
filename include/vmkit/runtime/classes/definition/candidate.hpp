#pragma once

#include <string>
#include <string_view>

#include <vmkit/runtime/classes/definition/class_builder.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::classes {

/// The name that a hidden class goes by, which its address makes unique.
inline std::string hidden_name(std::string_view name, const java_class& type) {
    return formatted("{}+0x{:016x}", name, address_of(&type));
}

/// A class that is yet to be built, for the checks that may refuse it.
struct candidate {
    const classfile::class_file& file;
    std::string_view name;
    bool is_hidden;
    package& home;
    const supertypes& parents;
    /// Takes no memory until there is an error to describe.
    metadata_arena scratch;

    /// Enough of a class to be named in a message. It lasts as long as the candidate.
    java_class& stand_in() {
        java_class& type = scratch.make<java_class>();
        type.name_text = scratch.copy(is_hidden ? hidden_name(name, type) : std::string{name});
        type.is_hidden = is_hidden;
        type.flags = file.flags;
        type.home_package = &home;
        type.defining_loader = home.in_module->defining_loader;
        return type;
    }
};

}  // namespace vmkit::classes
