#pragma once

#include <algorithm>
#include <limits>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/lang/string_contents.hpp>
#include <vmkit/jdk/lang/string_table.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::jdk {

namespace detail {

/// A string whose array holds each of `units` as a `Stored`.
template <class Stored, class Unit>
object* string_of_units(thread& self, std::basic_string_view<Unit> units) {
    const std::size_t size = units.size() * sizeof(Stored);
    if (size > std::numeric_limits<std::int32_t>::max()) {
        throw_out_of_memory(self, "Requested array size exceeds VM limit");
    }
    const core_classes& core = self.vm.core;
    const rooted array{self, allocate_array(self, core.array_of(basic_type::byte), static_cast<std::int32_t>(size))};
    std::copy(units.begin(), units.end(), elements_of<Stored>(self, array).data());

    object* const string = allocate_instance(self, *core.string_class);
    const known_fields& fields = fields_of(self);
    store_reference(self, string, fields.string_value, array);
    string->at<string_coder>(fields.string_coder) = sizeof(Stored) == 1 ? string_coder::latin1 : string_coder::utf16;
    return string;
}

/// What a string is looked up by in the table.
struct interning_key {
    thread& self;
    std::string_view bytes;
    string_coder coder;

    std::uint32_t hash() const { return static_cast<std::uint32_t>(std::hash<std::string_view>{}(bytes)); }
    bool operator()(const object* entry) const {
        const object* const held = load_weak_root(self, const_cast<object*>(entry));
        if (held == nullptr) return false;
        const string_contents contents{self, held};
        return contents.coder() == coder && contents.bytes() == bytes;
    }
};

}  // namespace detail

VMKIT_DECL object* new_string(thread& self, std::string_view text) {
    if (modified_utf8::is_ascii(text)) return detail::string_of_units<char>(self, text);
    return new_string(self, modified_utf8::to_utf16(modified_utf8::from_utf8(text)));
}

VMKIT_DECL object* new_string(thread& self, std::u16string_view text) {
    char16_t seen = 0;
    for (const char16_t unit : text) seen |= unit;
    if (seen <= 0xFF) return detail::string_of_units<std::uint8_t>(self, text);
    return detail::string_of_units<char16_t>(self, text);
}

VMKIT_DECL object* intern(thread& self, object* string) {
    const string_contents contents{self, string};
    const detail::interning_key key{self, contents.bytes(), contents.coder()};
    return load_weak_root(self, library_of(self).strings->find_or_add(key.hash(), key, string));
}

VMKIT_DECL object* intern(thread& self, std::string_view text) {
    if (!modified_utf8::is_ascii(text)) return intern(self, new_string(self, text));

    string_table& table = *library_of(self).strings;
    const detail::interning_key key{self, text, string_coder::latin1};
    const std::uint32_t hash = key.hash();
    if (object* const known = table.find(hash, key)) return load_weak_root(self, known);
    return load_weak_root(self, table.find_or_add(hash, key, detail::string_of_units<char>(self, text)));
}

VMKIT_DECL std::string text_of(thread& self, const object* string) {
    const string_contents contents{self, string};
    if (contents.is_plain_ascii()) return std::string{contents.bytes()};
    std::string text(contents.encoded_size(), '\0');
    contents.encode(0, contents.size(), text.data());
    return text;
}

VMKIT_DECL std::u16string utf16_of(thread& self, const object* string) {
    const string_contents contents{self, string};
    std::u16string units(contents.size(), u'\0');
    contents.copy(0, units.size(), units.data());
    return units;
}

VMKIT_DECL object* library17::intern_string(thread& self, std::string_view text) { return intern(self, text); }

VMKIT_JVM_ENTRY jstring JVM_InternString(JNIEnv* env, jstring string) {
    if (string == nullptr) return nullptr;
    return enter_vm<jstring>(env, [&](thread& self) { return intern(self, target_of(string)); });
}

}  // namespace vmkit::jdk
