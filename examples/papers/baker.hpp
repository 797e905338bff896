#pragma once

#include <mutex>
#include <vector>

#include <vmkit/gc/concept.hpp>
#include <vmkit/heap/bump_space.hpp>
#include <vmkit/heap/forwarding.hpp>
#include <vmkit/heap/growth.hpp>
#include <vmkit/heap/tracer.hpp>

namespace papers {

/// Baker's incremental copying. A pause flips the semispaces and copies only what the roots hold. The program then runs
/// on, and never sees from-space: a load barrier copies each object that it is about to reach, and each allocation pays
/// for some scanning. A second pause settles weak references and frees from-space.
struct baker {
    using axis = vmkit::gc::axis;
    static std::string name() { return "papers::baker"; }
    static constexpr vmkit::heap::header_needs needs{};

    template <class Layout>
    class collector;
};

template <class Layout>
class baker::collector : public vmkit::heap::basic_collector {
    using address = vmkit::address;
    using object = vmkit::object;
    using cycle = vmkit::heap::cycle;

public:
    explicit collector(vmkit::heap::context& context) : collector{context, context.reserve(context.limit()).begin} {}

    /// It serves for weak references too, since copying an object keeps it alive.
    template <vmkit::word_machine Machine, class Word = typename Machine::word>
    static Word after_load(Machine& m, Word slot, Word target) {
        const Word distance = target - m.heap_word(from_begin_word);
        return m.replace_if(distance < m.heap_word(from_size_word), target, [&] { return m.call(trap, slot, target); });
    }

    object* peek(object* target) const {
        const std::lock_guard turn{copying_};
        object* const copy = survivor(target);
        return copy != nullptr ? copy : target;
    }

    void attach(vmkit::mutator& self) {
        self.heap_words[from_begin_word] = from_.begin;
        self.heap_words[from_size_word] = from_.size();
        self.heap_words[collector_word] = vmkit::address_of(this);
    }

    /// New objects lie in to-space and need no scanning. Asks for a pause when the scanning is done.
    vmkit::heap::grant allocate(vmkit::mutator& self, std::size_t size) {
        const std::lock_guard turn{copying_};
        if (is_copying() && grey_.empty() && has_allocated_) return {};
        has_allocated_ = true;
        return vmkit::heap::buffers::refill(self, size, [this](std::size_t least, std::size_t most) {
            const std::size_t budget =
                is_copying() ? free_bytes() : vmkit::saturating_sub(growth_.target(), to_.used());
            if (least > budget) return vmkit::address_range{};
            const vmkit::address_range taken = to_.take(least, std::min(most, vmkit::align_down(budget, 8)));
            scan(scanning_rate * taken.size());
            return taken;
        });
    }

    void collect(cycle& pause) {
        const bool is_routine =
            pause.cause == vmkit::collection_cause::allocation || pause.cause == vmkit::collection_cause::stress;
        const bool was_copying = is_copying();
        if (was_copying) finish(pause);
        // An incremental cycle needs room for all that may be live, and for what is allocated meanwhile.
        const bool has_room = free_bytes() > pause.wanted + to_.used() / scanning_rate + half_ / 16;
        if (!is_routine || !has_room) {
            collect_at_once(pause);
        } else if (!was_copying) {
            flip();
            pause.host.visit_roots(vmkit::root_scope::everything, {}, [this](object*& root) { reach(root); });
        }
        has_allocated_ = false;
        pause.host.for_each_mutator([this](vmkit::mutator& each) { attach(each); });
    }

    std::size_t room() const {
        return locked([this] { return free_bytes(); });
    }
    bool contains(address where) const { return to_.occupied().contains(where) || from_.contains(where); }
    std::vector<vmkit::heap::pool> pools() const {
        const std::size_t used = half_ - room();
        return {{vmkit::heap::tenured_pool_name, used, std::max(used, growth_.target())}};
    }

    // With these, it is the tracer that `heap::reference_processor` asks for.

    void visit(address slot) {
        object* const target = vmkit::heap::load_slot<Layout>(slot);
        if (from_.contains(vmkit::address_of(target))) vmkit::heap::heal_slot<Layout>(slot, target, evacuate(target));
    }
    object* survivor(object* target) const {
        return from_.contains(vmkit::address_of(target)) ? vmkit::heap::forwarded_to(target) : target;
    }
    void reach(object*& root) { root = evacuate(root); }
    void close() {
        for (scan(SIZE_MAX); !references_.empty(); scan(SIZE_MAX)) {
            for (object* reference : std::exchange(references_, {})) processor_->consider(reference);
        }
    }

private:
    static constexpr std::size_t from_begin_word = vmkit::heap::buffers::first_free_word;
    static constexpr std::size_t from_size_word = from_begin_word + 1;
    static constexpr std::size_t collector_word = from_begin_word + 2;
    /// Baker's k: the bytes that are scanned for each that is allocated.
    static constexpr std::size_t scanning_rate = 4;

    struct copier : vmkit::heap::basic_strategy {
        collector& owner;

        object* reach(object* target, vmkit::heap::grey_objects& grey) const {
            if (object* const known = survivor(target)) return known;
            object* const made = owner.copy(target);
            grey.push(made);
            return made;
        }
        object* survivor(object* target) const { return owner.survivor(target); }
    };

    collector(vmkit::heap::context& context, address begin)
        : half_{vmkit::align_down(context.limit() / 2, vmkit::page_size)},
          to_{{begin, begin + half_}},
          idle_{{begin + half_, begin + 2 * half_}},
          growth_{context.initial_size() / 2, half_} {}

    static address trap(vmkit::mutator& self, address slot, address stale) noexcept {
        collector& owner = *vmkit::pointer_at<collector>(self.heap_words[collector_word]);
        object* const copy = owner.locked([&] { return owner.evacuate(vmkit::pointer_at<object>(stale)); });
        vmkit::heap::heal_slot<Layout>(slot, vmkit::pointer_at<object>(stale), copy);
        return vmkit::address_of(copy);
    }

    auto locked(auto action) const {
        const std::lock_guard turn{copying_};
        return action();
    }

    bool is_copying() const { return from_.begin != 0; }
    std::size_t free_bytes() const { return half_ - to_.used() - uncopied_; }

    object* copy(object* original) {
        const std::size_t size = vmkit::heap::size_of<Layout>(original);
        uncopied_ -= size;
        return vmkit::heap::evacuate(original, to_.bump(size), size);
    }

    object* evacuate(object* target) {
        object* const known = survivor(target);
        return known != nullptr ? known : grey_.emplace_back(copy(target));
    }

    void scan(std::size_t budget) {
        while (!grey_.empty() && budget != 0) {
            object* const holder = grey_.back();
            grey_.pop_back();
            vmkit::heap::for_each_strong_run<Layout>(holder, [this](vmkit::address_range run) {
                vmkit::heap::for_each_slot_of<Layout>(run, [this](address slot) { visit(slot); });
            });
            if (Layout::format.shape_of(holder).is_reference()) references_.push_back(holder);
            budget = vmkit::saturating_sub(budget, vmkit::heap::size_of<Layout>(holder));
        }
    }

    void flip() {
        from_ = to_.occupied();
        uncopied_ = from_.size();
        std::swap(to_, idle_);
        to_.reset();
    }

    void finish(const cycle& pause) {
        processor_.emplace(pause, *this);
        close();
        processor_->process();
        pause.host.sweep_weak_roots(vmkit::root_scope::everything, {}, [this](object* each) { return survivor(each); });
        free_from_space(pause);
    }

    /// Only this kind of collection unloads classes.
    void collect_at_once(const cycle& pause) {
        flip();
        vmkit::heap::trace<Layout>(pause, copier{{}, *this});
        free_from_space(pause);
    }

    void free_from_space(const cycle& pause) {
        growth_.update(pause, from_.size(), to_.used());
        vmkit::release_pages({from_.begin, vmkit::align_up(from_.end, vmkit::page_size)});
        from_ = {};
        uncopied_ = 0;
    }

    std::size_t half_;
    vmkit::heap::bump_space to_;
    vmkit::heap::bump_space idle_;
    vmkit::heap::growth growth_;
    /// Empty between cycles. To-space keeps room for the `uncopied_` bytes of it, which may all be live.
    vmkit::address_range from_{};
    std::size_t uncopied_ = 0;
    bool has_allocated_ = false;
    /// Guards to-space, the grey objects and from-space's headers while the program runs.
    mutable std::mutex copying_;
    std::vector<object*> grey_;
    std::vector<object*> references_;
    std::optional<vmkit::heap::reference_processor<Layout, collector>> processor_;
};

}  // namespace papers
