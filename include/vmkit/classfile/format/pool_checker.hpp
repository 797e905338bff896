#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/classfile/names.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::classfile::format {

/// Checks the constant pool, and the texts in it for each role that they are given. It remembers what has passed,
/// so a long text costs its length once, however many entries name it.
class pool_checker {
public:
    pool_checker(const class_file& file, bool lenient)
        : file_{file}, pool_{file.pool}, rules_{rules_for(file, lenient)}, texts_(pool_.size()) {}

    void check_entries() {
        for (std::size_t index = 1; index < pool_.size(); ++index) check_entry(index);
    }

    void check_field_name(std::size_t index) { check_text(index, field_name, is_field_name, "field name"); }
    void check_field_descriptor(std::size_t index) {
        check_text(index, field_descriptor, is_field_descriptor, "field signature");
    }

    void check_field(std::size_t name_index, std::size_t descriptor_index) {
        check_field_name(name_index);
        if (!passes(descriptor_index, field_descriptor, is_field_descriptor)) {
            refuse_signature("Field", pool_.utf8(name_index), pool_.utf8(descriptor_index));
        }
    }

    /// Returns the slots that the parameters take.
    unsigned check_method(std::size_t name_index, std::size_t descriptor_index) {
        check_text(name_index, method_name, is_method_name, "method name");
        const std::string_view name = pool_.utf8(name_index);
        const unsigned slots = check_method_type(descriptor_index, name);
        const std::string_view descriptor = pool_.utf8(descriptor_index);
        const bool takes_nothing = name == "<clinit>" && file_.major_version >= version::java_7;
        if (name.starts_with('<') && (!descriptor.ends_with('V') || (takes_nothing && slots != 0))) {
            refuse_signature("Method", name, descriptor);
        }
        return slots;
    }

private:
    enum role : std::uint8_t {
        class_name = 1,
        field_name = 2,
        method_name = 4,
        field_descriptor = 8,
        method_descriptor = 16,
    };

    struct text_state {
        std::uint8_t passed_roles = 0;
        unsigned parameter_slots = 0;
    };

    static name_rules rules_for(const class_file& file, bool lenient) {
        if (lenient) return name_rules::lenient;
        return file.major_version < version::java_5 ? name_rules::identifiers : name_rules::unqualified;
    }

    [[noreturn]] static void refuse_text(const char* role_name, std::string_view text) {
        throw_format_error("Illegal {} \"{}\"", role_name, text);
    }

    [[noreturn]] static void refuse_signature(const char* kind, std::string_view name, std::string_view descriptor) {
        throw_format_error("{} \"{}\" has illegal signature \"{}\"", kind, name, descriptor);
    }

    bool passes(std::size_t index, role as, bool is_legal(std::string_view, name_rules)) {
        const std::string_view text = pool_.utf8(index);
        if ((texts_[index].passed_roles & as) == 0 && !is_legal(text, rules_)) return false;
        texts_[index].passed_roles |= as;
        return true;
    }

    void check_text(std::size_t index, role as, bool is_legal(std::string_view, name_rules), const char* role_name) {
        if (!passes(index, as, is_legal)) refuse_text(role_name, pool_.utf8(index));
    }

    unsigned check_method_type(std::size_t index, std::string_view member_name = {}) {
        const std::string_view text = pool_.utf8(index);
        text_state& state = texts_[index];
        if ((state.passed_roles & method_descriptor) == 0) {
            const auto slots = check_method_descriptor(text, rules_);
            if (!slots && member_name.empty()) refuse_text("method signature", text);
            if (!slots) refuse_signature("Method", member_name, text);
            state.passed_roles |= method_descriptor;
            state.parameter_slots = *slots;
        }
        return state.parameter_slots;
    }

    void check_entry(std::size_t index) {
        using enum constant_tag;
        const constant_tag tag = pool_.tag(index);
        if (tag >= method_handle && file_.major_version < (tag == dynamic ? version::java_11 : version::java_7)) {
            throw_format_error("Class file version does not support constant tag {}", static_cast<int>(tag));
        }
        switch (tag) {
        case utf8:
            if (!modified_utf8::is_valid(pool_.utf8(index), file_.major_version <= last_version_with_overlong_text)) {
                throw_format_error("Illegal UTF8 string in constant pool");
            }
            break;
        case class_: check_text(read_u2(pool_.entry(index, tag)), class_name, is_class_name, "class name"); break;
        case string: pool_.string(index); break;
        case field_ref:
        case method_ref:
        case interface_method_ref: check_member_ref(index, tag); break;
        case name_and_type: check_name_and_type(pool_.entry(index, tag)); break;
        case method_handle: check_method_handle(index); break;
        case method_type: check_method_type(read_u2(pool_.entry(index, tag))); break;
        case dynamic:
        case invoke_dynamic:
            check_descriptor_kind(pool_.dynamic(index).descriptor, tag == invoke_dynamic);
            check_bootstrap_index(pool_.dynamic(index).bootstrap_index);
            break;
        case module:
        case package: throw_format_error("Unknown constant tag {}", static_cast<int>(tag));
        default: break;
        }
    }

    void check_bootstrap_index(std::size_t index) const {
        if (index < file_.bootstrap_offsets.size()) return;
        if (!file_.attribute(file_, "BootstrapMethods")) throw_format_error("Missing BootstrapMethods attribute");
        throw_format_error("Short length on BootstrapMethods");
    }

    void check_name_and_type(const std::uint8_t* entry) {
        const std::uint16_t name_index = read_u2(entry);
        const std::uint16_t descriptor_index = read_u2(entry + 2);
        if (pool_.utf8(descriptor_index).starts_with('(')) {
            check_method(name_index, descriptor_index);
        } else {
            check_field(name_index, descriptor_index);
        }
    }

    static void check_descriptor_kind(std::string_view descriptor, bool of_method) {
        if (descriptor.starts_with('(') == of_method) return;
        throw_format_error("Illegal {} signature \"{}\"", of_method ? "method" : "field", descriptor);
    }

    void check_member_ref(std::size_t index, constant_tag tag) const {
        const member_ref_constant ref = pool_.member_ref(index);
        check_descriptor_kind(ref.descriptor, tag != constant_tag::field_ref);
        if (tag == constant_tag::method_ref && ref.name == "<clinit>") {
            throw_format_error("Bad method name at constant pool index {}", index);
        }
    }

    void check_method_handle(std::size_t index) const {
        const auto [kind, member_index] = pool_.method_handle(index);
        if (!can_refer_to(kind, pool_.tag(member_index))) {
            throw_format_error("Bad method handle kind at constant pool index {}", index);
        }
        if (kind < reference_kind::invoke_virtual || kind == reference_kind::invoke_interface) return;
        if ((pool_.member_ref(member_index).name == "<init>") != (kind == reference_kind::new_invoke_special)) {
            throw_format_error("Bad method name at constant pool index {}", member_index);
        }
    }

    bool can_refer_to(reference_kind kind, constant_tag target) const {
        using enum reference_kind;
        switch (kind) {
        case get_field:
        case get_static:
        case put_field:
        case put_static: return target == constant_tag::field_ref;
        case invoke_virtual:
        case new_invoke_special: return target == constant_tag::method_ref;
        case invoke_static:
        case invoke_special:
            return target == constant_tag::method_ref ||
                   (target == constant_tag::interface_method_ref && file_.major_version >= version::java_8);
        case invoke_interface: return target == constant_tag::interface_method_ref;
        }
        return false;
    }

    static constexpr std::uint16_t last_version_with_overlong_text = 47;

    const class_file& file_;
    const constant_pool& pool_;
    name_rules rules_;
    std::vector<text_state> texts_;
};

}  // namespace vmkit::classfile::format
