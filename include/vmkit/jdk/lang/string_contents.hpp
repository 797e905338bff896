#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <vmkit/jdk/releases/library17.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::jdk {

/// The values of String.coder. A string is Latin-1 whenever all its characters fit, so equal strings have equal bytes.
enum class string_coder : std::uint8_t { latin1, utf16 };

/// The characters of a java.lang.String, until the next collection.
class string_contents {
public:
    string_contents(thread& self, const object* string)
        : array_{load_reference(self, string, fields_of(self).string_value)},
          coder_{string->at<string_coder>(fields_of(self).string_coder)} {
        if (array_ == nullptr) return;
        const std::span<char> elements = elements_of<char>(self, array_);
        bytes_ = {elements.data(), elements.size()};
    }

    /// Null if no constructor has run, as after JNI's AllocObject. Such a string has no characters.
    object* array() const { return array_; }
    string_coder coder() const { return coder_; }
    std::string_view bytes() const { return bytes_; }
    bool is_latin1() const { return coder_ == string_coder::latin1; }
    std::size_t size() const { return is_latin1() ? bytes_.size() : bytes_.size() / 2; }

    char16_t operator[](std::size_t index) const {
        if (is_latin1()) return static_cast<unsigned char>(bytes_[index]);
        return reinterpret_cast<const char16_t*>(bytes_.data())[index];
    }

    template <class Unit>
    void copy(std::size_t start, std::size_t count, Unit* out) const {
        if (is_latin1()) {
            std::copy_n(reinterpret_cast<const unsigned char*>(bytes_.data()) + start, count, out);
        } else {
            std::copy_n(reinterpret_cast<const Unit*>(bytes_.data()) + start, count, out);
        }
    }

    /// Whether `bytes` is also the string's modified UTF-8.
    bool is_plain_ascii() const {
        return is_latin1() && modified_utf8::is_ascii(bytes_) && bytes_.find('\0') == bytes_.npos;
    }

    /// In modified UTF-8.
    std::size_t encoded_size() const {
        if (is_plain_ascii()) return size();
        std::size_t total = 0;
        for (std::size_t index = 0; index != size(); ++index) total += modified_utf8::encoded_length((*this)[index]);
        return total;
    }

    /// Writes modified UTF-8, and returns the end of what it wrote.
    char* encode(std::size_t start, std::size_t count, char* out) const {
        for (std::size_t index = start; index != start + count; ++index)
            out = modified_utf8::encode((*this)[index], out);
        return out;
    }

private:
    object* array_;
    string_coder coder_;
    std::string_view bytes_;
};

}  // namespace vmkit::jdk
