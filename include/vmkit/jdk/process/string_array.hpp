#pragma once

#include <span>
#include <string>

#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::jdk {

/// A new String[] of `string_for(text)` for each of `texts`.
object* new_string_array(thread& self, std::span<const std::string> texts, auto string_for) {
    const java_class& array_class = array_class_of(self, *self.vm.core.string_class);
    const rooted array{self, allocate_array(self, array_class, static_cast<std::int32_t>(texts.size()))};
    for (std::size_t index = 0; index < texts.size(); ++index) {
        object* const string = string_for(texts[index]);
        store_element(self, array, index, string);
    }
    return array;
}

/// The texts are UTF-8.
inline object* new_string_array(thread& self, std::span<const std::string> texts) {
    return new_string_array(self, texts, [&](const std::string& text) { return new_string(self, text); });
}

}  // namespace vmkit::jdk
