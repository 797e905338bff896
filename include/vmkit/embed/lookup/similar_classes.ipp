#pragma once

#include <algorithm>

#include <vmkit/embed.hpp>
#include <vmkit/embed/lookup/near_matches.hpp>
#include <vmkit/embed/lookup/similar_classes.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::embed {
namespace detail {

inline std::string replaced(std::string_view text, char from, char to) {
    std::string changed{text};
    std::ranges::replace(changed, from, to);
    return changed;
}

class class_search {
public:
    class_search(thread& self, loader& asked, std::string_view name)
        : self_{self},
          asked_{asked},
          name_{replaced(name, '.', '/')},
          folder_{name_.substr(0, name_.rfind('/') + 1)},
          matches_{std::string_view{name_}.substr(folder_.size())} {}

    std::vector<std::string> run() {
        look_among_loaded();
        try {
            look_for_nested();
            look_in_jdk();
            if (!asked_.is_boot()) look_in_resources();
        } catch (const java_error&) {
            return matches_.best();  // The missing class is the fault to report, not a jar that cannot be listed.
        }
        return matches_.best();
    }

private:
    std::string_view simple_name() const { return std::string_view{name_}.substr(folder_.size()); }
    std::string_view package_path() const { return std::string_view{folder_}.substr(0, folder_.size() - 1); }

    /// One of another package must have the very name.
    void consider(std::string_view name) {
        const std::size_t start = name.rfind('/') + 1;
        if (name != name_ && (name.substr(0, start) == folder_ || name.substr(start) == simple_name())) {
            matches_.consider(name.substr(start), replaced(name, '/', '.'));
        }
    }

    void consider_file(std::string_view path) {
        constexpr std::string_view extension = ".class";
        if (path.ends_with(extension)) consider(path.substr(0, path.size() - extension.size()));
    }

    void look_among_loaded() {
        self_.vm.classes->for_each_class([this](java_class& type) {
            for (const loader* each = &asked_; each != nullptr; each = each->parent()) {
                if (type.defining_loader == each && type.file != nullptr && !type.is_hidden) consider(type.name());
            }
        });
    }

    /// For "java.util.Map.Entry".
    void look_for_nested() {
        if (folder_.empty() || asked_.is_boot()) return;
        const std::string nested = formatted("{}${}", package_path(), simple_name());
        if (class_loader().call("getResource", nested + ".class"))
            matches_.consider(simple_name(), replaced(nested, '/', '.'));
    }

    void look_in_jdk() {
        for (const loader* each = &asked_; each != nullptr; each = each->parent()) {
            const package* const known = each->is_boot_or_platform() ? each->find_package(package_path()) : nullptr;
            if (known == nullptr) continue;
            const std::string address = formatted("jrt:/{}/{}", known->in_module->name, package_path());
            const ref<> folder =
                vm().find_class("java.nio.file.Path").call("of", vm().find_class("java.net.URI").construct(address));
            for (const ref<>& file :
                 vm().find_class("java.nio.file.Files").call("list", folder).call<std::vector<ref<>>>("toArray")) {
                consider_file(folder_ + file.call("getFileName").to_string());
            }
        }
    }

    void look_in_resources() {
        look_in_all(package_path());
        if (matches_.best().empty()) look_in_all("META-INF/MANIFEST.MF");  // A jar need have no entries for folders.
    }

    void look_in_all(std::string_view resource) {
        for (const ref<> found = class_loader().call("getResources", resource); found.call<bool>("hasMoreElements");) {
            const ref<> url = found.call("nextElement");
            const auto protocol = url.call<std::string>("getProtocol");
            if (protocol == "file") look_in_folder(url);
            if (protocol == "jar" && url.call<std::string>("getPath").starts_with("file:")) look_in_jar(url);
        }
    }

    void look_in_folder(const ref<>& url) {
        const ref<> files = vm().find_class("java.io.File").construct(url.call("toURI")).call("list");
        if (!files) return;
        for (const std::string& file : files.as<std::vector<std::string>>()) consider_file(folder_ + file);
    }

    void look_in_jar(const ref<>& url) {
        const ref<> connection = url.call("openConnection");
        connection.call("setUseCaches", false);
        const ref<> jar = connection.call("getJarFile");
        for (const ref<> entries = jar.call("entries"); entries.call<bool>("hasMoreElements");) {
            consider_file(entries.call("nextElement").call<std::string>("getName"));
        }
        jar.call("close");
    }

    jvm& vm() const { return jvm_of(self_); }
    ref<> class_loader() const { return {self_, asked_.java_object()}; }

    thread& self_;
    loader& asked_;
    /// With slashes.
    const std::string name_;
    /// With its last slash.
    const std::string folder_;
    near_matches matches_;
};

}  // namespace detail

VMKIT_DECL std::vector<std::string> similar_classes(thread& self, loader& asked, std::string_view name) {
    return detail::class_search{self, asked, name}.run();
}

}  // namespace vmkit::embed
