#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <utility>

#include <vmkit/loading/source.hpp>

/// Sources made of other sources. They wrap any source, each other too.
namespace vmkit::loading {

/// Only those files of `inner` for which `admits(path)` holds.
template <source Source, std::predicate<std::string_view> Predicate>
struct filtered {
    Source inner{};
    Predicate admits{};

    static std::string name() { return "loading::filtered<" + Source::name() + ">"; }

    place locate() const {
        place narrowed = place_of(inner);
        narrowed.admits = [outer = admits, first = std::move(narrowed.admits)](std::string_view path) {
            return outer(path) && (!first || first(path));
        };
        return narrowed;
    }
};

template <class Source, class Predicate>
filtered(Source, Predicate) -> filtered<Source, Predicate>;

/// The files of `inner`, classes and resources alike, as `transform(path, bytes)` returns them.
template <source Source, std::invocable<std::string_view, bytes> Transform>
struct transformed {
    Source inner{};
    Transform transform{};

    static std::string name() { return "loading::transformed<" + Source::name() + ">"; }

    place locate() const {
        place changed = place_of(inner);
        changed.transform = [outer = transform, first = std::move(changed.transform)](std::string_view path,
                                                                                      bytes content) -> bytes {
            if (first) content = first(path, std::move(content));
            return outer(path, std::move(content));
        };
        return changed;
    }
};

template <class Source, class Transform>
transformed(Source, Transform) -> transformed<Source, Transform>;

}  // namespace vmkit::loading
