#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <vmkit/classfile/bytes.hpp>
#include <vmkit/classfile/errors.hpp>

namespace vmkit::classfile {

/// JVMS 4.4.
enum class constant_tag : std::uint8_t {
    invalid = 0,  ///< Index zero, the index after a long or a double, or one past the pool.
    utf8 = 1,
    integer = 3,
    float_ = 4,
    long_ = 5,
    double_ = 6,
    class_ = 7,
    string = 8,
    field_ref = 9,
    method_ref = 10,
    interface_method_ref = 11,
    name_and_type = 12,
    method_handle = 15,
    method_type = 16,
    dynamic = 17,
    invoke_dynamic = 18,
    module = 19,
    package = 20,
};

/// What a method handle does (JVMS 5.4.3.5).
enum class reference_kind : std::uint8_t {
    get_field = 1,
    get_static,
    put_field,
    put_static,
    invoke_virtual,
    invoke_static,
    invoke_special,
    new_invoke_special,
    invoke_interface,
};

struct name_and_type_constant {
    std::string_view name;
    std::string_view descriptor;
};

struct member_ref_constant {
    std::uint16_t class_index;
    std::string_view class_name;
    std::string_view name;
    std::string_view descriptor;
};

struct method_handle_constant {
    reference_kind kind;
    std::uint16_t member_index;
};

struct dynamic_constant {
    std::uint16_t bootstrap_index;
    std::string_view name;
    std::string_view descriptor;
};

/// A table of offsets into the class's bytes. Text is modified UTF-8, with no terminator.
/// An accessor throws a format error if its index is not that of an entry of its kind.
class constant_pool {
public:
    constant_pool() = default;
    /// `offsets` holds the position of each entry's tag, and zero for an unusable index.
    constant_pool(const std::uint8_t* class_bytes, std::span<const std::uint32_t> offsets)
        : bytes_{class_bytes}, offsets_{offsets} {}

    /// `constant_pool_count`: one more than the last index.
    std::size_t size() const { return offsets_.size(); }

    constant_tag tag(std::size_t index) const {
        return index < size() && offsets_[index] != 0 ? constant_tag{bytes_[offsets_[index]]} : constant_tag::invalid;
    }

    std::string_view utf8(std::size_t index) const {
        const std::uint8_t* at = entry(index, constant_tag::utf8);
        return {reinterpret_cast<const char*>(at + 2), read_u2(at)};
    }
    std::int32_t int_value(std::size_t index) const { return read_s4(entry(index, constant_tag::integer)); }
    float float_value(std::size_t index) const {
        return std::bit_cast<float>(read_u4(entry(index, constant_tag::float_)));
    }
    std::int64_t long_value(std::size_t index) const {
        return std::bit_cast<std::int64_t>(read_u8(entry(index, constant_tag::long_)));
    }
    double double_value(std::size_t index) const {
        return std::bit_cast<double>(read_u8(entry(index, constant_tag::double_)));
    }

    std::string_view class_name(std::size_t index) const { return text_of(index, constant_tag::class_); }
    std::string_view string(std::size_t index) const { return text_of(index, constant_tag::string); }
    std::string_view method_type(std::size_t index) const { return text_of(index, constant_tag::method_type); }

    name_and_type_constant name_and_type(std::size_t index) const {
        const std::uint8_t* at = entry(index, constant_tag::name_and_type);
        return {utf8(read_u2(at)), utf8(read_u2(at + 2))};
    }

    /// A field, method or interface method reference.
    member_ref_constant member_ref(std::size_t index) const {
        const std::uint8_t* at = entry(index, constant_tag::field_ref, constant_tag::interface_method_ref);
        const auto [name, descriptor] = name_and_type(read_u2(at + 2));
        return {read_u2(at), class_name(read_u2(at)), name, descriptor};
    }

    /// The `class_index` of a `member_ref`, without touching its texts.
    std::uint16_t member_class_index(std::size_t index) const {
        return read_u2(entry(index, constant_tag::field_ref, constant_tag::interface_method_ref));
    }

    method_handle_constant method_handle(std::size_t index) const {
        const std::uint8_t* at = entry(index, constant_tag::method_handle);
        return {reference_kind{at[0]}, read_u2(at + 1)};
    }

    /// A dynamic constant or a call site.
    dynamic_constant dynamic(std::size_t index) const {
        const std::uint8_t* at = entry(index, constant_tag::dynamic, constant_tag::invoke_dynamic);
        const auto [name, descriptor] = name_and_type(read_u2(at + 2));
        return {read_u2(at), name, descriptor};
    }

    /// The bytes after the tag of an entry whose tag lies between `first` and `last`.
    const std::uint8_t* entry(std::size_t index, constant_tag first, constant_tag last) const {
        const constant_tag found = tag(index);
        if (found < first || found > last) throw_format_error("Invalid constant pool index {}", index);
        return bytes_ + offsets_[index] + 1;
    }
    const std::uint8_t* entry(std::size_t index, constant_tag expected) const {
        return entry(index, expected, expected);
    }

private:
    std::string_view text_of(std::size_t index, constant_tag expected) const {
        return utf8(read_u2(entry(index, expected)));
    }

    const std::uint8_t* bytes_ = nullptr;
    std::span<const std::uint32_t> offsets_;
};

}  // namespace vmkit::classfile
