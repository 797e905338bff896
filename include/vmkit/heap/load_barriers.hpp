#pragma once

#include <concepts>

#include <vmkit/runtime/objects/direct_words.hpp>

/// A collector's optional load barriers, with what stands in for each that it lacks. `gc::collector` has their laws.
namespace vmkit::heap {

template <class Collector>
concept has_after_load = requires(Collector& c, direct_words& m, address word) {
    { c.after_load(m, word, word) } -> std::same_as<address>;
};

template <class Collector>
concept has_after_weak_load = requires(Collector& c, direct_words& m, address word) {
    { c.after_weak_load(m, word, word) } -> std::same_as<address>;
};

template <class Collector>
concept has_peek = requires(const Collector& c, object* target) {
    { c.peek(target) } -> std::same_as<object*>;
};

template <class Collector, word_machine Machine, class Word = typename Machine::word>
[[gnu::always_inline]] inline Word call_after_load(Collector& collector, Machine& m, Word slot, Word target) {
    if constexpr (has_after_load<Collector>) {
        return collector.after_load(m, slot, target);
    } else {
        return target;
    }
}

template <class Collector, word_machine Machine, class Word = typename Machine::word>
[[gnu::always_inline]] inline Word call_after_weak_load(Collector& collector, Machine& m, Word slot, Word target) {
    if constexpr (has_after_weak_load<Collector>) {
        return collector.after_weak_load(m, slot, target);
    } else {
        return call_after_load(collector, m, slot, target);
    }
}

template <class Collector>
object* call_peek(const Collector& collector, object* target) {
    if constexpr (has_peek<Collector>) {
        return target == nullptr ? nullptr : collector.peek(target);
    } else {
        return target;
    }
}

}  // namespace vmkit::heap
