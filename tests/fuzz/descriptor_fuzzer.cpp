// What the checks of names accept, the code that trusts them can take apart. Texts survive their conversions.

#include <string>

#include <vmkit/classfile/descriptor.ipp>
#include <vmkit/classfile/names.ipp>
#include <vmkit/support/formatted.ipp>
#include <vmkit/support/modified_utf8.hpp>

#include "fuzz_target.hpp"

namespace {

using namespace vmkit::classfile;

void take_apart(std::string_view text, name_rules rules) {
    if (is_field_descriptor(text, rules)) {
        require(descriptor_length(text) == text.size());
        require(!external_type_name(text).empty());
    }
    if (const auto slots = check_method_descriptor(text, rules)) {
        std::string joined = "(";
        for (const std::string_view parameter : parameters{text}) joined += parameter;
        require(joined + ')' + std::string{return_descriptor(text)} == text);
        require(parameter_slots(text) == *slots);
        require(external_method_name("C", "m", text).ends_with(')'));
    }
    if (is_class_name(text, rules)) require(external_class_name(text).size() == text.size());
}

}  // namespace

void fuzz(std::string_view input) {
    const std::string in_class_file = vmkit::modified_utf8::from_utf8(input);
    require(in_class_file.find('\0') == std::string::npos);
    const std::string standard = vmkit::modified_utf8::to_utf8(in_class_file);
    require(vmkit::modified_utf8::to_utf8(vmkit::modified_utf8::from_utf8(standard)) == standard);
    for (const name_rules rules : {name_rules::unqualified, name_rules::identifiers}) take_apart(in_class_file, rules);
}
