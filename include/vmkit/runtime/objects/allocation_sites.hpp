#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace vmkit {

/// The number of a bytecode that allocates. It is the same in every tier, and wherever its method is inlined.
using allocation_site = std::uint32_t;

/// Of what the VM allocates itself: for JNI, reflection, `clone`, constants and its own exceptions.
constexpr allocation_site no_allocation_site = 0;

/// Numbers a program's allocation sites from 1, as each first runs. Any thread may use it.
class allocation_sites {
public:
    /// Every number is less than this, so a collector can keep a plain table. Later sites get `no_allocation_site`.
    static constexpr std::size_t limit = std::size_t{1} << 20;

    /// It stays when the class is unloaded.
    struct location {
        /// As "java.lang.String::concat".
        std::string method;
        /// -1 if the class file does not say.
        int line = -1;
    };

    allocation_site add(location where) {
        const std::lock_guard turn{mutex_};
        if (locations_.size() + 1 == limit) return no_allocation_site;
        locations_.push_back(std::move(where));
        return static_cast<allocation_site>(locations_.size());
    }

    /// One more than the highest number so far.
    allocation_site end() const {
        const std::lock_guard turn{mutex_};
        return static_cast<allocation_site>(locations_.size() + 1);
    }

    location location_of(allocation_site site) const {
        const std::lock_guard turn{mutex_};
        return site == no_allocation_site ? location{"(the VM)"} : locations_.at(site - 1);
    }

private:
    mutable std::mutex mutex_;
    std::vector<location> locations_;
};

}  // namespace vmkit
