#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string_view>
#include <vector>

#include <vmkit/classfile/constant_pool.hpp>

namespace vmkit::classfile {

/// Big-endian bytes in the making.
struct byte_writer {
    std::vector<std::uint8_t> bytes;

    byte_writer& u1(std::uint64_t value) {
        bytes.push_back(static_cast<std::uint8_t>(value));
        return *this;
    }
    byte_writer& u2(std::uint64_t value) { return u1(value >> 8).u1(value); }
    byte_writer& u4(std::uint64_t value) { return u2(value >> 16).u2(value); }
    byte_writer& u8(std::uint64_t value) { return u4(value >> 32).u4(value); }
    /// A two-byte count, which must fit.
    byte_writer& count(std::size_t value) {
        if (value > UINT16_MAX) throw std::length_error{"a class file cannot count past 65535"};
        return u2(value);
    }
    byte_writer& append(const byte_writer& more) {
        for (const std::uint8_t byte : more.bytes) u1(byte);
        return *this;
    }
};

/// A two-byte count and that many items.
class counted_list {
public:
    /// Starts an item, for the caller to write.
    byte_writer& add() {
        ++size_;
        return items_;
    }
    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }
    byte_writer build() const { return byte_writer{}.count(size_).append(items_); }

private:
    std::size_t size_ = 0;
    byte_writer items_;
};

/// Each function returns the index of its constant, which it adds if it is new. Text is modified UTF-8.
class pool_builder {
public:
    std::uint16_t utf8(std::string_view text) {
        byte_writer body;
        body.count(text.size());
        for (const char c : text) body.u1(static_cast<std::uint8_t>(c));
        return add(constant_tag::utf8, body);
    }
    std::uint16_t int_value(std::int32_t value) { return add(constant_tag::integer, byte_writer{}.u4(value)); }
    std::uint16_t long_value(std::int64_t value) { return add(constant_tag::long_, byte_writer{}.u8(value)); }
    std::uint16_t float_value(float value) {
        return add(constant_tag::float_, byte_writer{}.u4(std::bit_cast<std::uint32_t>(value)));
    }
    std::uint16_t double_value(double value) {
        return add(constant_tag::double_, byte_writer{}.u8(std::bit_cast<std::uint64_t>(value)));
    }
    std::uint16_t class_(std::string_view name) { return naming(constant_tag::class_, name); }
    std::uint16_t string(std::string_view text) { return naming(constant_tag::string, text); }
    std::uint16_t method_type(std::string_view descriptor) { return naming(constant_tag::method_type, descriptor); }

    std::uint16_t name_and_type(std::string_view name, std::string_view descriptor) {
        return add(constant_tag::name_and_type, byte_writer{}.u2(utf8(name)).u2(utf8(descriptor)));
    }
    std::uint16_t member_ref(constant_tag tag, std::string_view holder, std::string_view name,
                             std::string_view descriptor) {
        return add(tag, byte_writer{}.u2(class_(holder)).u2(name_and_type(name, descriptor)));
    }
    std::uint16_t method_handle(reference_kind kind, std::uint16_t member_index) {
        return add(constant_tag::method_handle, byte_writer{}.u1(static_cast<std::uint8_t>(kind)).u2(member_index));
    }
    /// A call site if `descriptor` is a method's, otherwise a dynamic constant.
    std::uint16_t dynamic(std::uint16_t bootstrap_index, std::string_view name, std::string_view descriptor) {
        const constant_tag tag = descriptor.starts_with('(') ? constant_tag::invoke_dynamic : constant_tag::dynamic;
        return add(tag, byte_writer{}.u2(bootstrap_index).u2(name_and_type(name, descriptor)));
    }

    std::uint16_t add(constant_tag tag, const byte_writer& body) {
        const byte_writer entry = byte_writer{}.u1(static_cast<std::uint8_t>(tag)).append(body);
        const auto [found, is_new] = indexes_.try_emplace(entry.bytes, static_cast<std::uint16_t>(size_));
        if (is_new) {
            entries_.append(entry);
            size_ += tag == constant_tag::long_ || tag == constant_tag::double_ ? 2 : 1;
        }
        return found->second;
    }

    void add_attribute(counted_list& attributes, std::string_view name, const byte_writer& body) {
        attributes.add().u2(utf8(name)).u4(body.bytes.size()).append(body);
    }

    byte_writer build() const { return byte_writer{}.count(size_).append(entries_); }

private:
    std::uint16_t naming(constant_tag tag, std::string_view text) { return add(tag, byte_writer{}.u2(utf8(text))); }

    std::map<std::vector<std::uint8_t>, std::uint16_t> indexes_;
    byte_writer entries_;
    std::size_t size_ = 1;
};

}  // namespace vmkit::classfile
