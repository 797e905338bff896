#pragma once

#include <string_view>

#include <vmkit/compiler/fast_paths/heap_paths.hpp>
#include <vmkit/compiler/fast_paths/rules.hpp>
#include <vmkit/runtime/objects/direct_words.hpp>

/// A heap's fast paths. `run` performs one over a word machine that has parameters. `call_out` records, in its
/// place, a program that has the heap's C++ code do the work.
namespace vmkit::compiler {

/// Records a call of `Load`, a lambda with no captures, for the slot that is the first parameter.
template <class Heap, class Load>
word_recorder::word call_load(Heap& heap, word_recorder& m, Load /*load*/) {
    const auto load = [](mutator& self, address owner, address slot) noexcept -> address {
        direct_words direct{self};
        return Load{}(*pointer_at<Heap>(owner), direct, slot);
    };
    const word_recorder::word slot = m.parameter(0);
    return m.call(load, m.constant(address_of(&heap)), slot);
}

struct load_path {
    static constexpr std::string_view name = "reference load";
    static constexpr auto program = &heap_paths::load_reference;
    static constexpr path_kind kind{.has_result = true};

    template <class Machine>
    [[gnu::always_inline]] static typename Machine::word run(auto& heap, Machine& m) {
        return heap.load_reference(m, m.parameter(0));
    }

    template <class Heap>
    static word_recorder::word call_out(Heap& heap, word_recorder& m) {
        return call_load(heap, m,
                         [](Heap& from, auto& direct, address slot) { return from.load_reference(direct, slot); });
    }
};

struct referent_path {
    static constexpr std::string_view name = "weak reference load";
    static constexpr auto program = &heap_paths::load_referent;
    static constexpr path_kind kind{.has_result = true};

    template <class Machine>
    [[gnu::always_inline]] static typename Machine::word run(auto& heap, Machine& m) {
        return heap.load_referent(m, m.parameter(0));
    }

    template <class Heap>
    static word_recorder::word call_out(Heap& heap, word_recorder& m) {
        return call_load(heap, m,
                         [](Heap& from, auto& direct, address slot) { return from.load_referent(direct, slot); });
    }
};

struct any_load_path {
    static constexpr std::string_view name = "reference load by Unsafe";
    static constexpr auto program = &heap_paths::load_any_reference;
    static constexpr path_kind kind{.has_result = true};

    template <class Machine>
    [[gnu::always_inline]] static typename Machine::word run(auto& heap, Machine& m) {
        const auto slot = m.parameter(0);
        return heap.load_any_reference(m, slot, m.parameter(1));
    }

    /// A call takes two words, so the first of two leaves its own for the second.
    template <class Heap>
    static word_recorder::word call_out(Heap& heap, word_recorder& m) {
        static thread_local address next_holder;
        const auto aim = [](mutator&, address holder, address) noexcept { next_holder = holder; };
        const auto load = [](mutator& self, address owner, address slot) noexcept -> address {
            direct_words direct{self};
            return pointer_at<Heap>(owner)->load_any_reference(direct, slot, next_holder);
        };
        const word_recorder::word slot = m.parameter(0);
        m.call(aim, m.parameter(1), slot);
        return m.call(load, m.constant(address_of(&heap)), slot);
    }
};

struct store_path {
    static constexpr std::string_view name = "reference store";
    static constexpr auto program = &heap_paths::store_reference;
    static constexpr path_kind kind{};

    template <class Machine>
    [[gnu::always_inline]] static typename Machine::word run(auto& heap, Machine& m) {
        const auto holder = m.parameter(0);
        const auto slot = m.parameter(1);
        heap.store_reference(m, holder, slot, m.parameter(2));
        return {};
    }

    /// A call takes two words, so the first of two leaves its own for the second.
    template <class Heap>
    static word_recorder::word call_out(Heap& heap, word_recorder& m) {
        static thread_local address next_holder;
        static thread_local address next_slot;
        const auto aim = [](mutator&, address holder, address slot) noexcept {
            next_holder = holder;
            next_slot = slot;
        };
        const auto store = [](mutator& self, address owner, address target) noexcept {
            direct_words direct{self};
            pointer_at<Heap>(owner)->store_reference(direct, next_holder, next_slot, target);
        };
        m.call(aim, m.parameter(0), m.parameter(1));
        m.call(store, m.constant(address_of(&heap)), m.parameter(2));
        return {};
    }
};

struct allocation_path {
    static constexpr std::string_view name = "allocation";
    static constexpr auto program = &heap_paths::allocate;
    static constexpr path_kind kind{.may_give_up = true, .has_result = true};

    /// A collector that answers false with no `check` has no fast path.
    template <class Machine>
    [[gnu::always_inline]] static typename Machine::word run(auto& heap, Machine& m) {
        const auto size = m.parameter(0);
        typename Machine::word memory{};
        return heap.try_allocate(m, size, {m.parameter(1), m.parameter(2)}, memory) ? memory : call_out(heap, m);
    }

    /// It always gives up, and the slow path starts with the fast one.
    template <class Machine>
    [[gnu::always_inline]] static typename Machine::word call_out(auto&, Machine& m) {
        const auto nothing = m.constant(0);
        m.check(nothing != 0);
        return nothing;
    }
};

/// Calls `visit(Path{})` for each path that such a heap has.
template <class Heap>
void for_each_path(auto visit) {
    visit(load_path{});
    visit(store_path{});
    visit(allocation_path{});
    if constexpr (Heap::has_weak_barrier) {
        visit(referent_path{});
        visit(any_load_path{});
    }
}

template <class Path>
word_program record(auto& heap) {
    word_recorder m;
    return m.finish(Path::run(heap, m));
}

/// For a heap whose fast paths are known to keep the rules of `word_machine`.
template <class Heap>
heap_paths record_heap_paths(Heap& heap) {
    heap_paths paths{Heap::object_format, {}, {}, {}};
    for_each_path<Heap>([&]<class Path>(Path) { paths.*Path::program = record<Path>(heap); });
    return paths;
}

}  // namespace vmkit::compiler
