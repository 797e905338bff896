#pragma once

#include <cstdint>
#include <string_view>

#include <vmkit/classfile/access_flags.hpp>
#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/runtime/fwd.hpp>
#include <vmkit/support/low_ptr.hpp>

namespace vmkit {

using classfile::basic_type;

/// Modified UTF-8 text in a loader's arena, in eight bytes.
class metadata_text {
public:
    metadata_text() = default;
    metadata_text(std::string_view text) : data_{text.data()}, size_{static_cast<std::uint32_t>(text.size())} {}

    std::string_view view() const { return {data_.get(), size_}; }

private:
    low_ptr<const char> data_;
    std::uint32_t size_ = 0;
};

/// What fields and methods have in common.
struct member {
    low_ptr<java_class> holder;
    std::uint16_t flags = 0;
    /// Its place in the holder and in the class file, which is also reflection's `slot`.
    std::uint16_t index = 0;
    metadata_text name_text;
    metadata_text descriptor_text;

    std::string_view name() const { return name_text.view(); }
    std::string_view descriptor() const { return descriptor_text.view(); }

    bool is_public() const { return (flags & classfile::acc_public) != 0; }
    bool is_protected() const { return (flags & classfile::acc_protected) != 0; }
    bool is_private() const { return (flags & classfile::acc_private) != 0; }
    bool is_static() const { return (flags & classfile::acc_static) != 0; }
    bool is_final() const { return (flags & classfile::acc_final) != 0; }
};

struct field : member {
    /// Bytes from the start of an instance or, if static, of the holder's mirror.
    std::uint32_t offset = 0;
    basic_type type{};

    bool is_volatile() const { return (flags & classfile::acc_volatile) != 0; }
};

}  // namespace vmkit
