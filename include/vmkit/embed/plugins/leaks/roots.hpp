#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include <vmkit/runtime/objects/object.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::embed::plugins {

/// Objects that are alive for one reason, such as "a JNI global reference".
struct root_group {
    /// Modified UTF-8. Empty for the mirrors of classes that stay loaded, whose static fields name themselves.
    std::string name;
    std::vector<object*> objects{};
};

/// The VM's roots, as a person would name them. It leaves out those that pass by themselves, such as a compiler's.
struct named_roots {
    /// The most telling come first.
    std::vector<root_group> groups;
    /// What the metadata of unloadable classes holds, by the loader or hidden class that it lives and dies with.
    std::unordered_map<const object*, std::vector<object*>> metadata;
};

/// The world is stopped.
named_roots name_roots(thread& self);

/// The classes that are built into machine code which has a frame. The world is stopped.
root_group classes_in_running_code(const runtime& vm);

}  // namespace vmkit::embed::plugins
