#pragma once

#include <atomic>
#include <string_view>
#include <vector>

#include <vmkit/runtime/classes/java_class.hpp>

namespace vmkit {

// What access checks need of the module graph (JVMS 5.3.6, 5.4.4). Records lie in their loader's arena, so in the low
// window, and `loader` makes them. Any running thread may use them. Nothing here collects.

struct java_module {
    low_ptr<loader> defining_loader;
    /// Empty for a loader's unnamed module.
    std::string_view name{};
    std::string_view version{};
    /// Such as "jrt:/java.base".
    std::string_view location{};
    /// Exports all its packages.
    bool is_open = false;
    std::atomic<bool> reads_all_unnamed{false};
    /// Whether an agent has changed one of its classes.
    std::atomic<bool> is_instrumented{false};
    /// Guarded by the loader's mutex. Keeps no module alive.
    std::vector<const java_module*> read_modules{};
    low_ptr<root_cell> object_cell{};

    bool is_named() const { return !name.empty(); }
    /// Its java.lang.Module; null until the library has made that.
    object* java_object() const {
        const root_cell* const cell = object_cell.acquire();
        return cell != nullptr ? *cell : nullptr;
    }
    void set_java_object(object* module_object);

    /// Null stands for all unnamed modules.
    void add_read(const java_module* other);
    bool reads(const java_module& other) const;
};

/// A run-time package: there is one record for each name and defining loader.
struct package {
    /// With slashes; empty for the unnamed package.
    metadata_text name_text;
    low_ptr<java_module> in_module;
    std::atomic<bool> is_exported_to_all{false};
    std::atomic<bool> is_exported_to_all_unnamed{false};
    /// Whether a class has been defined in it.
    std::atomic<bool> has_classes{false};
    /// Of a package of the boot loader: the `source` of its first class. Set before `has_classes`.
    metadata_text first_source{};
    /// Guarded by the loader's mutex. Keeps no module alive.
    std::vector<const java_module*> export_targets{};

    std::string_view name() const { return name_text.view(); }

    /// Null stands for all modules.
    void add_export(const java_module* target);
    bool is_exported_to(const java_module& reader) const;
};

/// An array class is in its element's module, and a primitive type in java.base.
inline java_module& module_of(const java_class& type) { return *type.home_package->in_module; }

/// "java/lang" for "java/lang/Object".
constexpr std::string_view package_name_of(std::string_view class_name) {
    const std::size_t slash = class_name.rfind('/');
    return class_name.substr(0, slash == std::string_view::npos ? 0 : slash);
}

}  // namespace vmkit
