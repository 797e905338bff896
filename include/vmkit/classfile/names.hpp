#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// Which names and descriptors are legal (JVMS 4.2, 4.3).
namespace vmkit::classfile {

/// Before version 49 a class file's names had to be Java identifiers. `lenient` refuses only what the VM would misread.
enum class name_rules : std::uint8_t { unqualified, identifiers, lenient };

/// The internal name of a class, or the descriptor of an array.
bool is_class_name(std::string_view name, name_rules rules = name_rules::unqualified);
bool is_field_name(std::string_view name, name_rules rules = name_rules::unqualified);
bool is_method_name(std::string_view name, name_rules rules = name_rules::unqualified);
bool is_field_descriptor(std::string_view descriptor, name_rules rules = name_rules::unqualified);

/// The slots that the parameters take, or nothing if this is no method descriptor.
std::optional<unsigned> check_method_descriptor(std::string_view descriptor,
                                                name_rules rules = name_rules::unqualified);

}  // namespace vmkit::classfile
