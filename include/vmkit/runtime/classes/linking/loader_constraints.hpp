#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::classes {

/// JVMS 5.3.4: the names that two loaders must agree on. Any running thread may use it. Nothing here collects.
class loader_constraints {
public:
    /// Whether a field or method descriptor names a class on which loaders could disagree.
    static bool can_constrain(std::string_view descriptor);

    /// Makes two loaders agree on each class in a descriptor. Returns the first for which it is too late, or nothing.
    std::string_view impose(std::string_view descriptor, loader& one, loader& other);

    /// Records `initiating` as an initiating loader of `type`, unless the name already means another class to it or
    /// has to. Returns the class that the name means.
    java_class& record(loader& initiating, java_class& type);

    /// The class that a name which `initiating` has not loaded yet has to mean to it, or null if any will do.
    java_class* agreed_class(loader& initiating, std::string_view name);

    /// While classes are being unloaded.
    void forget_dying();

private:
    /// The loaders that must agree on one name form a tree, whose root knows the class once any of them has it.
    struct agreement {
        std::shared_ptr<agreement> merged_into;
        java_class* type = nullptr;
        std::size_t size = 1;
    };

    bool impose_on_name(std::string_view name, loader& one, loader& other);
    static const std::shared_ptr<agreement>& root_of(const std::shared_ptr<agreement>& member);

    std::mutex mutex_;
    /// Only for names that the loader has not loaded yet.
    std::map<std::pair<loader*, std::string>, std::shared_ptr<agreement>> agreements_;
};

}  // namespace vmkit::classes
