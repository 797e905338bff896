#pragma once

#include <cstddef>
#include <span>

#include <vmkit/heap/overflow_set.hpp>
#include <vmkit/heap/work_list.hpp>
#include <vmkit/support/mapping.hpp>

namespace vmkit::heap {

/// The objects that were reached and are not yet scanned: a mark stack, whose older half overflows when it is full.
struct grey_objects {
    static constexpr std::size_t stack_capacity = 4 * overflow_set::largest_batch;

    work_list<object*> stack;
    overflow_set& overflow;

    [[gnu::always_inline]] void push(object* reached) {
        if (stack.is_full()) [[unlikely]] {
            spill();
        }
        stack.push(reached);
    }

    [[gnu::noinline]] void spill() {
        overflow.add(stack.oldest(stack_capacity / 2));
        stack.drop_oldest(stack_capacity / 2);
    }
};

/// What one thread has yet to scan.
struct trace_work {
    /// An array is scanned in pieces of this many slots, so that it does not flood `grey`.
    static constexpr std::size_t slots_in_piece = 1024;

    grey_objects grey;
    /// The rest of each such array.
    work_list<address_range> long_runs;

    bool empty() const { return grey.stack.empty() && long_runs.empty() && grey.overflow.empty(); }

    /// `other` has none yet.
    void give_all(trace_work& other) {
        grey.stack.give_oldest(grey.stack.size(), other.grey.stack);
        long_runs.give_oldest(long_runs.size(), other.long_runs);
    }
};

/// Storage for the `trace_work` of some threads, which suffices whatever the heap holds.
class trace_storage {
public:
    /// Throws std::bad_alloc.
    trace_storage(overflow_set& overflow, std::size_t heap_limit, std::size_t threads)
        : overflow_{overflow},
          heap_limit_{heap_limit},
          // A slot has four bytes or more. The factor of two is for a collector that briefly overdraws the limit.
          most_long_runs_{2 * heap_limit / (4 * trace_work::slots_in_piece)},
          memory_{threads * bytes_per_thread()} {}

    trace_work work_of(std::size_t thread) const {
        const address begin = memory_.range().begin + thread * bytes_per_thread();
        const std::span stack{pointer_at<object*>(begin), grey_objects::stack_capacity};
        const std::span runs{pointer_at<address_range>(begin + stack.size_bytes()), most_long_runs_};
        return {{work_list{stack}, overflow_}, work_list{runs}};
    }

    /// More storage for the same heap. Throws std::bad_alloc.
    trace_storage another(std::size_t threads) const { return {overflow_, heap_limit_, threads}; }

private:
    std::size_t bytes_per_thread() const {
        return grey_objects::stack_capacity * sizeof(address) + most_long_runs_ * sizeof(address_range);
    }

    overflow_set& overflow_;
    std::size_t heap_limit_;
    std::size_t most_long_runs_;
    mapping memory_;
};

}  // namespace vmkit::heap
