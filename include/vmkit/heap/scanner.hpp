#pragma once

#include <array>

#include <vmkit/heap/reference_list.hpp>
#include <vmkit/heap/slots.hpp>
#include <vmkit/heap/trace_strategy.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>

namespace vmkit::heap {

/// The inner loop of a trace: it follows strong references, depth first, and sets aside each Reference that has a
/// referent to be judged.
template <class Layout, trace_strategy Strategy>
class scanner {
public:
    /// It keeps its work in that thread's part of `storage`. With `marks_classes`, it tells the host which are in use.
    scanner(Strategy chosen, heap_host& host, const trace_storage& storage, std::size_t thread, bool marks_classes)
        : strategy{chosen},
          work{storage.work_of(thread)},
          references{host.reference_layout().discovered},
          host_{host},
          fields_{host.reference_layout()},
          marks_classes_{marks_classes} {}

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
                for (; !work.grey.stack.empty() && budget > 0; --budget) scan(work.grey.stack.pop());
            }
            if (work.empty() || budget <= 0) return;
            if (work.long_runs.empty()) {
                work.grey.overflow.take(work.grey.stack);
            } else {
                scan_run(work.long_runs.pop());
            }
        }
    }

    Strategy strategy;
    trace_work work;
    reference_list<Layout> references;

private:
    static constexpr std::size_t longest_run = trace_work::slots_in_piece * slot_size<Layout>;

    /// Each object waits in a short queue, while its memory is fetched. Returns how many were scanned.
    [[gnu::always_inline]] std::ptrdiff_t scan_prefetching(std::ptrdiff_t budget) {
        constexpr std::ptrdiff_t length = 8;
        std::array<object*, length> queue;
        std::ptrdiff_t entered = 0;
        for (std::ptrdiff_t left = 0;; ++left) {
            for (; entered - left < length && entered < budget && !work.grey.stack.empty(); ++entered) {
                __builtin_prefetch(queue[entered & (length - 1)] = work.grey.stack.pop());
            }
            if (entered == left) return left;
            scan(queue[left & (length - 1)]);
        }
    }

    [[gnu::always_inline]] void scan(object* holder) {
        const object_shape& shape = Layout::format.shape_of(holder);
        strategy.scanning(holder);
        if (shape.owner_reached != nullptr && marks_classes_ && !shape.owner_reached->load(std::memory_order_relaxed)) {
            if (!shape.owner_reached->exchange(true)) host_.note_reached_owner(shape);
        }
        for_each_strong_run<Layout>(holder,
                                    [this](address_range run) __attribute__((always_inline)) { scan_run(run); });
        if (shape.has_hidden_references()) [[unlikely]] {
            scan_hidden_references(holder);
        }
    }

    [[gnu::noinline]] void scan_hidden_references(object* holder) {
        if (!Layout::format.shape_of(holder).is_reference()) {
            if (marks_classes_) host_.note_live_holder(holder);
            return;
        }
        if (load_slot<Layout>(address_of(holder) + fields_.referent) == nullptr) return;
        if (was_judged<Layout>(holder, fields_)) {
            visit(address_of(holder) + fields_.referent);
        } else {
            references.push(holder);
        }
    }

    [[gnu::always_inline]] void scan_run(address_range run) {
        if (run.size() > longest_run) [[unlikely]] {
            work.long_runs.push({run.begin + longest_run, run.end});
            run.end = run.begin + longest_run;
        }
        // Backwards, so that the first slot's object is scanned first. That is the order in which most are allocated.
        for (address slot = run.end; slot != run.begin;) visit(slot -= slot_size<Layout>);
    }

    heap_host& host_;
    reference_fields fields_;
    bool marks_classes_;
};

}  // namespace vmkit::heap
