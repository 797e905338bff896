#pragma once

#include <string>
#include <utility>

#include <vmkit/loading/source.hpp>
#include <vmkit/loading/sources/literal.hpp>

/// Sources on disk. Each is a type, `jar<"app.jar">`, or a value, `jar{path}`. A relative path starts at the working
/// directory.
namespace vmkit::loading {

/// The class path that the VM was given. As in HotSpot, an entry that is missing or unreadable is passed over.
struct class_path {
    static std::string name() { return "loading::class_path"; }
    place locate() const { return {.what = place::kind::class_path, .name = "the class path"}; }
};

/// A folder, which must exist. A file in it is read when it is asked for.
template <literal Path = "">
struct directory {
    std::string path = Path.text();

    static std::string name() { return "loading::directory" + Path.as_argument(); }
    place locate() const { return {.what = place::kind::directory, .name = path}; }
};

directory(std::string) -> directory<>;

/// A jar, which must exist, and those that its manifest's Class-Path names. The loader copies them into memory when it
/// is made, so that nothing which happens to the files afterwards can reach it.
template <literal Path = "">
struct jar {
    std::string path = Path.text();

    static std::string name() { return "loading::jar" + Path.as_argument(); }
    place locate() const { return {.what = place::kind::jar_file, .name = path}; }
};

jar(std::string) -> jar<>;

}  // namespace vmkit::loading
