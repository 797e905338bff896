#pragma once

#include <cstddef>
#include <new>

#include <vmkit/support/mapping.hpp>

namespace vmkit::heap {

/// Address space that is held back for collections, which cannot be abandoned. It pays for what they take from
/// `operator new` once the system has no more to give: stack maps, free lists, records, and a user's own lists.
class native_reserve {
public:
    /// Throws std::bad_alloc.
    explicit native_reserve(std::size_t size) : size_{size}, held_{size} {}

    /// While one exists, the first allocation that fails on its thread frees the reserve, and is tried again.
    class scope {
    public:
        /// Takes back as much as it can of a reserve that was spent. Throws std::bad_alloc if that is too little.
        explicit scope(native_reserve& reserve);
        scope(const scope&) = delete;
        scope& operator=(const scope&) = delete;
        ~scope();

    private:
        native_reserve& reserve_;
    };

private:
    void refill();

    std::size_t size_;
    mapping held_;
};

}  // namespace vmkit::heap
