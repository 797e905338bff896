#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <vmkit/loading/plan.hpp>
#include <vmkit/support/member_name.hpp>

namespace vmkit::loading {

/// A source that hands out files itself.
///
/// `read` gives the file at a path, or nothing if it has none. It throws only if it cannot tell, as when a disk fails.
/// It gives the same answer each time, from a copy too, and to several threads at once. A loader never asks for a path
/// that starts with a slash or has a ".." in it.
template <class Source>
concept reading_source = requires(const Source& from, std::string_view path) {
    { from.read(path) } -> std::same_as<std::optional<bytes>>;
};

/// A source that says where the files are, and leaves the reading to the JDK or to a source that it wraps.
template <class Source>
concept locating_source = requires(const Source& from) {
    { from.locate() } -> std::same_as<place>;
};

/// Where classes and resources come from. A loader keeps a copy, and destroys it when it is closed or collected.
///
/// `testing::check_source` tests these laws.
template <class Source>
concept source = std::copy_constructible<Source> && (reading_source<Source> || locating_source<Source>) && requires {
    { Source::name() } -> std::same_as<std::string>;
};

VMKIT_MEMBER_NAME(read);

template <source Source>
place place_of(const Source& from) {
    static_assert(!locating_source<Source> || !has_member<Source, read_name>,
                  "vmkit: a source has `read` or `locate`, since only one would be called; to change what another "
                  "source gives, wrap it in `loading::transformed` or `loading::filtered`");
    if constexpr (locating_source<Source>) {
        return from.locate();
    } else {
        return {.what = place::kind::reader, .name = Source::name(), .read = [from](std::string_view path) {
                    return from.read(path);
                }};
    }
}

}  // namespace vmkit::loading
