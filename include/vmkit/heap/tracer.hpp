#pragma once

#include <atomic>
#include <mutex>
#include <new>
#include <optional>

#include <vmkit/heap/gc_workers.hpp>
#include <vmkit/heap/hooks.hpp>
#include <vmkit/heap/reference_processor.hpp>
#include <vmkit/heap/scanner.hpp>

namespace vmkit::heap {

/// Finds all that lives: from the roots, through class metadata and through java.lang.ref.
template <class Layout, trace_strategy Strategy>
class tracer {
public:
    /// With no `young` range, it traces the whole heap and unloads the classes that it does not reach.
    /// `aging` is the part of it in which what is reached may still be young afterwards, if that is not all of it.
    tracer(const cycle& current, Strategy strategy, address_range young = {}, address_range aging = {})
        : cycle_{current},
          young_{young},
          aging_{aging.size() != 0 ? aging : young},
          scope_{unloads() ? root_scope::unloading : root_scope::young},
          scanner_{strategy, current.host, current.work_storage, 0, unloads()},
          references_{current, *this} {}

    /// Afterwards every root and every slot of a live object holds a new address, and weak roots to the dead are clear.
    void run() {
        cycle_.host.visit_roots(scope_, aging_, root_reacher());
        close();
        references_.process();
        scanner_.work.grey.overflow.release();
        cycle_.host.sweep_weak_roots(scope_, young_, survivor_finder());
        if (unloads()) cycle_.host.unload_unreached_metadata();
    }

    /// Before `run`, makes a slot one more root.
    [[gnu::always_inline]] void visit(address slot) { scanner_.visit(slot); }

    void reach(root_cell& root) { root = scanner_.strategy.reach(root, scanner_.work.grey); }

    object* survivor(object* target) { return scanner_.strategy.survivor(target); }

    /// Traces until nothing is grey, and no more classes come alive.
    void close() {
        do {
            while (!scanner_.work.empty()) {
                drain();
                while (!scanner_.references.empty()) references_.discover(scanner_.references.pop());
            }
        } while (unloads() && cycle_.host.visit_reached_metadata(survivor_finder(), root_reacher()));
    }

private:
    /// A trace that is this long already will repay the starting of threads.
    static constexpr std::ptrdiff_t objects_traced_alone = 250'000;
    static constexpr std::ptrdiff_t objects_between_offers = 1'000;

    bool unloads() const { return young_.size() == 0; }

    auto root_reacher() {
        return [this](root_cell& root) { reach(root); };
    }
    auto survivor_finder() {
        return [this](object* target) { return survivor(target); };
    }

    void drain() {
        if constexpr (requires { scanner_.strategy.shared(); }) {
            if (cycle_.threads > 1) {
                scanner_.drain(objects_traced_alone);
                if (!scanner_.work.empty()) drain_in_parallel();
            }
        } else {
            constexpr bool is_data = requires { static_cast<void>(scanner_.strategy.shared); };
            static_assert(is_data || !has_member<Strategy, hooks::shared_name>,
                          "vmkit: a trace strategy's `shared` is public, and takes no argument");
        }
        scanner_.drain();
    }

    /// Does nothing if the system has no memory for the threads' work.
    void drain_in_parallel() {
        std::optional<trace_storage> storage;
        try {
            storage.emplace(cycle_.work_storage.another(cycle_.threads));
        } catch (const std::bad_alloc&) {
            return;
        }
        work_exchange exchange{scanner_.work};
        std::atomic<std::size_t> threads{0};
        std::mutex results;
        run_in_parallel(cycle_.threads, [&] {
            auto twin = scanner_.strategy.shared();
            scanner<Layout, decltype(twin)> own{twin, cycle_.host, *storage, threads++, unloads()};
            for (bool has_worked = false; exchange.take(own.work, has_worked); has_worked = true) {
                for (own.drain(objects_between_offers); !own.work.empty(); own.drain(objects_between_offers)) {
                    exchange.offer(own.work);
                }
            }
            const std::lock_guard turn{results};
            while (!own.references.empty()) scanner_.references.push(own.references.pop());
        });
    }

    const cycle& cycle_;
    address_range young_;
    address_range aging_;
    root_scope scope_;
    scanner<Layout, Strategy> scanner_;
    reference_processor<Layout, tracer> references_;
};

/// Traces the whole heap.
template <class Layout, trace_strategy Strategy>
void trace(const cycle& current, Strategy strategy) {
    tracer<Layout, Strategy>{current, strategy}.run();
}

}  // namespace vmkit::heap
