#pragma once

#include <string>
#include <string_view>
#include <vmkit/runtime/options.hpp>
#include <vmkit/support/concat.hpp>

namespace vmkit::jdk {

/// The JDK release whose class library the kit runs.
inline constexpr unsigned supported_release = 17;

/// An installed JDK of the supported release.
struct installation {
    std::string home;     ///< Absolute, with no symbolic links.
    std::string version;  ///< As full as its `release` file has it: "17.0.15+6".

    std::string library_folder() const { return home + "/lib"; }
    std::string library(std::string_view name) const { return concat(home, "/lib/lib", name, ".so"); }
    std::string modules_image() const { return home + "/lib/modules"; }
};

/// The JDK to run. Under the `java` launcher it is the launcher's own. Otherwise it is the first one named by
/// `settings.java_home`, the variable JAVA_HOME or the macro VMKIT_JAVA_HOME.
/// Throws `startup_error` if that JDK is missing or of another release; it never falls back to the next one.
installation find_installation(const options& settings);

}  // namespace vmkit::jdk
