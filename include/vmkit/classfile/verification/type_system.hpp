#pragma once

#include <cstdint>
#include <forward_list>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/classfile/text_interner.hpp>
#include <vmkit/classfile/verification/rejection.hpp>
#include <vmkit/classfile/verification/type.hpp>
#include <vmkit/classfile/verifier.hpp>

namespace vmkit::classfile::verification {

struct method_type {
    std::span<const type> parameters;  ///< One for each value. Valid until the next `method_type_at`.
    type result;                       ///< `top` for void.
};

/// The types that one class mentions, and which is assignable to which. Each text in the pool is parsed once.
class type_system {
public:
    type_system(const class_file& file, class_hierarchy& hierarchy, std::string_view hidden_name)
        : pool_{file.pool},
          hierarchy_{hierarchy},
          name_in_file_{file.name()},
          parsed_(pool_.size()),
          object_{named("java/lang/Object")},
          throwable_{named("java/lang/Throwable")},
          current_{named(hidden_name.empty() ? name_in_file_ : hidden_name)} {}

    type object() const { return object_; }
    type throwable() const { return throwable_; }
    type current() const { return current_; }

    /// `name` must outlive this object.
    type named(std::string_view name) { return {kind::named, names_.intern(name)}; }
    std::string_view name_of(type of) const { return of.which() == kind::named ? names_[of.payload()] : ""; }
    bool is_array(type of) const { return name_of(of).starts_with('['); }

    type class_at(std::size_t class_index) {
        const std::uint16_t text = name_index_of(class_index);
        type& known = parsed_[text].as_class;
        if (known == kind::top) known = pool_.utf8(text) == name_in_file_ ? current_ : named(pool_.utf8(text));
        return known;
    }

    type array_of_class_at(std::size_t class_index) {
        const std::string_view element = name_of(class_at(class_index));
        type& known = parsed_[name_index_of(class_index)].as_array;
        if (known != kind::top) return known;
        if (element.find_first_not_of('[') >= 255) {
            reject("Illegal anewarray instruction, array has more than 255 dimensions");
        }
        made_names_.push_front(element.starts_with('[') ? formatted("[{}", element) : formatted("[L{};", element));
        return known = named(made_names_.front());
    }

    type field_type_at(std::uint16_t descriptor_index) {
        const std::string_view descriptor = pool_.utf8(descriptor_index);
        type& known = parsed_[descriptor_index].as_field;
        if (known == kind::top) known = described_by(descriptor);
        return known;
    }

    method_type method_type_at(std::uint16_t descriptor_index) {
        const std::string_view descriptor = pool_.utf8(descriptor_index);
        parsed_text& known = parsed_[descriptor_index];
        if (known.signature_end == 0) {
            known.signature_start = static_cast<std::uint32_t>(signatures_.size());
            for (const std::string_view each : parameters{descriptor}) signatures_.push_back(described_by(each));
            signatures_.push_back(described_by(return_descriptor(descriptor)));
            known.signature_end = static_cast<std::uint32_t>(signatures_.size());
        }
        const type* result = &signatures_[known.signature_end - 1];
        return {{&signatures_[known.signature_start], result}, *result};
    }

    type component_of(type array) { return described_by(name_of(array).substr(1)); }

    bool is_assignable(type from, type to) {
        if (from == to || to == kind::top) return true;
        if (to.which() != kind::named) return false;
        if (from.which() != kind::named) return from == kind::null;
        if (to == object_) return true;
        const std::uint64_t pair = std::uint64_t{from.bits()} << 32 | to.bits();
        if (proven_.contains(pair)) return true;
        if (!is_subtype(from, to)) return false;
        proven_.insert(pair);
        return true;
    }

    std::string describe(type of) const {
        constexpr const char* words[] = {
            "top", "integer", "float", "long", "double", "half of a long or double", "null", "", "uninitializedThis"};
        if (of.which() == kind::named) return formatted("'{}'", name_of(of));
        if (of.which() == kind::uninitialized) return formatted("uninitialized {}", of.payload());
        return words[static_cast<int>(of.which())];
    }

    std::string describe_constant(type of, std::size_t index) const {
        return formatted("{} (constant pool {})", describe(of), index);
    }

private:
    struct parsed_text {
        type as_class;
        type as_array;
        type as_field;
        std::uint32_t signature_start = 0;
        std::uint32_t signature_end = 0;
    };

    std::uint16_t name_index_of(std::size_t class_index) const {
        if (pool_.tag(class_index) != constant_tag::class_) reject_constant(class_index);
        const std::uint16_t text = read_u2(pool_.entry(class_index, constant_tag::class_));
        pool_.entry(text, constant_tag::utf8);
        return text;
    }

    type described_by(std::string_view descriptor) {
        const basic_type basic = basic_type_of(descriptor);
        return basic == basic_type::reference ? named(class_name_of(descriptor)) : primitive_type(basic);
    }

    /// The order of the questions decides which classes get loaded, and programs depend on that being few.
    bool is_subtype(type from, type to) {
        if (is_array(to)) {
            if (!is_array(from)) return false;
            const type from_component = component_of(from);
            const type to_component = component_of(to);
            return from_component.is_reference() && to_component.is_reference() &&
                   is_assignable(from_component, to_component);
        }
        const std::string_view target = name_of(to);
        if (hierarchy_.is_interface(target)) {
            return !is_array(from) || target == "java/lang/Cloneable" || target == "java/io/Serializable";
        }
        return !is_array(from) && hierarchy_.is_subclass(name_of(from), target);
    }

    const constant_pool& pool_;
    class_hierarchy& hierarchy_;
    std::string_view name_in_file_;
    text_interner names_;
    std::forward_list<std::string> made_names_;
    std::vector<parsed_text> parsed_;
    std::vector<type> signatures_;
    std::unordered_set<std::uint64_t> proven_;
    type object_;
    type throwable_;
    type current_;
};

}  // namespace vmkit::classfile::verification
