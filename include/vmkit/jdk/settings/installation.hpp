#pragma once

#include <string>
#include <vmkit/runtime/options.hpp>

namespace vmkit::jdk {

/// The JDK release whose class library the kit runs.
inline constexpr unsigned supported_release = 17;

/// An installed JDK of the supported release.
struct installation {
    std::string home;     ///< Absolute, with no symbolic links.
    std::string version;  ///< As full as the JDK tells it: "17.0.15+6".
};

/// The JDK to run. Under the `java` launcher it is the launcher's own. Otherwise it is the first of
/// `settings.java_home`, the home in whose lib/server this VM was loaded, the variable JAVA_HOME and the macro
/// VMKIT_JAVA_HOME. If the `home` beside this VM's libjvm.so links to that JDK, it takes the JDK's place.
/// Throws `startup_error` if that JDK is missing or of another release; it never falls back to the next one.
installation find_installation(const options& settings);

/// The flags that `jlink --add-options` has put into the image at `home`, or "".
std::string flags_in_image(const std::string& home);

/// Whether JDK_ALTERNATE_VM has made the launcher in another VM's home load this one.
bool displaces_launchers_vm();

/// If the launcher in `home` would start another VM, has the environment tell it to start this one.
void pass_vm_to_children(const std::string& home);

/// `folder`, or another path to it if its name is not ASCII, which is all that Java can spell in the C locale.
/// That path lasts as long as the process.
std::string spellable_path(const std::string& folder);

}  // namespace vmkit::jdk
