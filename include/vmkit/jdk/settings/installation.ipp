#pragma once

#include <link.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <vmkit/jdk/settings/installation.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/plain_text.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::jdk::detail {

struct named_home {
    std::string path;
    std::string_view named_by;
};

/// The path of the launcher's library, or "" if this process is not a JDK launcher.
inline std::string_view loaded_libjli() {
    const auto visit = [](dl_phdr_info* object, std::size_t /*size*/, void* result) {
        if (!std::string_view{object->dlpi_name}.ends_with("/libjli.so")) return 0;
        *static_cast<std::string_view*>(result) = object->dlpi_name;
        return 1;
    };
    std::string_view path;
    dl_iterate_phdr(visit, &path);
    return path;
}

inline named_home choose_java_home(const options& settings) {
    const std::string_view libjli = loaded_libjli();
    if (!libjli.empty()) return {concat(libjli.substr(0, libjli.rfind('/')), "/.."), "the launcher"};
    if (!settings.java_home.empty()) return {settings.java_home, "the java_home option"};
    if (const char* const home = secure_getenv("JAVA_HOME"); home && *home != '\0') return {home, "JAVA_HOME"};
#ifdef VMKIT_JAVA_HOME
    return {VMKIT_JAVA_HOME, "the build's VMKIT_JAVA_HOME"};
#else
    throw startup_error{concat("No JDK: set JAVA_HOME or the java_home option to a JDK ", supported_release)};
#endif
}

/// The value of `key` among lines of the form KEY="value", or "".
inline std::string release_entry(const std::vector<std::string>& lines, std::string_view key) {
    for (const std::string& line : lines) {
        const auto [name, quoted] = plain_text::cut(line, '=');
        if (name != key) continue;
        std::string value{quoted};
        std::erase(value, '"');
        return value;
    }
    return "";
}

}  // namespace vmkit::jdk::detail

namespace vmkit::jdk {

VMKIT_DECL installation find_installation(const options& settings) {
    const detail::named_home chosen = detail::choose_java_home(settings);
    char home[PATH_MAX];
    const bool exists = realpath(chosen.path.c_str(), home) != nullptr;
    const auto unusable = [&](std::string_view reason) {
        return startup_error{concat("vmkit needs a JDK ", supported_release, ", but ", exists ? home : chosen.path,
                                    " (from ", chosen.named_by, ") ", reason)};
    };
    if (!exists) throw unusable(concat("cannot be opened: ", std::strerror(errno)));

    const auto release = plain_text::read_lines(concat(home, "/release"));
    const std::string version = detail::release_entry(release, "JAVA_VERSION");
    if (version.empty()) throw unusable("is not a JDK: it has no `release` file with a JAVA_VERSION");
    if (version.substr(0, version.find_first_not_of("0123456789")) != concat(supported_release)) {
        throw unusable(concat("is JDK ", version));
    }

    const std::string runtime_version = detail::release_entry(release, "JAVA_RUNTIME_VERSION");
    installation found{home, runtime_version.empty() ? version : runtime_version};
    for (const std::string& file : {found.modules_image(), found.library("java")}) {
        if (access(file.c_str(), R_OK) != 0) throw unusable(concat("has no readable ", file));
    }
    return found;
}

}  // namespace vmkit::jdk
