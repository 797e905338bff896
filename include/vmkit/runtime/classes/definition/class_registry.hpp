#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/classes/metaspace.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>

namespace vmkit {

/// What loading, linking and resolution share among threads.
struct linking_state;

/// All the loaders and classes of a VM. Any running thread may use it. Nothing here collects.
class class_registry {
public:
    /// Throws startup_error.
    explicit class_registry(runtime& vm);
    class_registry(const class_registry&) = delete;
    class_registry& operator=(const class_registry&) = delete;
    ~class_registry();

    loader& boot_loader() const { return *boot_loader_; }
    /// Has no Java object until the boot loader's `define_module` is given java.base.
    java_module& java_base() const { return *java_base_; }

    /// The record for a java.lang.ClassLoader, which the caller stores in that object. If threads race to do so, the
    /// loser simply drops its record.
    loader& create_loader(const loader_description& description);
    /// The owner for one weak hidden class. Pin it before the next collection.
    class_owner& create_weak_owner() { return create_owner(false); }

    /// Every class, with arrays, primitives and hidden classes. `visit` must not collect.
    void for_each_class(function_ref<void(java_class&)> visit) const;

    /// Classes defined and unloaded since the start. Arrays and primitives do not count.
    std::uint64_t loaded_count() const { return loaded_count_.load(); }
    std::uint64_t unloaded_count() const { return unloaded_count_.load(); }
    void count_loaded_class() { ++loaded_count_; }
    memory_usage metaspace_usage() const { return space_.usage(); }

    /// -verbose:class, which management can change.
    std::atomic<bool> is_verbose;

    bool has_unloadable_classes() const { return unloadable_owners_.load() != 0; }
    metaspace& space() { return space_; }
    linking_state& linking() const { return *linking_; }

    // While the world is stopped, as in `heap_host`:

    /// Comes after the frames. They set the owners' reached flags in every scope, and this clears them again unless
    /// classes are being unloaded.
    void visit_roots(root_scope scope, address_range young, root_visitor visit);
    /// Hears that the caller has just set the owner's reached flag. Several threads may call it at once.
    void note_reached(class_owner& owner);
    bool visit_reached_metadata(survivor_lookup survivor, root_visitor visit);
    void unload_unreached_metadata();

private:
    class_owner& create_owner(bool permanent);
    void destroy_owner(class_owner& owner);
    void forget_dying_classes(class_owner& survivor);

    runtime& vm_;
    metaspace space_;
    std::unique_ptr<linking_state> linking_;
    mutable std::mutex mutex_;
    std::vector<class_owner*> owners_;
    /// In a collection that unloads classes: the owners that it has not reached so far.
    std::vector<class_owner*> unreached_;
    /// Those of them that `note_reached` has heard of since.
    std::atomic<class_owner*> newest_noted_{nullptr};
    loader* boot_loader_ = nullptr;
    java_module* java_base_ = nullptr;
    std::atomic<std::size_t> unloadable_owners_{0};
    std::atomic<std::uint64_t> loaded_count_{0};
    std::atomic<std::uint64_t> unloaded_count_{0};
};

/// Loads the classes of `runtime::core`, makes the primitive types and their arrays, and gives them all mirrors.
/// `library::create_mirror` is first called once `core.class_class` is set, and for a component before its array.
void load_core_classes(thread& self);

}  // namespace vmkit
