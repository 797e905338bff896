#pragma once

#include <array>
#include <deque>
#include <vector>

#include <vmkit/gc/concept.hpp>
#include <vmkit/heap/forwarding.hpp>
#include <vmkit/heap/growth.hpp>
#include <vmkit/heap/object_map.hpp>
#include <vmkit/heap/tracer.hpp>

namespace example {

using vmkit::address;
using vmkit::address_range;
using vmkit::mutator;
using vmkit::object;
namespace heap = vmkit::heap;

/// A collector that never moves an object. Each block of the heap is cut into cells of one size, and each thread has a
/// list of free cells for each size. A collection only marks: a block is swept when a thread next needs cells from it.
///
///     using my_vm = vmkit::vm<example::mark_sweep>;
struct mark_sweep {
    using axis = vmkit::gc::axis;
    static std::string name() { return "example::mark_sweep"; }
    /// Its marks are in a bitmap, so it works with any layout.
    static constexpr heap::header_needs needs{};

    template <class Layout>
    class collector;
};

template <class Layout>
class mark_sweep::collector : public heap::basic_collector {
public:
    /// Blocks fill the first third of the addresses, and large objects the rest.
    explicit collector(heap::context& context)
        : context_{context},
          range_{context.reserve(2 * context.limit(), 3 * context.limit())},
          top_{range_.begin},
          map_{range_, largest_cell, {range_.begin + context.limit(), range_.end}},
          blocks_{range_},
          growth_{context.initial_size(), context.limit()} {}

    /// Pops a cell. The interpreter runs this code, and the compilers record it and inline the record.
    template <vmkit::word_machine Machine, class Word = typename Machine::word>
    static bool try_allocate(Machine& m, Word size, Word& result) {
        if (!m.check(size <= m.constant(largest_cell))) return false;
        const Word list = m.heap_word(lists_word) + size;  // Sizes are multiples of 8, and so is a list's place.
        const Word cell = m.load64(list);
        if (!m.check(cell != 0)) return false;
        m.store64(list, m.load64(cell));
        m.store64(cell, m.constant(0));
        result = cell;
        return true;
    }

    static bool replenish(mutator&, std::size_t) { return false; }

    /// A thread has no lists of its own until it allocates, and loses them at each collection.
    void attach(mutator& self) { self.heap_words[lists_word] = vmkit::address_of(&empty_lists_); }

    void retire(mutator& self) {
        if (free_lists* const lists = lists_of(self); lists != &empty_lists_) {
            *lists = {};
            spare_lists_.push_back(lists);
        }
        attach(self);
    }

    heap::grant allocate(mutator& self, std::size_t size) {
        if (used() + size > growth_.target()) return {};
        if (size > largest_cell) return has_memory_for(size) ? map_.large.allocate(size, top_) : heap::grant{};

        address& list = own_lists(self)[size / 8];
        while (list == 0) {
            const address block = next_block(size);
            if (block == 0) return {};
            list = sweep(block, size);
        }
        const address cell = std::exchange(list, *vmkit::pointer_at<address>(list));
        return {.memory = {cell, cell + size}};
    }

    void collect(heap::cycle& cycle) {
        const std::size_t before = used();
        map_.starts.clear({range_.begin, top_});
        map_.large.clear_marks();
        cell_bytes_ = 0;

        // Roots, soft, weak, final and phantom references, and class unloading are all in this call.
        heap::trace<Layout>(cycle, marker{{}, *this});

        map_.large.sweep(0);
        sort_blocks();
        growth_.update(cycle, before, used());
    }

    std::size_t room() const { return context_.limit() - std::min(used(), context_.limit()); }
    bool contains(address where) const {
        return (where >= range_.begin && where < top_) || map_.large.object_at(where);
    }
    static bool is_immovable(address) { return true; }
    std::vector<heap::pool> pools() const { return {{"Heap", used(), growth_.target()}}; }

private:
    static constexpr unsigned block_shift = 13;
    static constexpr std::size_t block_size = std::size_t{1} << block_shift;
    static constexpr std::size_t largest_cell = 2048;
    static constexpr std::size_t size_count = largest_cell / 8 + 1;
    static constexpr std::size_t lists_word = 0;

    /// The first free cell of each size. A free cell holds the address of the next, and zeroes.
    using free_lists = std::array<address, size_count>;

    struct block_info {
        /// 0 while the block is free.
        std::uint16_t cell_size;
        std::uint16_t marked_bytes;
    };

    struct marker : heap::basic_strategy {
        static constexpr bool prefetches = true;
        collector& owner;

        object* reach(object* target, heap::grey_objects& grey) const {
            if (owner.map_.mark(target)) grey.push(target);
            return target;
        }
        object* survivor(object* target) const { return owner.map_.is_marked(target) ? target : nullptr; }

        /// A large object is in no block, so it adds nothing.
        void scanning(object* live) const {
            block_info& block = owner.blocks_[vmkit::address_of(live)];
            block.marked_bytes += block.cell_size;
            owner.cell_bytes_ += block.cell_size;
        }
    };

    std::size_t used() const { return cell_bytes_ + map_.large.used(); }

    bool has_memory_for(std::size_t size) const {
        const std::size_t in_blocks = top_ - range_.begin - free_blocks_.size() * block_size;
        return in_blocks + map_.large.used() + size <= context_.limit();
    }

    static free_lists* lists_of(mutator& self) { return vmkit::pointer_at<free_lists>(self.heap_words[lists_word]); }

    free_lists& own_lists(mutator& self) {
        if (lists_of(self) == &empty_lists_) {
            if (spare_lists_.empty()) spare_lists_.push_back(&all_lists_.emplace_back());
            self.heap_words[lists_word] = vmkit::address_of(pop(spare_lists_));
        }
        return *lists_of(self);
    }

    /// A block that has dead cells of this size, or a free one; or 0.
    address next_block(std::size_t size) {
        if (!unswept_[size / 8].empty()) return pop(unswept_[size / 8]);
        if (!has_memory_for(block_size)) return 0;
        const address block = free_blocks_.empty() ? std::exchange(top_, top_ + block_size) : pop(free_blocks_);
        blocks_[block].cell_size = static_cast<std::uint16_t>(size);
        return block;
    }

    template <class Visit>
    void for_each_dead_cell(address block, std::size_t size, Visit visit) const {
        for (std::size_t index = block_size / size; index-- > 0;) {
            const address cell = block + index * size;
            if (!map_.starts.test(cell)) visit(cell);
        }
    }

    /// Links the block's dead cells, and returns the first.
    address sweep(address block, std::size_t size) {
        address list = 0;
        for_each_dead_cell(block, size, [&](address cell) {
            std::memset(vmkit::pointer_at<void>(cell), 0, size);
            *vmkit::pointer_at<address>(cell) = std::exchange(list, cell);
            cell_bytes_ += size;
        });
        return list;
    }

    /// After marking, each block is free, has dead cells, or is full.
    void sort_blocks() {
        for (std::vector<address>& blocks : unswept_) blocks.clear();
        for (address block = range_.begin; block < top_; block += block_size) {
            const std::size_t size = blocks_[block].cell_size;
            if (size == 0) continue;
            if (context_.settings().stress_gc) {
                for_each_dead_cell(block, size, [size](address cell) { heap::poison({cell, cell + size}); });
            }
            const std::size_t marked_bytes = std::exchange(blocks_[block].marked_bytes, 0);
            if (marked_bytes == 0) {
                blocks_[block].cell_size = 0;
                free_blocks_.push_back(block);
            } else if (marked_bytes + size <= block_size) {
                unswept_[size / 8].push_back(block);
            }
        }
    }

    template <class Item>
    static Item pop(std::vector<Item>& items) {
        const Item last = items.back();
        items.pop_back();
        return last;
    }

    const heap::context& context_;
    address_range range_;
    /// The end of the blocks that were ever used.
    address top_;
    heap::object_map<Layout> map_;
    heap::side_table<block_info, block_shift> blocks_;
    heap::growth growth_;
    /// In live cells, and in those that threads were given since.
    std::size_t cell_bytes_ = 0;

    std::array<std::vector<address>, size_count> unswept_;
    std::vector<address> free_blocks_;
    free_lists empty_lists_{};
    std::deque<free_lists> all_lists_;
    std::vector<free_lists*> spare_lists_;
};

}  // namespace example
