#pragma once

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/options.hpp>

namespace vmkit::classes {

/// A class's instance fields, sorted by what `@Contended` says of them. By default it counts only in the classes of
/// the boot and platform loaders.
struct contended_fields {
    contended_fields(const options& settings, const java_class& type, std::span<field* const> own) {
        constexpr std::string_view annotation = "Ljdk/internal/vm/annotation/Contended;";
        const bool is_honored =
            settings.enable_contended && (!settings.restrict_contended || type.defining_loader->is_boot_or_platform());
        const classfile::class_file& file = *type.file;
        is_whole_class = is_honored && !type.is_interface() && file.has_annotation(file, annotation);

        std::map<std::string_view, std::size_t> named_groups;
        others.reserve(own.size());
        for (field* const each : own) {
            // A field that the VM has injected is not in the class file.
            const bool is_declared = each->index < type.fields.size() && each == &type.fields[each->index];
            const std::optional<std::string_view> name =
                is_honored && is_declared ? file.annotation_text(file.fields[each->index], annotation) : std::nullopt;
            if (!name) {
                others.push_back(each);
                continue;
            }
            const std::size_t index =
                name->empty() ? groups.size() : named_groups.emplace(*name, groups.size()).first->second;
            if (index == groups.size()) groups.emplace_back();
            groups[index].push_back(each);
        }
    }

    bool is_whole_class = false;
    /// Fields that name the same group are together, and one that names none is alone.
    std::vector<std::vector<field*>> groups;
    std::vector<field*> others;
};

}  // namespace vmkit::classes
