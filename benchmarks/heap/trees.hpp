#pragma once

#include <vmkit/testing/synthetic_heap.hpp>

namespace benchmarks {

/// Builds binary trees on a synthetic heap, parents first, as a Java constructor does.
template <class Layout, class Gc>
class tree_builder {
public:
    explicit tree_builder(vmkit::testing::synthetic_heap<Layout, Gc>& vm) : vm_{vm} {
        for (vmkit::root_cell*& level : unfinished_) level = &vm.root();
    }

    vmkit::object* build(unsigned depth) {
        if (depth == 0) return vm_.make_node();
        vmkit::root_cell& parent = *unfinished_[depth];
        parent = vm_.make_node();
        for (const unsigned side : {0, 1}) {
            vmkit::object* const child = build(depth - 1);
            vm_.store(parent, vm_.field(side), child);
        }
        return std::exchange(parent, nullptr);
    }

private:
    vmkit::testing::synthetic_heap<Layout, Gc>& vm_;
    std::array<vmkit::root_cell*, 24> unfinished_{};
};

template <class Layout, class Gc>
int nodes_in(const vmkit::testing::synthetic_heap<Layout, Gc>& vm, const vmkit::object* tree) {
    if (tree == nullptr) return 0;
    return 1 + nodes_in(vm, vm.load(tree, vm.field(0))) + nodes_in(vm, vm.load(tree, vm.field(1)));
}

}  // namespace benchmarks
