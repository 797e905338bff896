#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <vmkit/runtime/ports/heap_interface.hpp>
#include <vmkit/support/fatal.hpp>

namespace vmkit::testing {

/// A heap that has a layout and nothing else, for a thread that touches no object.
class no_heap final : public heap_interface {
public:
    explicit no_heap(const object_layout& format = {16, 0, 12, 16, 8}) : heap_interface{format} {}

    void attach(mutator&) override {}
    void detach(mutator&) override {}

    object* allocate(mutator&, const object_shape&, std::size_t, allocation_site) override { refuse(); }
    void collect(mutator&, collection_cause) override { refuse(); }
    object* load_reference(mutator&, const object*, std::size_t) override { refuse(); }
    object* peek_reference(const object*, std::size_t) const override { refuse(); }
    void store_reference(mutator&, object*, std::size_t, object*) override { refuse(); }
    object* compare_exchange_reference(mutator&, object*, std::size_t, object*, object*) override { refuse(); }
    void copy_references(mutator&, const object*, std::size_t, object*, std::size_t, std::size_t) override { refuse(); }
    bool is_immovable(const object*) const override { refuse(); }
    heap_statistics statistics() const override { refuse(); }
    void reset_peak(std::string_view) override { refuse(); }

private:
    [[noreturn]] static void refuse() { fatal("this runtime has no heap"); }
};

}  // namespace vmkit::testing
