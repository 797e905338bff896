#pragma once

#include <cstdlib>
#include <map>
#include <vmkit/jdk/settings/system_properties.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/plain_text.hpp>

namespace vmkit::jdk::detail {

inline std::string default_library_path() {
    // Debian's JNI packages rely on the multiarch and jni folders.
    constexpr std::string_view system_folders =
        "/usr/java/packages/lib:/usr/lib/x86_64-linux-gnu/jni:/lib/x86_64-linux-gnu:/usr/lib/x86_64-linux-gnu:"
        "/usr/lib/jni:/usr/lib64:/lib64:/lib:/usr/lib";
    const char* const user_folders = secure_getenv("LD_LIBRARY_PATH");
    if (user_folders == nullptr || *user_folders == '\0') return std::string{system_folders};
    return formatted("{}:{}", user_folders, system_folders);
}

constexpr std::string_view describe_mode(execution_mode mode) {
    if (mode == execution_mode::interpreted) return "interpreted mode";
    return mode == execution_mode::compiled ? "compiled mode" : "mixed mode";
}

}  // namespace vmkit::jdk::detail

namespace vmkit::jdk {

VMKIT_DECL std::vector<system_property> system_properties(const options& settings, const installation& installed,
                                                          std::string_view compiler) {
    const execution_mode mode = compiler.empty() ? execution_mode::interpreted : settings.execution;

    std::map<std::string, std::string> values{
        {"java.home", installed.home},
        {"java.class.path", plain_text::join(settings.class_path, ':')},
        {"java.library.path", detail::default_library_path()},
    };
    for (const auto& [key, value] : settings.properties) values[key] = value;

    // The user may add to the boot library path, and cannot change the rest.
    std::string& boot_libraries = values["sun.boot.library.path"];
    boot_libraries = formatted("{}/lib{}{}", installed.home, boot_libraries.empty() ? "" : ":", boot_libraries);
    values["java.vm.name"] = "vmkit 64-Bit VM";
    values["java.vm.vendor"] = "vmkit";
    values["java.vm.version"] = installed.version;  // Libraries parse this one as a JDK version.
    values["java.vm.info"] = detail::describe_mode(mode);
    values["java.vm.specification.name"] = "Java Virtual Machine Specification";
    values["java.vm.specification.vendor"] = "Oracle Corporation";
    values["java.vm.specification.version"] = formatted("{}", supported_release);
    values["jdk.debug"] = "release";
    if (mode != execution_mode::interpreted) values["sun.management.compiler"] = compiler;
    if (!settings.boot_class_path_append.empty()) {
        values["jdk.boot.class.path.append"] = plain_text::join(settings.boot_class_path_append, ':');
    }
    for (std::size_t index = 0; index < settings.module_patches.size(); ++index) {
        const module_patch& patch = settings.module_patches[index];
        values[formatted("jdk.module.patch.{}", index)] =
            formatted("{}={}", patch.module, plain_text::join(patch.paths, ':'));
    }

    std::vector<system_property> properties;
    properties.reserve(values.size());
    for (auto& [key, value] : values) properties.push_back({key, std::move(value)});
    return properties;
}

}  // namespace vmkit::jdk
