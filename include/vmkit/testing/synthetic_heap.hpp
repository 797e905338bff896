#pragma once

#include <vmkit/heap/managed_heap.hpp>
#include <vmkit/testing/synthetic_host.hpp>

namespace vmkit::testing {

/// A real heap with a few made-up classes and one mutator, which allocates and stores as a tier would.
/// It lets a collector be tested and measured without a JDK. Only what `host.roots` reaches survives an allocation.
template <class Layout, class Gc>
class synthetic_heap {
public:
    static constexpr std::uint32_t slot_size = Layout::format.reference_size;
    /// Every instance has a 64-bit number here. A node's two slots follow it, and a Reference's three.
    static constexpr std::uint32_t number_offset = align_up(Layout::format.header_size, 8);
    static constexpr std::uint32_t field(std::size_t index) {
        return static_cast<std::uint32_t>(number_offset + 8 + index * slot_size);
    }
    static constexpr std::size_t element(std::size_t index) {
        return Layout::format.elements_offset + index * slot_size;
    }
    /// A mirror is a node, followed by its statics.
    static constexpr std::size_t static_field(std::size_t index) { return field(2 + index) + sizeof(mirror_extent); }

    explicit synthetic_heap(const options& settings) : heap{host, settings} {
        host.fields = {.referent = field(0), .next = field(1), .discovered = field(2), .soft_timestamp = number_offset};
        heap.set_referent_offset(host.fields.referent);
        host.mutators.push_back(&self);
        heap.attach(self);
    }

    /// These return null if the heap is full.
    object* make(const object_shape& shape, std::size_t size, allocation_site site = no_allocation_site) {
        direct_words m{self};
        address memory = 0;
        if (!heap.try_allocate(m, size, {address_of(&shape), site}, memory))
            return heap.allocate(self, shape, size, site);
        Layout::format.set_shape(pointer_at<object>(memory), shape);
        return pointer_at<object>(memory);
    }
    object* make(const object_shape& shape) { return make(shape, shape.instance_size); }

    object* make_node(std::int64_t number = 0) {
        object* const made = make(node);
        if (made != nullptr) number_of(made) = number;
        return made;
    }

    object* make_array(const object_shape& shape, std::size_t length) {
        object* const made = make(shape, Layout::format.array_size(length, shape.element_shift));
        if (made != nullptr) made->at<std::uint32_t>(Layout::format.length_offset) = static_cast<std::uint32_t>(length);
        return made;
    }

    object* make_mirror(std::uint32_t statics) {
        const auto size = static_cast<std::uint32_t>(align_up(static_field(statics), object_alignment));
        object* const made = make(mirror, size);
        if (made != nullptr) made->at<mirror_extent>(mirror.instance_size) = {size, statics};
        return made;
    }

    object_shape& reference_shape(shape_kind kind) {
        return host.add_shape({.kind = kind, .instance_size = field(4)}, {{field(1), 2}});
    }

    static std::int64_t& number_of(const object* instance) { return instance->at<std::int64_t>(number_offset); }
    object* load(const object* holder, std::size_t offset) const { return heap.load_reference(self, holder, offset); }
    /// Where the object in one of `host.weak_roots` is now.
    const object* peek(const root_cell& weak) const { return heap.peek_weak_root(weak); }
    void store(object* holder, std::size_t offset, object* target) {
        heap.store_reference(self, holder, offset, target);
    }

    root_cell& root(object* target = nullptr) { return host.roots.emplace_back(target); }

    void collect(collection_cause cause = collection_cause::explicit_request) { heap.collect(self, cause); }

    std::uint64_t collection_count() const {
        std::uint64_t count = 0;
        for (const collection_statistics& kind : heap.statistics().collections) count += kind.count;
        return count;
    }

    /// Allocates garbage until the collector has run, in whatever way it chooses.
    void provoke_collection() {
        for (const std::uint64_t before = collection_count(); collection_count() == before;) {
            for (int count = 0; count < 16; ++count) make_array(bytes, 4 * kibibyte);
        }
    }

    synthetic_host host;
    /// A load may run a barrier, and so change these.
    mutable heap::managed_heap<Layout, Gc> heap;
    mutable mutator self;

    const object_shape& empty = host.add_shape({.instance_size = number_offset});
    const object_shape& node = host.add_shape({.instance_size = field(2)}, {{field(0), 2}});
    const object_shape& mirror =
        host.add_shape({.kind = shape_kind::mirror, .instance_size = field(2)}, {{field(0), 2}});
    const object_shape& bytes = host.add_shape({.kind = shape_kind::primitive_array});
    const object_shape& references =
        host.add_shape({.kind = shape_kind::reference_array, .element_shift = slot_size == 4 ? 2 : 3});
};

}  // namespace vmkit::testing
