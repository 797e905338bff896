#pragma once

#include <string>
#include <string_view>

#include <vmkit/runtime/classes/java_class.hpp>

namespace vmkit::events {

/// A class's name, which costs nothing until it is spelt. It is valid for as long as its event is.
struct class_name {
    /// As in a class file: with slashes, in modified UTF-8.
    std::string_view internal{};
    /// The class or its element type is hidden.
    bool is_hidden = false;

    /// As Class.getName spells it, in UTF-8.
    std::string text() const;
};

/// The same for a method.
struct method_name {
    class_name holder{};
    std::string_view name{};
    std::string_view descriptor{};

    /// As "java.lang.String::hashCode", in UTF-8.
    std::string text() const;
};

inline class_name name_of(const java_class& type) {
    const java_class* element = &type;
    while (element->component != nullptr) element = element->component;
    return {type.name(), element->is_hidden};
}

inline method_name name_of(const method& named) {
    return {{named.holder->name(), named.holder->is_hidden}, named.name(), named.descriptor()};
}

/// As messages name it, in UTF-8: 'bootstrap', 'app', or com.example.Loader @1b6d3586.
std::string name_of(const loader& named);

}  // namespace vmkit::events
