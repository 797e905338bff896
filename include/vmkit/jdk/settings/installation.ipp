#pragma once

#include <dlfcn.h>
#include <fcntl.h>
#include <langinfo.h>
#include <link.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <memory_resource>
#include <string_view>
#include <vector>
#include <vmkit/classfile/reader.hpp>
#include <vmkit/jdk/classes/modules_image.hpp>
#include <vmkit/jdk/settings/installation.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/modified_utf8.hpp>
#include <vmkit/support/paths.hpp>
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

/// The path by which this VM was loaded, or "" if it is part of a program.
inline std::string own_libjvm() {
    static constexpr char in_this_object = 0;
    Dl_info place{};
    if (::dladdr(&in_this_object, &place) == 0) return "";
    return std::string_view{place.dli_fname}.ends_with("/libjvm.so") ? place.dli_fname : "";
}

inline named_home choose_java_home(const options& settings) {
    const std::string_view libjli = loaded_libjli();
    if (!libjli.empty()) return {paths::folder_of(libjli) + "/..", "the launcher"};
    if (!settings.java_home.empty()) return {settings.java_home, "the java_home option"};
    if (const std::string libjvm = own_libjvm(); libjvm.ends_with("/lib/server/libjvm.so")) {
        return {paths::folder_of(libjvm) + "/../..", "the place of libjvm.so"};
    }
    if (const char* const home = secure_getenv("JAVA_HOME"); home && *home != '\0') return {home, "JAVA_HOME"};
#ifdef VMKIT_JAVA_HOME
    return {VMKIT_JAVA_HOME, "the build's VMKIT_JAVA_HOME"};
#else
    throw startup_error{formatted("No JDK: set JAVA_HOME or the java_home option to a JDK {}", supported_release)};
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

/// For a JDK with no `release` file. Of another release it tells only the number, and "" if it cannot tell.
inline std::string version_of_library(const std::string& home) {
    std::vector<std::uint8_t> bytes;
    if (!modules_image{home}.read("java.base", "java/lang/VersionProps.class", bytes) || bytes.size() < 8) return "";
    constexpr unsigned major_version_of_release_0 = 44;
    const unsigned release = classfile::read_u2(&bytes[6]) - major_version_of_release_0;
    if (release != supported_release) return formatted("{}", release);

    std::pmr::monotonic_buffer_resource arena;
    const classfile::class_file file = classfile::read_class(bytes, arena, {.trusted = true});
    for (const classfile::member& field : file.fields) {
        if (file.name(field) != "java_runtime_version") continue;
        return std::string{file.pool.string(file.constant_value(field))};
    }
    return "";
}

/// Programs start their children from java.home, so the home that has this VM is better than the JDK that it links to.
inline std::string prefer_own_home(const std::string& jdk) {
    const std::string libjvm = own_libjvm();
    if (libjvm.empty()) return jdk;
    const std::string own = paths::folder_of(paths::resolved(libjvm)) + "/home";
    return paths::are_same_file(own + "/lib/modules", jdk + "/lib/modules") ? paths::resolved(own) : jdk;
}

inline bool has_ascii_locale() {
    const locale_t chosen = ::newlocale(LC_ALL_MASK, "", nullptr);
    if (chosen == nullptr) return true;
    const bool is_ascii = std::string_view{::nl_langinfo_l(CODESET, chosen)} == "ANSI_X3.4-1968";
    ::freelocale(chosen);
    return is_ascii;
}

}  // namespace vmkit::jdk::detail

namespace vmkit::jdk {

VMKIT_DECL installation find_installation(const options& settings) {
    const detail::named_home chosen = detail::choose_java_home(settings);
    char home[PATH_MAX];
    const bool exists = realpath(chosen.path.c_str(), home) != nullptr;
    const auto unusable = [&](std::string_view reason) {
        return startup_error{formatted("vmkit needs a JDK {}, but {} (from {}) {}", supported_release,
                                       exists ? home : chosen.path, chosen.named_by, reason)};
    };
    if (!exists) throw unusable(formatted("cannot be opened: {}", std::strerror(errno)));
    const auto is_readable = [&](std::string_view file) {
        return ::access(formatted("{}{}", home, file).c_str(), R_OK) == 0;
    };

    const auto release = plain_text::read_lines(formatted("{}/release", home));
    std::string version = detail::release_entry(release, "JAVA_VERSION");
    if (version.empty() && is_readable("/lib/modules")) version = detail::version_of_library(home);
    if (version.empty()) throw unusable("is not a JDK: it has neither a `release` file nor a class library");
    if (version.substr(0, version.find_first_not_of("0123456789")) != formatted("{}", supported_release)) {
        throw unusable(formatted("is JDK {}", version));
    }
    for (const std::string_view file : {"/lib/modules", "/lib/libjava.so"}) {
        if (!is_readable(file)) throw unusable(formatted("has no readable {}{}", home, file));
    }
    const std::string runtime_version = detail::release_entry(release, "JAVA_RUNTIME_VERSION");
    return {detail::prefer_own_home(home), runtime_version.empty() ? version : runtime_version};
}

VMKIT_DECL std::string flags_in_image(const std::string& home) {
    std::vector<std::uint8_t> bytes;
    if (!modules_image::shared(home)->read("java.base", "jdk/internal/vm/options", bytes)) return "";
    return {bytes.begin(), bytes.end()};
}

VMKIT_DECL bool displaces_launchers_vm() {
    if (std::getenv("JDK_ALTERNATE_VM") == nullptr) return false;
    const std::string beside_home = paths::folder_of(detail::loaded_libjli()) + "/../../libjvm.so";
    return ::access(beside_home.c_str(), F_OK) == 0 && !paths::are_same_file(beside_home, detail::own_libjvm());
}

VMKIT_DECL void pass_vm_to_children(const std::string& home) {
    const std::string libjvm = detail::own_libjvm();
    if (libjvm.empty() || paths::are_same_file(libjvm, home + "/lib/server/libjvm.so")) return;
    if (::setenv("JDK_ALTERNATE_VM", paths::resolved(paths::folder_of(libjvm)).c_str(), 1) != 0) {
        throw startup_error{formatted("Could not set JDK_ALTERNATE_VM: {}", std::strerror(errno))};
    }
}

VMKIT_DECL std::string spellable_path(const std::string& folder) {
    if (modified_utf8::is_ascii(folder) || !detail::has_ascii_locale()) return folder;
    const int descriptor = ::open(folder.c_str(), O_PATH | O_CLOEXEC);
    return descriptor < 0 ? folder : formatted("/proc/{}/fd/{}", ::getpid(), descriptor);
}

}  // namespace vmkit::jdk
