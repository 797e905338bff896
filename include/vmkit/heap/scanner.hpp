#pragma once

#include <array>

#include <vmkit/heap/slots.hpp>
#include <vmkit/heap/trace_strategy.hpp>

namespace vmkit::heap {

/// What one thread has yet to scan.
struct trace_work {
    grey_objects grey;
    /// The rest of each array that is scanned in pieces, so that it does not flood `grey`.
    work_list<address_range> long_runs;

    bool empty() const { return grey.empty() && long_runs.empty(); }
};

/// The inner loop of a trace: it follows strong references, depth first, and sets aside each Reference that it scans.
template <class Layout, trace_strategy Strategy>
class scanner {
public:
    /// With `marks_classes`, it notes that the class of each object is in use.
    scanner(Strategy chosen, bool marks_classes) : strategy{chosen}, marks_classes_{marks_classes} {}

    [[gnu::always_inline]] void visit(address slot) {
        object* const target = load_slot<Layout>(slot);
        if (target == nullptr) return;
        object* const moved = strategy.reach(target, work.grey);
        if (moved != target) store_slot<Layout>(slot, moved);
        strategy.visited(slot, moved);
    }

    /// Scans until there is no more work, or about `budget` objects are done.
    [[gnu::noinline]] void drain(std::ptrdiff_t budget = PTRDIFF_MAX) {
        for (;;) {
            if constexpr (Strategy::prefetches) {
                budget -= scan_prefetching(budget);
            } else {
                for (; !work.grey.empty() && budget > 0; --budget) scan(work.grey.pop());
            }
            if (work.long_runs.empty() || budget <= 0) return;
            scan_run(work.long_runs.pop());
        }
    }

    Strategy strategy;
    trace_work work;
    grey_objects references;

private:
    static constexpr std::size_t longest_run = 1024 * slot_size<Layout>;

    /// Each object waits in a short queue, while its memory is fetched. Returns how many were scanned.
    [[gnu::always_inline]] std::ptrdiff_t scan_prefetching(std::ptrdiff_t budget) {
        constexpr std::ptrdiff_t length = 8;
        std::array<object*, length> queue;
        std::ptrdiff_t entered = 0;
        for (std::ptrdiff_t left = 0;; ++left) {
            for (; entered - left < length && entered < budget && !work.grey.empty(); ++entered) {
                __builtin_prefetch(queue[entered & (length - 1)] = work.grey.pop());
            }
            if (entered == left) return left;
            scan(queue[left & (length - 1)]);
        }
    }

    [[gnu::always_inline]] void scan(object* holder) {
        const object_shape& shape = *holder->shape;
        strategy.scanning(holder);
        if (shape.owner_reached != nullptr && marks_classes_ && !shape.owner_reached->load(std::memory_order_relaxed)) {
            shape.owner_reached->store(true, std::memory_order_relaxed);
        }
        if (shape.is_reference()) [[unlikely]] {
            references.push(holder);
        }
        for_each_strong_run<Layout>(holder,
                                    [this](address_range run) __attribute__((always_inline)) { scan_run(run); });
    }

    [[gnu::always_inline]] void scan_run(address_range run) {
        if (run.size() > longest_run) [[unlikely]] {
            work.long_runs.push({run.begin + longest_run, run.end});
            run.end = run.begin + longest_run;
        }
        // Backwards, so that the first slot's object is scanned first. That is the order in which most are allocated.
        for (address slot = run.end; slot != run.begin;) visit(slot -= slot_size<Layout>);
    }

    bool marks_classes_;
};

}  // namespace vmkit::heap
