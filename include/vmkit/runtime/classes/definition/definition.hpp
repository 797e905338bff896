#pragma once

#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/locks/monitors.hpp>

// What loading a class by name and defining one from bytes need of each other.
namespace vmkit::classes {

/// As `define_class`, except that losing a race gives the winner's class.
java_class& define_boot_class(thread& self, const class_definition& definition);

/// Records an initiating loader. Throws LinkageError if the name means, or has to mean, another class to it.
void record_initiator(thread& self, loader& initiating, java_class& type);

/// Unloads classes if the metaspace would pass its threshold with `size` more bytes.
void make_room_for_metadata(thread& self, std::size_t size);

/// Holds the monitor of a loader that is not parallel capable. The caller keeps the loader alive.
class loader_lock {
public:
    loader_lock(thread& self, const loader& locked) : self_{self}, locked_{locked} {
        if (!locked_.is_parallel_capable()) enter_monitor(self_, locked_.java_object());
    }
    loader_lock(const loader_lock&) = delete;
    loader_lock& operator=(const loader_lock&) = delete;
    ~loader_lock() {
        // Native code may have released the monitor, and a destructor cannot throw.
        if (locked_.is_parallel_capable() || !holds_monitor(self_, locked_.java_object())) return;
        exit_monitor(self_, locked_.java_object());
    }

private:
    thread& self_;
    const loader& locked_;
};

}  // namespace vmkit::classes
