#pragma once

#include <cstdint>
#include <utility>

#include <vmkit/heap/slots.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>

namespace vmkit::heap {

/// A Reference that has been judged before holds its referent strongly, as for a finalizer that is yet to run.
template <class Layout>
bool was_judged(const object* reference, const reference_fields& fields) {
    const auto is_set = [&](std::uint32_t offset) {
        return load_slot<Layout>(address_of(reference) + offset) != nullptr;
    };
    return is_set(fields.discovered) ||
           (Layout::format.shape_of(reference).kind == shape_kind::final_reference && is_set(fields.next));
}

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
