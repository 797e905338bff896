#pragma once

#include <algorithm>

#include <vmkit/runtime/objects/object_layout.hpp>

/// A slot is the address of a field or element that holds a reference. Nothing here runs a barrier.
namespace vmkit::heap {

template <class Layout>
constexpr std::size_t slot_size = sizeof(typename Layout::reference);

template <class Layout>
[[gnu::always_inline]] inline object* load_slot(address slot) {
    return pointer_at<object>(Layout::decode(address{*pointer_at<typename Layout::reference>(slot)}));
}

template <class Layout>
[[gnu::always_inline]] inline void store_slot(address slot, const object* target) {
    using reference = typename Layout::reference;
    *pointer_at<reference>(slot) = static_cast<reference>(Layout::encode(address_of(target)));
}

/// Makes a slot point at an object's new place while other threads run. If one has stored to it meanwhile, that stands.
/// A slot of 0, which a load barrier is given for a weak root, is left alone.
template <class Layout>
void heal_slot(address slot, const object* stale, const object* current) {
    using reference = typename Layout::reference;
    if (slot == 0) return;
    __sync_bool_compare_and_swap(pointer_at<reference>(slot), static_cast<reference>(Layout::encode(address_of(stale))),
                                 static_cast<reference>(Layout::encode(address_of(current))));
}

template <class Layout>
[[gnu::always_inline]] inline std::size_t size_of(const object* instance) {
    return Layout::format.size_of(instance, Layout::format.shape_of(instance));
}

/// Calls `visit(address_range)` for each run of neighbouring slots. A Reference's referent is in none.
template <class Layout, class Visit>
[[gnu::always_inline]] inline void for_each_strong_run(const object* holder, Visit visit) {
    const object_shape& shape = Layout::format.shape_of(holder);
    const auto run_at = [holder](std::size_t offset, std::size_t count) {
        const address first = address_of(holder) + offset;
        return address_range{first, first + count * slot_size<Layout>};
    };
    if (shape.kind == shape_kind::reference_array) {
        return visit(run_at(Layout::format.elements_offset, Layout::format.length_of(holder)));
    }
    for (const reference_run run : shape.reference_runs()) visit(run_at(run.offset, run.count));
    if (shape.kind == shape_kind::mirror) [[unlikely]] {
        const mirror_extent statics = holder->at<mirror_extent>(shape.instance_size);
        visit(run_at(shape.instance_size + sizeof statics, statics.reference_count));
    }
}

template <class Layout, class Visit>
[[gnu::always_inline]] inline void for_each_slot_of(address_range run, Visit visit) {
    for (address slot = run.begin; slot < run.end; slot += slot_size<Layout>) visit(slot);
}

/// Calls `visit(slot)` for every slot of `holder`, a Reference's referent too.
template <class Layout, class Visit>
[[gnu::always_inline]] inline void for_each_slot(const object* holder, std::uint32_t referent_offset, Visit visit) {
    for_each_strong_run<Layout>(
        holder, [&](address_range run) __attribute__((always_inline)) { for_each_slot_of<Layout>(run, visit); });
    if (Layout::format.shape_of(holder).is_reference()) [[unlikely]] {
        visit(address_of(holder) + referent_offset);
    }
}

/// The same for the slots that lie in `window`, in time that does not depend on an array's length.
template <class Layout, class Visit>
[[gnu::always_inline]] inline void for_each_slot_within(const object* holder, std::uint32_t referent_offset,
                                                        address_range window, Visit visit) {
    for_each_strong_run<Layout>(holder, [&](address_range run) __attribute__((always_inline)) {
        for_each_slot_of<Layout>({std::max(run.begin, window.begin), std::min(run.end, window.end)}, visit);
    });
    const address referent = address_of(holder) + referent_offset;
    if (Layout::format.shape_of(holder).is_reference() && window.contains(referent)) visit(referent);
}

}  // namespace vmkit::heap
