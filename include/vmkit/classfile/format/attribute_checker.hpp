#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/classfile/format/attribute_rules.hpp>
#include <vmkit/classfile/format/duplicates.hpp>
#include <vmkit/classfile/format/indexer.hpp>
#include <vmkit/classfile/format/modifiers.hpp>
#include <vmkit/classfile/format/pool_checker.hpp>

namespace vmkit::classfile::format {

/// Checks attributes against `attribute_rules`. A pool accessor whose result is dropped is called for its check.
class attribute_checker {
public:
    attribute_checker(const class_file& file, pool_checker& texts) : file_{file}, pool_{file.pool}, texts_{texts} {}

    void check_class() { check_list(file_, on_class); }

    void check_member(const member& owner, place where) {
        member_ = &owner;
        check_list(owner, where);
    }

private:
    void check_list(const attribute_owner& owner, place where) {
        byte_cursor in{file_.bytes.subspan(owner.attributes_offset)};
        check_list(in, where);
    }

    void check_list(byte_cursor& in, place where) {
        std::bitset<std::size(attribute_rules)> seen;
        for (unsigned left = in.u2(); left != 0; --left) {
            const std::string_view name = pool_.utf8(in.u2());
            const std::uint32_t length = in.u4();
            byte_cursor body{in.take(length)};
            const attribute_rule* rule = find_attribute_rule(name, where, file_.major_version);
            if (rule == nullptr) continue;
            const auto number = static_cast<std::size_t>(rule - attribute_rules);
            if (seen[number] && !rule->may_repeat)
                throw_format_error("Multiple {} attributes{}", name, owner_at(where));
            seen[number] = true;
            if (!is_filled_by(rule->holds, body)) throw_format_error("Wrong {} attribute length {}", name, length);
        }
    }

    std::string owner_at(place where) const {
        if (where == on_class) return {};
        if (where == on_component) return formatted(" for record component {}", file_.name(*member_));
        return formatted("{}{}", (where & on_field) != 0 ? " for field " : " for method ", file_.name(*member_));
    }

    /// Checks an attribute's content, and returns whether it ends where the attribute does.
    bool is_filled_by(content holds, byte_cursor& body) {
        try {
            check_content(holds, body);
        } catch (const truncation_error&) {
            return false;
        }
        return body.at_end();
    }

    void check_content(content holds, byte_cursor& in) {
        switch (holds) {
        case content::nothing: return;
        case content::text_index: pool_.utf8(in.u2()); return;
        case content::exceptions: return check_class_list(in, "Exception");
        case content::constant_value: return check_constant_value(in.u2());
        case content::code: return check_code(in);
        case content::line_numbers: return check_line_numbers(in);
        case content::local_variables: return check_variables(in, variables_, true);
        case content::local_variable_types: return check_variables(in, generic_variables_, false);
        case content::method_parameters: in.rows<method_parameter>(in.u1()); return;
        case content::inner_classes: return check_inner_classes(in);
        case content::nest_host:
            note_nest_attribute("NestHost");
            if (const std::uint16_t host = in.u2(); in.at_end()) check_class_index(host, "Nest-host");
            return;
        case content::nest_members: note_nest_attribute("NestMembers"); return check_class_list(in, "Nest member");
        case content::enclosing_method:
            pool_.class_name(in.u2());
            if (const std::uint16_t method = in.u2(); method != 0) pool_.name_and_type(method);
            return;
        case content::permitted_subclasses:
            if (file_.is(acc_final)) throw_format_error("PermittedSubclasses attribute in final class");
            return check_class_list(in, "Permitted subclass");
        // The indexer has measured these two.
        case content::bootstrap_methods: check_bootstrap_methods(); break;
        case content::record: check_record_components(); break;
        case content::opaque: break;
        }
        in.take(in.remaining());
    }

    void check_class_index(std::uint16_t index, std::string_view role) const {
        if (pool_.tag(index) == constant_tag::class_) return;
        throw_format_error("{} class_info_index {} has bad constant type", role, index);
    }

    void check_class_list(byte_cursor& in, std::string_view role) const {
        for (const std::uint16_t index : in.counted_rows<index_row>()) check_class_index(index, role);
    }

    void note_nest_attribute(std::string_view name) {
        if (!nest_attribute_.empty()) throw_format_error("Conflicting {} and {} attributes", nest_attribute_, name);
        nest_attribute_ = name;
    }

    void check_constant_value(std::uint16_t index) const {
        if (index == 0 || pool_.tag(index) != constant_tag_for(file_.descriptor(*member_))) {
            throw_format_error("Inconsistent constant value type");
        }
    }

    static constant_tag constant_tag_for(std::string_view descriptor) {
        switch (basic_type_of(descriptor)) {
        case basic_type::long_: return constant_tag::long_;
        case basic_type::float_: return constant_tag::float_;
        case basic_type::double_: return constant_tag::double_;
        case basic_type::reference:
            if (descriptor != "Ljava/lang/String;") throw_format_error("Bad string initial value");
            return constant_tag::string;
        default: return constant_tag::integer;
        }
    }

    void check_code(byte_cursor& in) {
        in.u2();
        max_locals_ = in.u2();
        code_length_ = in.u4();
        if (code_length_ == 0 || code_length_ > UINT16_MAX) {
            throw_format_error("Invalid method Code length {}", code_length_);
        }
        in.take(code_length_);
        for (const exception_handler handler : in.counted_rows<exception_handler>()) {
            if (handler.start_pc >= handler.end_pc || handler.end_pc > code_length_) {
                throw_format_error("Illegal exception table range");
            }
            if (handler.handler_pc >= code_length_) throw_format_error("Illegal exception table handler");
            if (handler.catch_type_index != 0) pool_.class_name(handler.catch_type_index);
        }
        variables_.clear();
        generic_variables_.clear();
        check_list(in, on_code);
        if (file_.major_version >= version::java_5 && !variables_.empty()) match_variables();
    }

    void check_line_numbers(byte_cursor& in) const {
        for (const line_number_row row : in.counted_rows<line_number_row>()) {
            if (row.start_pc >= code_length_) throw_format_error("Invalid pc in LineNumberTable");
        }
    }

    void check_variables(byte_cursor& in, std::vector<row_key>& keys, bool has_descriptors) {
        for (const local_variable row : in.counted_rows<local_variable>()) {
            if (row.start_pc >= code_length_ || row.length > code_length_ - row.start_pc) {
                throw_format_error("Invalid range of a local variable at pc {}", row.start_pc);
            }
            texts_.check_field_name(row.name_index);
            const std::string_view type = pool_.utf8(row.descriptor_index);
            if (has_descriptors) texts_.check_field_descriptor(row.descriptor_index);
            const unsigned slots = has_descriptors ? slots_of(basic_type_of(type)) : 1;
            if (row.slot + slots > max_locals_) throw_format_error("Invalid index {} of a local variable", row.slot);
            keys.push_back(key_of(row.name_index, row.start_pc, row.length, row.slot));
        }
    }

    void match_variables() {
        const auto name = [this](row_key key) { return pool_.utf8(first_of(key)); };
        if (const auto twice = find_duplicate(variables_)) {
            throw_format_error("Duplicated LocalVariableTable attribute entry for '{}'", name(*twice));
        }
        if (const auto twice = find_duplicate(generic_variables_)) {
            throw_format_error("Duplicated LocalVariableTypeTable attribute entry for '{}'", name(*twice));
        }
        for (const row_key key : generic_variables_) {
            if (std::binary_search(variables_.begin(), variables_.end(), key)) continue;
            throw_format_error("LVTT entry for '{}' does not match any LVT entry", name(key));
        }
    }

    void check_inner_classes(byte_cursor& in) const {
        std::vector<row_key> keys;
        for (const inner_class row : in.counted_rows<inner_class>()) {
            pool_.class_name(row.inner_class_index);
            if (row.outer_class_index != 0 && pool_.class_name(row.outer_class_index).starts_with('[')) {
                throw_format_error("Outer class is an array class in InnerClasses attribute");
            }
            if (row.name_index != 0) pool_.utf8(row.name_index);
            if (row.inner_class_index == row.outer_class_index)
                throw_format_error("Class is both outer and inner class");
            const std::uint16_t flags = effective_class_flags(row.flags & inner_class_modifiers, file_.major_version);
            refuse_module(row.flags, file_.major_version, file_.name());
            if (!are_legal_class_flags(flags, file_.major_version)) {
                throw_format_error("Illegal modifiers of inner class {}", pool_.class_name(row.inner_class_index));
            }
            keys.push_back(key_of(row.inner_class_index, row.outer_class_index, row.name_index, flags));
        }
        if (file_.major_version < version::java_5) {
            in.take(in.remaining());  // Some old compilers padded the attribute.
        } else if (find_duplicate(keys)) {
            throw_format_error("Duplicate entry in InnerClasses attribute");
        }
    }

    void check_bootstrap_methods() const {
        for (std::size_t index = 0; index < file_.bootstrap_offsets.size(); ++index) {
            const bootstrap_specifier specifier = file_.bootstrap_method(index);
            pool_.method_handle(specifier.method_handle_index);
            for (const std::uint16_t argument : specifier.arguments) {
                if (!is_loadable(pool_.tag(argument))) throw_format_error("Bad bootstrap argument index {}", argument);
            }
        }
    }

    static bool is_loadable(constant_tag tag) {
        return (tag >= constant_tag::integer && tag <= constant_tag::string) ||
               (tag >= constant_tag::method_handle && tag <= constant_tag::dynamic);
    }

    void check_record_components() {
        for (const member& component : file_.record_components) {
            check_component_text(component.name_index, "name");
            check_component_text(component.descriptor_index, "descriptor");
            texts_.check_field_name(component.name_index);
            texts_.check_field_descriptor(component.descriptor_index);
            check_member(component, on_component);
        }
    }

    void check_component_text(std::uint16_t index, std::string_view role) const {
        if (pool_.tag(index) == constant_tag::utf8) return;
        throw_format_error("Invalid constant pool index {} for {} in Record attribute", index, role);
    }

    const class_file& file_;
    const constant_pool& pool_;
    pool_checker& texts_;
    /// A class is a nest's host or its member, so it has at most one of their attributes.
    std::string_view nest_attribute_;

    // The member, and the code, whose attributes are being checked.
    const member* member_ = nullptr;
    std::uint32_t code_length_ = 0;
    unsigned max_locals_ = 0;
    std::vector<row_key> variables_;
    std::vector<row_key> generic_variables_;
};

}  // namespace vmkit::classfile::format
