#pragma once

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::classfile {

namespace detail {

template <class Row>
table<Row> rows_or_none(std::optional<byte_span> body) {
    return body ? byte_cursor{*body}.counted_rows<Row>() : table<Row>{};
}

inline std::uint16_t index_or_zero(std::optional<byte_span> body) { return body ? byte_cursor{*body}.u2() : 0; }

/// Steps over the parts of an annotation (JVMS 4.7.16). Each step tells whether the part was well formed.
class annotation_skipper {
public:
    explicit annotation_skipper(byte_span bytes) : in_{bytes} {}

    std::optional<std::uint16_t> u2() { return in_.remaining() >= 2 ? std::optional{in_.u2()} : std::nullopt; }

    /// The constant that is the only element here, if it is a string; else zero.
    std::uint16_t only_string() {
        const bool is_string = u2() == 1 && u2() && !in_.at_end() && in_.u1() == 's';
        return is_string ? u2().value_or(0) : 0;
    }

    bool skip_pairs(unsigned depth = 0) {
        return repeat([&] { return u2() && skip_value(depth); });
    }

private:
    static constexpr unsigned max_depth = 64;

    template <class Step>
    bool repeat(Step step) {
        const auto count = u2();
        if (!count) return false;
        for (unsigned i = 0; i < *count; ++i) {
            if (!step()) return false;
        }
        return true;
    }

    bool skip_value(unsigned depth) {
        if (in_.at_end() || depth > max_depth) return false;
        switch (const char tag = static_cast<char>(in_.u1())) {
        case 'e': return u2() && u2();
        case '@': return u2() && skip_pairs(depth + 1);
        case '[': return repeat([&] { return skip_value(depth + 1); });
        default: return std::string_view{"BCDFIJSZsc"}.find(tag) != std::string_view::npos && u2();
        }
    }

    byte_cursor in_;
};

}  // namespace detail

VMKIT_DECL std::optional<byte_span> class_file::attribute(const attribute_owner& owner,
                                                          std::string_view attribute_name) const {
    byte_cursor in{bytes.subspan(owner.attributes_offset)};
    for (unsigned left = in.u2(); left != 0; --left) {
        const bool matches = pool.utf8(in.u2()) == attribute_name;
        const byte_span body = in.take(in.u4());
        if (matches) return body;
    }
    return std::nullopt;
}

VMKIT_DECL std::optional<byte_span> class_file::attribute_since(std::uint16_t major, const attribute_owner& owner,
                                                                std::string_view attribute_name) const {
    return major_version >= major ? attribute(owner, attribute_name) : std::nullopt;
}

VMKIT_DECL std::uint16_t class_file::constant_value(const member& field) const {
    return field.is(acc_static) ? detail::index_or_zero(attribute(field, "ConstantValue")) : 0;
}

VMKIT_DECL std::optional<code_attribute> class_file::code(const member& method) const {
    const auto body = attribute(method, "Code");
    if (!body) return std::nullopt;
    byte_cursor in{*body};
    code_attribute result;
    result.max_stack = in.u2();
    result.max_locals = in.u2();
    result.bytes = in.take(in.u4());
    result.handlers = in.counted_rows<exception_handler>();
    result.attributes_offset = static_cast<std::uint32_t>(in.position() - bytes.data());
    return result;
}

VMKIT_DECL index_table class_file::exceptions(const member& method) const {
    return detail::rows_or_none<index_row>(attribute(method, "Exceptions"));
}

VMKIT_DECL std::optional<table<method_parameter>> class_file::method_parameters(const member& method) const {
    const auto body = attribute(method, "MethodParameters");
    if (!body) return std::nullopt;
    byte_cursor in{*body};
    return in.rows<method_parameter>(in.u1());
}

VMKIT_DECL std::optional<byte_span> class_file::parameter_annotations(const member& method) const {
    return attribute_since(version::java_5, method, "RuntimeVisibleParameterAnnotations");
}

VMKIT_DECL std::optional<byte_span> class_file::annotation_default(const member& method) const {
    return attribute_since(version::java_5, method, "AnnotationDefault");
}

VMKIT_DECL int class_file::line_number(const code_attribute& of, std::size_t bci) const {
    // The rows come in any order. The first that starts at `bci` wins, or else the last of the nearest before it.
    std::optional<line_number_row> best;
    for_each_attribute(of, [&](std::string_view attribute_name, byte_span body) {
        if (attribute_name != "LineNumberTable") return;
        for (const line_number_row row : detail::rows_or_none<line_number_row>(body)) {
            if (best && best->start_pc == bci) return;
            if (row.start_pc <= bci && (!best || row.start_pc >= best->start_pc)) best = row;
        }
    });
    return best ? best->line : -1;
}

VMKIT_DECL std::string_view class_file::local_variable_name(const code_attribute& of, std::size_t slot,
                                                            std::size_t bci) const {
    std::string_view found;
    for_each_attribute(of, [&](std::string_view attribute_name, byte_span body) {
        if (attribute_name != "LocalVariableTable") return;
        for (const local_variable row : detail::rows_or_none<local_variable>(body)) {
            const bool covers = row.start_pc <= bci && bci - row.start_pc <= row.length;
            if (found.empty() && row.slot == slot && covers) found = pool.utf8(row.name_index);
        }
    });
    return found;
}

VMKIT_DECL std::optional<byte_span> class_file::stack_map_table(const code_attribute& of) const {
    return attribute_since(version::java_6, of, "StackMapTable");
}

VMKIT_DECL std::optional<std::string_view> class_file::signature(const attribute_owner& owner) const {
    const std::uint16_t index = detail::index_or_zero(attribute_since(version::java_5, owner, "Signature"));
    return index != 0 ? std::optional{pool.utf8(index)} : std::nullopt;
}

VMKIT_DECL std::optional<byte_span> class_file::annotations(const attribute_owner& owner) const {
    return attribute_since(version::java_5, owner, "RuntimeVisibleAnnotations");
}

VMKIT_DECL std::optional<byte_span> class_file::type_annotations(const attribute_owner& owner) const {
    return attribute_since(version::java_5, owner, "RuntimeVisibleTypeAnnotations");
}

VMKIT_DECL std::optional<std::string_view> class_file::annotation_text(const attribute_owner& owner,
                                                                       std::string_view type) const {
    detail::annotation_skipper in{annotations(owner).value_or(byte_span{})};
    for (unsigned left = in.u2().value_or(0); left != 0; --left) {
        const std::uint16_t type_index = in.u2().value_or(0);
        if (pool.tag(type_index) != constant_tag::utf8) break;
        if (pool.utf8(type_index) == type) {
            const std::uint16_t text_index = in.only_string();
            return pool.tag(text_index) == constant_tag::utf8 ? pool.utf8(text_index) : "";
        }
        if (!in.skip_pairs()) break;
    }
    return std::nullopt;
}

VMKIT_DECL bool class_file::has_annotation(const attribute_owner& owner, std::string_view type) const {
    return annotation_text(owner, type).has_value();
}

VMKIT_DECL std::optional<std::string_view> class_file::source_file() const {
    const std::uint16_t index = detail::index_or_zero(attribute(*this, "SourceFile"));
    return index != 0 ? std::optional{pool.utf8(index)} : std::nullopt;
}

VMKIT_DECL table<inner_class> class_file::inner_classes() const {
    return detail::rows_or_none<inner_class>(attribute(*this, "InnerClasses"));
}

VMKIT_DECL std::optional<enclosing_method_attribute> class_file::enclosing_method() const {
    const auto body = attribute_since(version::java_5, *this, "EnclosingMethod");
    if (!body) return std::nullopt;
    byte_cursor in{*body};
    return enclosing_method_attribute{in.u2(), in.u2()};
}

VMKIT_DECL std::uint16_t class_file::nest_host() const {
    return detail::index_or_zero(attribute_since(version::java_11, *this, "NestHost"));
}

VMKIT_DECL index_table class_file::nest_members() const {
    return detail::rows_or_none<index_row>(attribute_since(version::java_11, *this, "NestMembers"));
}

VMKIT_DECL std::optional<index_table> class_file::permitted_subclasses() const {
    const auto body = attribute_since(version::java_17, *this, "PermittedSubclasses");
    return body ? std::optional{detail::rows_or_none<index_row>(body)} : std::nullopt;
}

VMKIT_DECL bool class_file::has_record_attribute() const {
    return attribute_since(version::java_16, *this, "Record").has_value();
}

VMKIT_DECL bootstrap_specifier class_file::bootstrap_method(std::size_t index) const {
    if (index >= bootstrap_offsets.size()) throw_format_error("Invalid bootstrap method index {}", index);
    byte_cursor in{bytes.subspan(bootstrap_offsets[index])};
    return {in.u2(), in.counted_rows<index_row>()};
}

}  // namespace vmkit::classfile
