#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <memory>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/options.hpp>
#include <vmkit/runtime/ports/library.hpp>

namespace vmkit {

class class_registry;
class embedder;
class continuation_registry;
class executor;
class frame_maps;
class global_handles;
class heap_host;
class identity_hash_table;
class listener_table;
class lock_protocol;
class parking_lot;
class cancellation_service;
class thread_registry;

/// The classes that the JVM specification itself names. Set by `load_core_classes`.
struct core_classes {
    java_class* object_class = nullptr;
    java_class* class_class = nullptr;
    java_class* string_class = nullptr;
    java_class* throwable_class = nullptr;
    java_class* cloneable_class = nullptr;
    java_class* serializable_class = nullptr;
    java_class* object_array_class = nullptr;
    /// By basic_type, void included.
    std::array<java_class*, 16> primitives{};

    java_class& primitive(basic_type type) const { return *primitives[static_cast<std::size_t>(type)]; }
    java_class& array_of(basic_type type) const { return *primitive(type).array_class; }
};

/// One virtual machine's state. Its parts are behind pointers so that each can change without rebuilding the rest.
class runtime {
public:
    /// Throws startup_error. Composition then sets `heap`, `locks`, `code` and `jdk`, before the first thread attaches.
    explicit runtime(options chosen);
    runtime(const runtime&) = delete;
    runtime& operator=(const runtime&) = delete;
    ~runtime();

    const options settings;
    const std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();

    heap_interface* heap = nullptr;
    lock_protocol* locks = nullptr;
    executor* code = nullptr;
    library* jdk = nullptr;
    /// Null unless a C++ program holds the VM as an `embed::jvm`.
    embedder* embedded = nullptr;
    /// What a new method's `entry` is.
    address interpreter_entry = 0;
    /// If not null, what a translated method's `start` is, in place of its first instruction.
    std::byte* method_entry_trap = nullptr;
    /// The linking policy's turn, once a class is linked.
    void (*class_linked)(thread& self, java_class& type) = nullptr;

    core_classes core;
    /// Set before the first call through a method handle is resolved.
    method_handle_fields handle_fields;
    std::unique_ptr<listener_table> listeners;
    std::unique_ptr<class_registry> classes;
    std::unique_ptr<thread_registry> threads;
    std::unique_ptr<parking_lot> parked;
    std::unique_ptr<identity_hash_table> hashes;
    std::unique_ptr<global_handles> globals;
    std::unique_ptr<frame_maps> maps;
    std::unique_ptr<continuation_registry> continuations;
    std::unique_ptr<heap_host> host;
    /// Null until a call is first limited or cancelled.
    std::atomic<cancellation_service*> canceller{nullptr};
};

}  // namespace vmkit
