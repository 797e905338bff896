#pragma once

#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/runtime/classes/class_owner.hpp>
#include <vmkit/runtime/classes/modules.hpp>
#include <vmkit/runtime/classes/name_table.hpp>
#include <vmkit/runtime/classes/text_table.hpp>

namespace vmkit {

/// What `class_registry::create_loader` is told of a java.lang.ClassLoader.
struct loader_description {
    object* java_object = nullptr;
    /// Its `unnamedModule`.
    object* unnamed_module = nullptr;
    /// Its `nameAndId`, for messages. Copied.
    std::string_view name_and_id{};
    /// The record of its `parent`; null stands for the boot loader.
    loader* parent = nullptr;
    /// The platform and application loaders, whose classes are never unloaded.
    bool is_permanent = false;
    /// The platform loader: it may define classes in `java.*`, and annotations such as @Hidden count in its classes.
    bool is_platform = false;
    /// Otherwise the runtime holds the object's monitor around `library::load_with` and around definitions.
    bool is_parallel_capable = false;
    /// A DelegatingClassLoader: the names in its classes resolve in `parent`.
    bool is_reflection_loader = false;
};

/// Texts are copied, and package names have slashes.
struct module_description {
    object* java_object = nullptr;
    std::string_view name{};
    std::string_view version{};
    std::string_view location{};
    bool is_open = false;
    std::span<const std::string> packages{};
};

/// The VM's side of a class loader, in the low window. It lives as long as its Java object is reachable.
/// Any running thread may use it. Nothing here collects.
class loader {
public:
    /// Either the new module, or what stands in its way.
    struct module_result {
        java_module* defined = nullptr;
        /// A package that the loader already has. If both are null, it already has a module of that name.
        package* taken_package = nullptr;
    };

    loader(class_owner& owner, const loader_description& description);
    ~loader();

    class_owner& owner() const { return owner_; }
    /// Null for the boot loader.
    object* java_object() const { return is_boot() ? nullptr : *object_cell_; }
    /// Null for the boot loader.
    loader* parent() const { return parent_; }
    /// As messages name it: 'bootstrap', 'app', or com.example.Loader @1b6d3586.
    std::string_view name_and_id() const { return name_and_id_; }

    bool is_boot() const { return object_cell_ == nullptr; }
    bool is_boot_or_platform() const { return is_boot() || is_platform_; }
    bool is_parallel_capable() const { return is_parallel_capable_; }
    bool is_reflection_loader() const { return is_reflection_loader_; }

    /// A class that this loader defined or initiated; never an array class or a hidden one. Takes no lock.
    java_class* find_class(std::string_view name) const { return classes_.find(name); }
    /// Makes this an initiating loader of `type`, unless it has a class of that name. Returns the one it has now.
    /// Loader constraints are the caller's to check.
    java_class& record_class(java_class& type);

    /// Takes no lock.
    package* find_package(std::string_view name) const { return packages_.find(name); }
    /// The package for a new class. One that no module lists joins the unnamed module or, in the boot loader until
    /// java.base is defined, java.base.
    package& package_for(std::string_view name);
    void for_each_package(function_ref<void(package&)> visit) const { packages_.for_each(visit); }

    java_module& unnamed_module() { return unnamed_module_; }
    java_module* find_module(std::string_view name) const;
    /// Defines the module and all its packages, or nothing. The boot loader's java.base has its record from the start,
    /// with no Java object; this completes it.
    module_result define_module(const module_description& description);

    /// Its `mutex` guards this.
    classes::text_table& texts() { return texts_; }

    /// Guards additions to the tables, and the reads and exports of its modules.
    std::mutex& mutex() const { return mutex_; }
    /// While classes are being unloaded: drops the reads of, and the exports to, modules that die.
    void forget_dying_modules();

private:
    java_module& add_module(std::string_view name);
    package& add_package(std::string_view name, java_module& in_module);
    java_module* unfinished_java_base() const;

    class_owner& owner_;
    low_ptr<root_cell> object_cell_;
    low_ptr<loader> parent_;
    std::string_view name_and_id_;
    bool is_platform_;
    bool is_parallel_capable_;
    bool is_reflection_loader_;

    mutable std::mutex mutex_;
    name_table<java_class> classes_;
    name_table<package> packages_;
    classes::text_table texts_;
    java_module unnamed_module_;
    std::vector<java_module*> modules_;
};

}  // namespace vmkit
