#pragma once

#include <algorithm>

#include <vmkit/jdk/jni/exported_vms.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::jdk {

VMKIT_DECL std::vector<std::string_view> exported_vms::names() const {
    std::vector<std::string_view> found;
    std::size_t start = 0;
    const auto end_name_at = [&](std::size_t end) {
        const std::string_view name = spelling.substr(start, end - start);
        found.push_back(name.substr(0, name.find_last_not_of(' ') + 1).substr(name.find_first_not_of(' ')));
        start = end + 1;
    };
    // Only the commas outside all brackets count. Within parentheses, and in `<<`, an angle is an operator.
    for (std::size_t i = 0, parentheses = 0, angles = 0; i < spelling.size(); ++i) {
        if (spelling[i] == '(') ++parentheses;
        if (spelling[i] == ')') --parentheses;
        if (parentheses != 0) continue;
        if (spelling.substr(i).starts_with("<<")) {
            ++i;
        } else if (spelling[i] == '<') {
            ++angles;
        } else if (spelling[i] == '>') {
            --angles;
        } else if (spelling[i] == ',' && angles == 0) {
            end_name_at(i);
        }
    }
    end_name_at(spelling.size());
    return found;
}

VMKIT_DECL exported_vms::assembled exported_vms::assemble(const options& settings) const {
    if (!settings.composition.empty()) {
        const std::vector<std::string_view> known = names();
        const std::size_t index = std::ranges::find(known, settings.composition) - known.begin();
        if (index >= std::min(known.size(), compositions.size())) {
            throw startup_error{formatted("-XX:Composition={} names none of this JVM's compositions, which are: {}",
                                          settings.composition, spelling)};
        }
        return {compositions[index].assemble(settings), compositions[index]};
    }
    for (const composition& tried : compositions.first(compositions.size() - 1)) {
        try {
            return {tried.assemble(settings), tried};
        } catch (const heap_does_not_fit&) {  // NOLINT(bugprone-empty-catch): the next may have wider references.
        }
    }
    return {compositions.back().assemble(settings), compositions.back()};
}

}  // namespace vmkit::jdk
