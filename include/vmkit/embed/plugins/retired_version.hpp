#pragma once

#include <string>

#include <vmkit/embed/ref.hpp>

namespace vmkit::embed {

/// What a reload or unload has left behind. It keeps nothing of that alive.
class retired_version {
public:
    /// Stands for no version, and so is reclaimed.
    retired_version() = default;
    /// `why_stale` is for handles to the version's objects. The thread is running.
    retired_version(thread& self, object* class_loader, std::string why_stale);

    /// Whether the loader has gone, with its classes and their machine code. If need be, it collects the whole heap.
    bool is_reclaimed() const;

    /// A shortest chain of strong references from a root to the loader, a line to each link. Empty if there is none:
    /// then the loader has gone, or will in time. It collects, and stops the world while it searches the heap.
    std::string leak() const;

private:
    object* class_loader(thread& self) const;
    bool collect(thread& self) const;

    /// A PhantomReference, which unlike a weak one is not cleared while a finalizer could bring the loader back.
    ref<> watch_;
    std::string why_stale_;
};

}  // namespace vmkit::embed
