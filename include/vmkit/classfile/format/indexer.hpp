#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/classfile/reader.hpp>

namespace vmkit::classfile::format {

/// Old compilers left interfaces without `acc_abstract`.
inline std::uint16_t effective_class_flags(std::uint16_t flags, std::uint16_t major_version) {
    return (flags & acc_interface) != 0 && major_version < version::java_6 ? flags | acc_abstract : flags;
}

inline void refuse_module(std::uint16_t class_flags, std::uint16_t major_version, std::string_view class_name) {
    if ((class_flags & acc_module) == 0 || major_version < version::java_9) return;
    throw error{error_kind::no_class_def_found,
                formatted("{} is not a class because access_flag ACC_MODULE is set", class_name)};
}

/// The one pass that every class goes through: it notes where the parts start, and that they end within the bytes.
class indexer {
public:
    indexer(byte_span bytes, std::pmr::memory_resource& arena, const read_options& options)
        : in_{bytes}, arena_{arena}, options_{options} {
        file_.bytes = bytes;
    }

    class_file run() {
        if (file_.bytes.size() > INT32_MAX) throw_format_error("More than 2 GiB");
        read_version();
        read_pool();
        read_flags();
        file_.this_class_index = in_.u2();
        file_.super_class_index = in_.u2();
        file_.interfaces = in_.counted_rows<index_row>();
        file_.fields = read_members(in_, field_modifiers);
        const std::span<member> methods = read_members(in_, method_modifiers);
        for (member& method : methods) normalise_class_initializer(method);
        file_.methods = methods;
        file_.attributes_offset = skip_attributes(in_);
        if (!in_.at_end()) throw_format_error("Extra bytes at the end");
        file_.for_each_attribute(file_, [this](std::string_view name, byte_span body) {
            if (name == "BootstrapMethods" && file_.major_version >= version::java_7) read_bootstrap_methods(body);
            if (name == "Record" && file_.major_version >= version::java_16) read_record(body);
        });
        return file_;
    }

private:
    static constexpr std::uint16_t preview_minor_version = 0xffff;

    /// The count is the file's claim, so the file must have room for it before the arena pays for it.
    template <class T>
    std::span<T> allocate(std::size_t count, std::size_t least_bytes, const byte_cursor& in) {
        if (least_bytes > in.remaining()) throw_truncation_error();
        if (count == 0) return {};
        T* const first = static_cast<T*>(arena_.allocate(count * sizeof(T), alignof(T)));
        std::uninitialized_default_construct_n(first, count);
        return {first, count};
    }

    std::uint32_t offset_of(const byte_cursor& in) const {
        return static_cast<std::uint32_t>(in.position() - file_.bytes.data());
    }

    void read_version() {
        const std::uint32_t magic = in_.u4();
        const std::uint16_t minor = file_.minor_version = in_.u2();
        const std::uint16_t major = file_.major_version = in_.u2();
        if (magic != 0xcafebabe) throw_format_error("Incompatible magic value {}", magic);
        const auto refuse = [&](const char* before, const char* between, const char* after) {
            throw error{error_kind::unsupported_version, formatted("{}{}{} (class file version {}.{}){}", before,
                                                                   options_.name, between, major, minor, after)};
        };
        if (major < version::java_1) refuse("", "", " was compiled with an invalid major version");
        if (major > version::java_17) {
            refuse("", " has been compiled by a more recent version of the Java Runtime",
                   ", this version of the Java Runtime only recognizes class file versions up to 61.0");
        }
        if (major < version::java_12 || minor == 0) return;
        if (minor != preview_minor_version) refuse("", "", " was compiled with an invalid non-zero minor version");
        if (major != version::java_17) refuse("", "", " was compiled with preview features that are unsupported");
        if (!options_.enable_preview) {
            refuse("Preview features are not enabled for ", "", ". Try running with '--enable-preview'");
        }
    }

    void read_pool() {
        // The bytes after each tag; for text, those of its length.
        static constexpr std::uint8_t sizes[] = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        byte_cursor in = in_;  // A local stays in registers.
        const std::size_t count = in.u2();
        if (count == 0) throw_format_error("Illegal constant pool size 0");
        const std::span<std::uint32_t> offsets = allocate<std::uint32_t>(count, 3 * (count - 1), in);
        offsets[0] = 0;
        std::size_t text_size = 0;
        for (std::size_t index = 1; index < count; ++index) {
            offsets[index] = offset_of(in);
            const std::uint8_t tag = in.u1();
            if (constant_tag{tag} == constant_tag::utf8) {
                text_size += 3 + in.take(in.u2()).size();
                continue;
            }
            if (tag >= sizeof sizes || sizes[tag] == 0) throw_format_error("Unknown constant tag {}", tag);
            in.take(sizes[tag]);
            if (sizes[tag] == 8) {
                if (++index == count) throw_format_error("Invalid constant pool entry {}", index - 1);
                offsets[index] = 0;
            }
        }
        in_ = in;
        file_.pool_end = offset_of(in);
        file_.text_size = static_cast<std::uint32_t>(text_size);
        file_.pool = constant_pool{file_.bytes.data(), offsets};
    }

    void read_flags() {
        const std::uint16_t flags = in_.u2();
        refuse_module(flags, file_.major_version, options_.name);
        file_.flags = effective_class_flags(flags & class_modifiers, file_.major_version);
    }

    std::uint32_t skip_attributes(byte_cursor& in) const {
        const std::uint32_t start = offset_of(in);
        for (unsigned left = in.u2(); left != 0; --left) in.take(read_u4(in.take(6).data() + 2));
        return start;
    }

    /// Record components have no flags, and so no `modifiers`.
    std::span<member> read_members(byte_cursor& in, std::uint16_t modifiers) {
        const std::size_t count = in.u2();
        const std::span<member> members = allocate<member>(count, 6 * count, in);
        for (member& each : members) {
            if (modifiers != 0) each.flags = in.u2() & modifiers;
            each.name_index = in.u2();
            each.descriptor_index = in.u2();
            each.attributes_offset = skip_attributes(in);
        }
        return members;
    }

    /// JVMS 4.6: the other flags of `<clinit>` are ignored.
    void normalise_class_initializer(member& method) const {
        if (file_.name(method) != "<clinit>") return;
        method.flags = file_.major_version < version::java_7 ? acc_static : method.flags & (acc_static | acc_strict);
    }

    void read_bootstrap_methods(byte_span body) {
        byte_cursor in{body};
        const std::size_t count = in.u2();
        const std::span<std::uint32_t> offsets = allocate<std::uint32_t>(count, 4 * count, in);
        for (std::uint32_t& offset : offsets) {
            offset = offset_of(in);
            in.u2();
            in.counted_rows<index_row>();
        }
        if (!in.at_end()) throw_format_error("Bad length on BootstrapMethods");
        file_.bootstrap_offsets = offsets;
    }

    void read_record(byte_span body) {
        byte_cursor in{body};
        file_.record_components = read_members(in, 0);
        if (!in.at_end()) throw_format_error("Wrong Record attribute length {}", body.size());
    }

    byte_cursor in_;
    std::pmr::memory_resource& arena_;
    const read_options& options_;
    class_file file_;
};

}  // namespace vmkit::classfile::format
