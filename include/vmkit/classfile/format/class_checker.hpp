#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/classfile/format/attribute_checker.hpp>
#include <vmkit/classfile/format/duplicates.hpp>
#include <vmkit/classfile/format/modifiers.hpp>
#include <vmkit/classfile/format/pool_checker.hpp>
#include <vmkit/classfile/text_interner.hpp>

namespace vmkit::classfile::format {

/// Format checking (JVMS 4.8) of an indexed class.
class class_checker {
public:
    class_checker(const class_file& file, bool lenient)
        : file_{file},
          is_strict_{!lenient},
          pool_{file, lenient},
          attributes_{file, pool_},
          text_numbers_(file.pool.size(), unnumbered) {}

    void run() {
        pool_.check_entries();
        check_header();
        check_interfaces();
        for (const member& field : file_.fields) check_field(field);
        for (const member& method : file_.methods) check_method(method);
        if (is_strict_) {
            check_unique(file_.fields, "field");
            check_unique(file_.methods, "method");
        }
        attributes_.check_class();
    }

private:
    static constexpr std::uint16_t unnumbered = UINT16_MAX;
    static constexpr unsigned max_argument_slots = 255;

    [[noreturn]] static void refuse_flags(std::string_view complaint, unsigned flags) {
        throw_format_error("{}: 0x{:X}", complaint, flags);
    }

    void check_header() const {
        constexpr std::string_view object = "java/lang/Object";
        if (is_strict_ && !are_legal_class_flags(file_.flags, file_.major_version))
            refuse_flags("Illegal class modifiers", file_.flags);
        if (file_.name().starts_with('[')) throw_format_error("Bad class name");
        if (file_.super_class_index == 0 && file_.name() != object) throw_format_error("Invalid superclass index 0");
        if (file_.super_name().starts_with('[')) throw_format_error("Bad superclass name");
        if (file_.is(acc_interface) && file_.super_name() != object) {
            throw_format_error("Interfaces must have java.lang.Object as superclass");
        }
    }

    void check_interfaces() {
        keys_.clear();
        for (const std::uint16_t index : file_.interfaces) {
            if (file_.pool.class_name(index).starts_with('[')) throw_format_error("Bad interface name");
            keys_.push_back(number_of(read_u2(file_.pool.entry(index, constant_tag::class_))));
        }
        if (const auto twice = find_duplicate(keys_); twice && is_strict_) {
            throw_format_error("Duplicate interface name \"{}\"", texts_[first_of(*twice)]);
        }
    }

    void check_field(const member& field) {
        pool_.check_field(field.name_index, field.descriptor_index);
        if (is_strict_ && !has_legal_field_flags(file_, field))
            refuse_flags(formatted("Field {} has illegal modifiers", file_.name(field)), field.flags);
        attributes_.check_member(field, field.is(acc_static) ? on_static_field : on_instance_field);
    }

    void check_method(const member& method) {
        const std::string_view name = file_.name(method);
        if (name == "<init>" && file_.is(acc_interface))
            throw_format_error("Interface cannot have a method named <init>");
        const unsigned argument_slots =
            pool_.check_method(method.name_index, method.descriptor_index) + (method.is(acc_static) ? 0 : 1);
        if (name == "<clinit>") {
            if (!method.is(acc_static)) throw_format_error("Method <clinit> is not static");
        } else if (is_strict_ && !has_legal_method_flags(file_, method)) {
            refuse_flags(formatted("Method {} has illegal modifiers", name), method.flags);
        }
        if (argument_slots > max_argument_slots) throw_format_error("Too many arguments in method signature");

        if (is_strict_) attributes_.check_member(method, on_method);
        const auto code = file_.code(method);
        if (method.is(acc_native | acc_abstract)) {
            if (code) throw_format_error("Code attribute in native or abstract methods");
        } else if (!code) {
            throw_format_error("Absent Code attribute in method that is not native or abstract");
        } else if (argument_slots > code->max_locals) {
            throw_format_error("Arguments can't fit into locals");
        }
    }

    void check_unique(std::span<const member> members, const char* kind) {
        if (members.size() < 2) return;
        keys_.clear();
        for (const member& each : members) {
            keys_.push_back(key_of(number_of(each.name_index), number_of(each.descriptor_index)));
        }
        if (const auto twice = find_duplicate(keys_)) {
            throw_format_error("Duplicate {} name \"{}\" with signature \"{}\"", kind, texts_[first_of(*twice)],
                               texts_[second_of(*twice)]);
        }
    }

    /// A pool may hold one text at several indexes.
    std::uint16_t number_of(std::uint16_t text_index) {
        const std::string_view text = file_.pool.utf8(text_index);
        std::uint16_t& number = text_numbers_[text_index];
        if (number == unnumbered) number = static_cast<std::uint16_t>(texts_.intern(text));
        return number;
    }

    const class_file& file_;
    const bool is_strict_;
    pool_checker pool_;
    attribute_checker attributes_;
    text_interner texts_;
    std::vector<std::uint16_t> text_numbers_;
    std::vector<row_key> keys_;
};

}  // namespace vmkit::classfile::format
