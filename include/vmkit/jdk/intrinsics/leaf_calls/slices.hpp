#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::jdk::leaves {

/// All of an array of `Element`s, which may be taken as wider ones: a byte[] as UTF-16. Nothing for null.
template <class T, class Element = T>
[[gnu::always_inline]] inline std::optional<std::span<T>> whole(thread& self, object* array) {
    if (array == nullptr) return std::nullopt;
    const std::span<Element> elements = elements_of<Element>(self, array);
    return std::span{reinterpret_cast<T*>(elements.data()), elements.size_bytes() / sizeof(T)};
}

/// `count` elements from `start`, unless that is no range of the array.
template <class T, class Element = T>
[[gnu::always_inline]] inline std::optional<std::span<T>> range(thread& self, object* array, std::int64_t start,
                                                                std::int64_t count) {
    const std::optional<std::span<T>> all = whole<T, Element>(self, array);
    if (!all || start < 0 || count < 0 || start + count > std::ssize(*all)) return std::nullopt;
    return all->subspan(static_cast<std::size_t>(start), static_cast<std::size_t>(count));
}

/// What a loop over `count` elements from `start` touches, unless the array lacks them. The library checks bounds
/// before it calls its primitives, but a StringBuilder that threads race on slips past such checks.
template <class T, class Element = T>
[[gnu::always_inline]] inline std::optional<std::span<T>> slice(thread& self, object* array, std::int64_t start,
                                                                std::int64_t count) {
    if (count <= 0) return std::span<T>{};
    return range<T, Element>(self, array, start, count);
}

}  // namespace vmkit::jdk::leaves
