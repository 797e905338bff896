#pragma once

#include <optional>
#include <string_view>

#include <vmkit/runtime/options.hpp>

namespace vmkit::jdk {

/// What -ea, -da, -esa and -dsa say of a class, whose name has dots. The most specific directive holds.
inline bool wants_assertions(const options& settings, std::string_view class_name, bool is_boot_class) {
    const auto last_word_on = [&](std::string_view name, bool is_package) {
        std::optional<bool> enabled;
        for (const assertion_directive& each : settings.assertion_directives) {
            if (each.is_package == is_package && each.name == name) enabled = each.enabled;
        }
        return enabled;
    };
    std::optional<bool> enabled = last_word_on(class_name, false);
    if (!enabled && class_name.find('.') == std::string_view::npos) enabled = last_word_on("", true);
    for (std::string_view name = class_name; !enabled && name.find('.') != std::string_view::npos;) {
        name = name.substr(0, name.rfind('.'));
        enabled = last_word_on(name, true);
    }
    return enabled.value_or(is_boot_class ? settings.enable_system_assertions : settings.enable_assertions);
}

}  // namespace vmkit::jdk
