#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include <vmkit/compiler/broker/compile_commands.hpp>
#include <vmkit/runtime/classes/method.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler {

namespace detail {

inline bool matches(std::string_view pattern, std::string_view name) {
    const bool any_start = pattern.starts_with('*');
    if (any_start) pattern.remove_prefix(1);
    const bool any_end = pattern.ends_with('*');
    if (any_end) pattern.remove_suffix(1);
    if (any_start && any_end) return name.find(pattern) != std::string_view::npos;
    if (any_start) return name.ends_with(pattern);
    return any_end ? name.starts_with(pattern) : name == pattern;
}

inline bool is_named_by(const std::vector<method_pattern>& patterns, const method& candidate) {
    return std::ranges::any_of(patterns, [&candidate](const method_pattern& pattern) {
        return matches(pattern.class_name, candidate.holder->name()) && matches(pattern.method_name, candidate.name());
    });
}

}  // namespace detail

VMKIT_DECL bool is_excluded(const runtime& vm, const method& candidate) {
    const options& settings = vm.settings;
    return detail::is_named_by(settings.compile_exclusions, candidate) ||
           (!settings.compile_only.empty() && !detail::is_named_by(settings.compile_only, candidate));
}

VMKIT_DECL bool may_inline(const runtime& vm, const method& candidate) {
    return !detail::is_named_by(vm.settings.compile_exclusions, candidate) &&
           !detail::is_named_by(vm.settings.dont_inline, candidate);
}

VMKIT_DECL bool must_inline(const runtime& vm, const method& candidate) {
    return detail::is_named_by(vm.settings.force_inline, candidate);
}

VMKIT_DECL bool is_printed(const runtime& vm, const method& candidate) {
    return vm.settings.print_methods.empty() || detail::is_named_by(vm.settings.print_methods, candidate);
}

}  // namespace vmkit::compiler
