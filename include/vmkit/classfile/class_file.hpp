#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include <vmkit/classfile/access_flags.hpp>
#include <vmkit/classfile/attributes.hpp>
#include <vmkit/classfile/bytes.hpp>
#include <vmkit/classfile/constant_pool.hpp>

namespace vmkit::classfile {

/// The major versions at which the format changed.
namespace version {
inline constexpr std::uint16_t java_1 = 45, java_5 = 49, java_6 = 50, java_7 = 51, java_8 = 52, java_9 = 53,
                               java_11 = 55, java_12 = 56, java_16 = 60, java_17 = 61;
}

/// A field, a method or a record component.
struct member : attribute_owner {
    std::uint16_t flags = 0;
    std::uint16_t name_index = 0;
    std::uint16_t descriptor_index = 0;

    bool is(std::uint16_t any_of) const { return (flags & any_of) != 0; }
};

/// A view over the bytes of a class, made by `read_class`. The bytes and the memory resource must outlive it.
/// Attributes are found and decoded on each call, and no call reads outside the bytes. An attribute that the file's
/// version does not know counts as absent. Where an accessor takes an `attribute_owner`, pass a member or the class.
struct class_file : attribute_owner {
    byte_span bytes;
    constant_pool pool;
    index_table interfaces;
    std::span<const member> fields;
    std::span<const member> methods;
    std::span<const member> record_components;
    std::span<const std::uint32_t> bootstrap_offsets;
    /// Where in `bytes` the constant pool ends, and how much of it is text entries.
    std::uint32_t pool_end = 0;
    std::uint32_t text_size = 0;
    std::uint16_t minor_version = 0;
    std::uint16_t major_version = 0;
    std::uint16_t flags = 0;
    std::uint16_t this_class_index = 0;
    std::uint16_t super_class_index = 0;  ///< Zero for `java/lang/Object`.

    bool is(std::uint16_t any_of) const { return (flags & any_of) != 0; }
    std::string_view name() const { return pool.class_name(this_class_index); }
    /// Empty for `java/lang/Object`.
    std::string_view super_name() const { return super_class_index != 0 ? pool.class_name(super_class_index) : ""; }
    std::string_view name(const member& of) const { return pool.utf8(of.name_index); }
    std::string_view descriptor(const member& of) const { return pool.utf8(of.descriptor_index); }

    /// Calls `visit(name, body)` for each attribute in turn.
    template <class Visit>
    void for_each_attribute(const attribute_owner& owner, Visit visit) const {
        byte_cursor in{bytes.subspan(owner.attributes_offset)};
        for (unsigned left = in.u2(); left != 0; --left) {
            const std::string_view attribute_name = pool.utf8(in.u2());
            visit(attribute_name, in.take(in.u4()));
        }
    }
    /// The body of the first attribute of that name, whatever the file's version.
    std::optional<byte_span> attribute(const attribute_owner& owner, std::string_view attribute_name) const;

    // Of a field.
    /// The index of a static field's initial value, or zero.
    std::uint16_t constant_value(const member& field) const;

    // Of a method.
    std::optional<code_attribute> code(const member& method) const;
    /// The class constants of the `throws` clause.
    index_table exceptions(const member& method) const;
    std::optional<table<method_parameter>> method_parameters(const member& method) const;
    std::optional<byte_span> parameter_annotations(const member& method) const;
    std::optional<byte_span> annotation_default(const member& method) const;

    // Of a method's code.
    /// -1 if the file does not say.
    int line_number(const code_attribute& of, std::size_t bci) const;
    /// Empty if the file does not say. A variable's range includes its end, as in HotSpot's messages.
    std::string_view local_variable_name(const code_attribute& of, std::size_t slot, std::size_t bci) const;
    std::optional<byte_span> stack_map_table(const code_attribute& of) const;

    // Of a member or the class. Annotations are the run-time visible ones, as reflection wants them.
    std::optional<std::string_view> signature(const attribute_owner& owner) const;
    std::optional<byte_span> annotations(const attribute_owner& owner) const;
    std::optional<byte_span> type_annotations(const attribute_owner& owner) const;
    /// `type` is a descriptor. The search ends without an error where the annotations are malformed.
    bool has_annotation(const attribute_owner& owner, std::string_view type) const;
    /// The annotation's one element, if that is a string; otherwise empty. Nothing if it has no such annotation.
    std::optional<std::string_view> annotation_text(const attribute_owner& owner, std::string_view type) const;

    // Of the class.
    std::optional<std::string_view> source_file() const;
    table<inner_class> inner_classes() const;
    std::optional<enclosing_method_attribute> enclosing_method() const;
    /// The index of a class constant, or zero.
    std::uint16_t nest_host() const;
    index_table nest_members() const;
    /// Nothing unless the class is sealed.
    std::optional<index_table> permitted_subclasses() const;
    /// Tells a record with no components from other classes.
    bool has_record_attribute() const;
    bootstrap_specifier bootstrap_method(std::size_t index) const;

private:
    std::optional<byte_span> attribute_since(std::uint16_t major, const attribute_owner& owner,
                                             std::string_view attribute_name) const;
};

static_assert(std::is_trivially_destructible_v<class_file> && sizeof(member) == 12);

}  // namespace vmkit::classfile
