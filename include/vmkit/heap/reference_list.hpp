#pragma once

#include <cstdint>
#include <utility>

#include <vmkit/heap/slots.hpp>

namespace vmkit::heap {

/// A stack of java.lang.ref.Reference objects that takes no memory: they are linked by their `discovered` fields, which
/// are null before and afterwards.
template <class Layout>
class reference_list {
public:
    explicit reference_list(std::uint32_t discovered_offset) : link_offset_{discovered_offset} {}

    bool empty() const { return first_ == nullptr; }

    void push(object* reference) { store_slot<Layout>(link_of(reference), std::exchange(first_, reference)); }

    object* pop() {
        object* const reference = std::exchange(first_, load_slot<Layout>(link_of(first_)));
        store_slot<Layout>(link_of(reference), nullptr);
        return reference;
    }

private:
    address link_of(const object* reference) const { return address_of(reference) + link_offset_; }

    std::uint32_t link_offset_;
    object* first_ = nullptr;
};

}  // namespace vmkit::heap
