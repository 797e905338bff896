#pragma once

#include <random>
#include <unordered_map>

#include <vmkit/testing/gc/recorded_paths.hpp>
#include <vmkit/testing/report.hpp>
#include <vmkit/testing/synthetic_heap.hpp>

namespace vmkit::testing {

/// Changes a graph of objects at random, in a heap and in a model of it, and checks that the two stay alike.
template <class Layout, class Gc>
class random_graph {
public:
    random_graph(report& laws, const options& settings, unsigned seed, bool has_pins)
        : laws_{laws}, vm_{settings}, random_{seed} {
        vm_.host.is_pinning = has_pins;
        for (std::size_t count = 0; count < root_ids_.size(); ++count) vm_.root();
    }

    void run(unsigned steps) {
        for (unsigned step = 1; step <= steps && laws_.empty(); ++step) {
            const std::size_t choice = below(100);
            if (choice < 45) {
                allocate();
            } else if (choice < 80) {
                link();
            } else if (choice < 95) {
                follow();
            } else {
                copy();
            }
            // The early checks see a missed barrier before a collection turns it into a stale pointer.
            if (step == early_step || step % (steps / 3) == 0) vm_.collect();
            if ((step <= 2 * early_step && step % 32 == 0) || step % (steps / 12) == 0) compare();
        }
    }

private:
    using heap_type = synthetic_heap<Layout, Gc>;
    /// An index into `models_`. 0 is null.
    using id = std::uint32_t;

    static constexpr unsigned early_step = 256;

    struct model {
        const object_shape* shape = nullptr;
        std::size_t size = 0;
        std::vector<id> slots{};
        /// Where it must stay, if the heap called it immovable.
        const object* fixed = nullptr;
    };

    std::size_t below(std::size_t bound) { return random_() % bound; }
    root_cell& root(std::size_t index) { return vm_.host.roots[index]; }
    std::size_t any_root() { return below(root_ids_.size()); }

    /// Stands for a lock and, unless the class is there, a hash.
    std::uint32_t status_of(id number) const {
        const bool has_class = Layout::format.packs_class();
        return (has_class ? low_ptr{models_[number].shape}.bits() : number << status::payload_shift) | (number % 3);
    }

    std::size_t slot_offset(const model& holder, std::size_t index) const {
        if (holder.shape->is_array()) return heap_type::element(index);
        return index < 2 ? heap_type::field(index) : heap_type::static_field(index - 2);
    }
    static std::span<std::uint8_t> bytes_of(const object* array) {
        return {&array->at<std::uint8_t>(Layout::format.elements_offset),
                static_cast<std::size_t>(Layout::format.length_of(array))};
    }

    /// Mostly small, and now and then larger than a TLAB or a block.
    std::size_t any_length() { return below(below(10) != 0 ? 16 : below(12) != 0 ? 2000 : 45000); }

    allocation_site any_site() const { return static_cast<allocation_site>(models_.size() % 5); }

    std::pair<object*, std::size_t> make_any() {
        const std::size_t length = any_length();
        switch (below(8)) {
        case 0: return {vm_.make(vm_.empty), 0};
        case 1: return {vm_.make_mirror(static_cast<std::uint32_t>(length % 9)), 2 + length % 9};
        case 2: return {vm_.make_array(vm_.references, length), length};
        case 3:
        case 4: return {vm_.make_array(vm_.bytes, 5 * length), 0};
        default: return {vm_.make(vm_.node, vm_.node.instance_size, any_site()), 2};
        }
    }

    void allocate() {
        paths_.compare_allocation(vm_.self, Layout::format.array_size(any_length(), 0),
                                  {address_of(&vm_.bytes), any_site()});
        const auto [made, slot_count] = make_any();
        if (!laws_.expect(made != nullptr, "allocation succeeds while little is live")) return;
        const auto number = static_cast<id>(models_.size());
        const object* const fixed = vm_.host.is_pinning && vm_.heap.is_immovable(made) ? made : nullptr;
        models_.push_back(
            {&Layout::format.shape_of(made), heap::size_of<Layout>(made), std::vector<id>(slot_count), fixed});

        bool is_zero = (made->status_word & ~(Layout::format.packs_class() ? status::payload_mask : 0)) == 0;
        heap::for_each_slot<Layout>(made, 0,
                                    [&](address slot) { is_zero &= heap::load_slot<Layout>(slot) == nullptr; });
        if (&Layout::format.shape_of(made) == &vm_.bytes) {
            for (std::uint8_t& byte : bytes_of(made)) is_zero &= std::exchange(byte, number | 1) == 0;
        }
        laws_.expect(is_zero && address_of(made) % object_alignment == 0, "a new object is zeroed and aligned");
        made->status_word = status_of(number);

        const std::size_t index = any_root();
        root(index) = made;
        root_ids_[index] = number;
    }

    void link() {
        const std::size_t from = any_root();
        const std::size_t to = any_root();
        model& holder = models_[root_ids_[from]];
        if (holder.slots.empty()) return;
        const std::size_t index = below(holder.slots.size());
        const std::size_t offset = slot_offset(holder, index);
        paths_.compare_store(vm_.self, root(from), offset, root(to));
        direct_words m{vm_.self};
        switch (below(3)) {
        case 0: vm_.store(root(from), offset, root(to)); break;
        case 1: paths_.store(m, root(from), offset, root(to)); break;
        default:
            vm_.heap.compare_exchange_reference(vm_.self, root(from), offset, vm_.load(root(from), offset), root(to));
        }
        holder.slots[index] = root_ids_[to];
    }

    void follow() {
        const std::size_t from = any_root();
        const std::size_t to = any_root();
        const model& holder = models_[root_ids_[from]];
        if (holder.slots.empty()) return;
        const std::size_t index = below(holder.slots.size());
        paths_.compare_load(vm_.self, root(from), slot_offset(holder, index));
        if (holder.slots[index] == 0) return;
        root(to) = vm_.load(root(from), slot_offset(holder, index));
        root_ids_[to] = holder.slots[index];
    }

    void copy() {
        const std::size_t from = any_array();
        const std::size_t to = below(4) == 0 ? from : any_array();
        const model& source = models_[root_ids_[from]];
        model& target = models_[root_ids_[to]];
        if (source.shape != &vm_.references || target.shape != &vm_.references) return;
        const std::size_t count = below(std::min(source.slots.size(), target.slots.size()) + 1);
        const std::size_t first = below(source.slots.size() - count + 1);
        const std::size_t place = below(target.slots.size() - count + 1);
        vm_.heap.copy_references(vm_.self, root(from), heap_type::element(first), root(to), heap_type::element(place),
                                 count);
        if (count != 0) std::memmove(&target.slots[place], &source.slots[first], count * sizeof(id));
    }

    std::size_t any_array() {
        std::size_t index = any_root();
        while (index > 0 && models_[root_ids_[index]].shape != &vm_.references) --index;
        return index;
    }

    void compare() {
        const auto fault = vm_.heap.find_fault();
        if (!laws_.expect(!fault, formatted("the heap verifier finds nothing: {}", fault.value_or("")))) return;

        std::unordered_map<id, const object*> found{{0, nullptr}};
        std::vector<std::pair<id, const object*>> waiting;
        for (std::size_t index = 0; index < root_ids_.size(); ++index)
            waiting.emplace_back(root_ids_[index], root(index));
        while (!waiting.empty()) {
            const auto [number, actual] = waiting.back();
            waiting.pop_back();
            const auto [entry, is_first] = found.emplace(number, actual);
            if (!laws_.expect(entry->second == actual, "all references to an object stay equal")) return;
            if (!is_first) continue;
            if (!matches(number, actual)) return;
            const model& expected = models_[number];
            for (std::size_t index = 0; index < expected.slots.size(); ++index) {
                const object* const target = vm_.load(actual, slot_offset(expected, index));
                if (target != nullptr || expected.slots[index] != 0)
                    waiting.emplace_back(expected.slots[index], target);
            }
        }
    }

    bool matches(id number, const object* actual) {
        const model& expected = models_[number];
        const auto has_contents = [&] {
            const auto is_intact = [&](std::uint8_t byte) { return byte == static_cast<std::uint8_t>(number | 1); };
            return expected.shape != &vm_.bytes ||
                   std::all_of(bytes_of(actual).begin(), bytes_of(actual).end(), is_intact);
        };
        const std::uint32_t own_bits = ((1U << Gc::needs.collector_bits) - 1) << status::collector_shift;
        return laws_.expect(actual != nullptr && &Layout::format.shape_of(actual) == expected.shape &&
                                heap::size_of<Layout>(actual) == expected.size && has_contents(),
                            "a reachable object keeps its class, size and contents") &&
               laws_.expect((actual->status_word & ~own_bits) == status_of(number),
                            "an object keeps its status word, but for the bits that the collector asked for") &&
               laws_.expect(expected.fixed == nullptr || expected.fixed == actual, "an immovable object does not move");
    }

    report& laws_;
    heap_type vm_;
    recorded_paths<Layout, Gc> paths_{laws_, vm_.heap};
    std::mt19937 random_;
    std::vector<model> models_{1};
    std::array<id, 200> root_ids_{};
};

}  // namespace vmkit::testing
