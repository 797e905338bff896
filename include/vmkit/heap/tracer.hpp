#pragma once

#include <array>
#include <concepts>

#include <vmkit/heap/reference_processor.hpp>
#include <vmkit/heap/work_list.hpp>

namespace vmkit::heap {

/// The objects that were reached and are not yet scanned.
using grey_objects = work_list<object*>;

/// What a collector does to each object that a trace reaches: mark it, copy it, or leave it alone.
///
/// `reach` returns the object's new address, and pushes that the first time. `survivor` returns the same address if the
/// object was reached or is not being collected, and otherwise null. Both accept a new address, and return it.
/// `basic_strategy` has defaults for the rest.
template <class Strategy>
concept trace_strategy = requires(Strategy& strategy, object* target, grey_objects& grey, address slot) {
    { strategy.reach(target, grey) } -> std::same_as<object*>;
    { strategy.survivor(target) } -> std::same_as<object*>;
    strategy.scanning(target);
    strategy.visited(slot, target);
    { Strategy::prefetches } -> std::convertible_to<bool>;
};

struct basic_strategy {
    /// Worth setting if `reach` does not read the object, which is then not in the cache when its turn comes.
    static constexpr bool prefetches = false;
    /// Hears once of each object that was pushed.
    static void scanning(object*) {}
    /// Hears of each slot of a live object that is not null, with what it holds now.
    static void visited(address /*slot*/, object* /*target*/) {}
};

/// Finds all that lives, depth first: from the roots, through class metadata and through java.lang.ref.
template <class Layout, trace_strategy Strategy>
class tracer {
public:
    /// With no `young` range, it traces the whole heap and unloads the classes that it does not reach.
    tracer(const cycle& current, Strategy strategy, address_range young = {})
        : strategy_{strategy},
          host_{current.host},
          young_{young},
          scope_{young.size() == 0 ? root_scope::unloading : root_scope::young},
          references_{current, *this} {}

    /// Afterwards every root and every slot of a live object holds a new address, and weak roots to the dead are clear.
    void run() {
        host_.visit_roots(scope_, young_, root_reacher());
        close();
        references_.process();
        host_.sweep_weak_roots(scope_, young_, survivor_finder());
        if (scope_ == root_scope::unloading) host_.unload_unreached_metadata();
    }

    /// Before `run`, makes a slot one more root.
    [[gnu::always_inline]] void visit(address slot) {
        object* const target = load_slot<Layout>(slot);
        if (target == nullptr) return;
        object* const moved = strategy_.reach(target, grey_);
        if (moved != target) store_slot<Layout>(slot, moved);
        strategy_.visited(slot, moved);
    }

    object* survivor(object* target) { return strategy_.survivor(target); }

    /// Traces until nothing is grey, and no more classes come alive.
    void close() {
        do {
            drain();
        } while (scope_ == root_scope::unloading && host_.visit_reached_metadata(survivor_finder(), root_reacher()));
    }

private:
    /// A longer run of slots is scanned in pieces, so that a huge array does not flood the work list.
    static constexpr std::size_t longest_run = 1024 * slot_size<Layout>;

    auto root_reacher() {
        return [this](root_cell& root) { root = strategy_.reach(root, grey_); };
    }
    auto survivor_finder() {
        return [this](object* target) { return strategy_.survivor(target); };
    }

    [[gnu::noinline, gnu::flatten]] void drain() {
        for (;;) {
            if constexpr (Strategy::prefetches) {
                scan_grey_prefetching();
            } else {
                while (!grey_.empty()) scan(grey_.pop());
            }
            if (long_runs_.empty()) return;
            scan_run(long_runs_.pop());
        }
    }

    /// Each object waits in a short queue, while its memory is fetched.
    void scan_grey_prefetching() {
        std::array<object*, 8> queue;
        std::size_t entered = 0;
        for (std::size_t left = 0;; ++left) {
            for (; entered - left < queue.size() && !grey_.empty(); ++entered) {
                __builtin_prefetch(queue[entered % queue.size()] = grey_.pop());
            }
            if (entered == left) return;
            scan(queue[left % queue.size()]);
        }
    }

    void scan(object* holder) {
        const object_shape& shape = *holder->shape;
        strategy_.scanning(holder);
        if (shape.owner_reached != nullptr && scope_ == root_scope::unloading) {
            shape.owner_reached->store(true, std::memory_order_relaxed);
        }
        for_each_strong_run<Layout>(holder, [this](address_range run) { scan_run(run); });
        if (shape.is_reference()) [[unlikely]] {
            references_.discover(holder);
        }
    }

    void scan_run(address_range run) {
        if (run.size() > longest_run) [[unlikely]] {
            long_runs_.push({run.begin + longest_run, run.end});
            run.end = run.begin + longest_run;
        }
        for_each_slot_of<Layout>(run, [this](address slot) { visit(slot); });
    }

    Strategy strategy_;
    grey_objects grey_;
    work_list<address_range> long_runs_;
    heap_host& host_;
    address_range young_;
    root_scope scope_;
    reference_processor<Layout, tracer> references_;
};

/// Traces the whole heap.
template <class Layout, trace_strategy Strategy>
void trace(const cycle& current, Strategy strategy) {
    tracer<Layout, Strategy>{current, strategy}.run();
}

}  // namespace vmkit::heap
