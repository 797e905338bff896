#pragma once

#include <cstddef>
#include <string_view>

namespace vmkit::embed {

/// A class as a template argument: "java.util.List", "java.util.Map$Entry", "int[]".
template <std::size_t Size>
struct class_name {
    constexpr class_name(const char (&literal)[Size]) {
        for (std::size_t index = 0; index != Size; ++index) text[index] = literal[index];
    }

    constexpr std::string_view view() const { return {text, Size - 1}; }

    char text[Size]{};
};

class class_ref;
class jvm;

template <class_name Name = "java.lang.Object">
class ref;

}  // namespace vmkit::embed
