#pragma once

#include <algorithm>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include <vmkit/loading/source.hpp>
#include <vmkit/testing/loading/probe_loaders.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

namespace detail {

using source_answers = std::vector<std::optional<loading::bytes>>;

/// Through a loader of its own, on a thread of a running VM.
inline source_answers read_through_loader(const loading::place& from, const std::vector<std::string>& paths) {
    probe_loaders loaders{*thread::current()};
    const auto reader = loaders.make({.places = {from}});
    source_answers answers;
    for (const std::string& path : paths) answers.push_back(loaders.read(reader, path));
    return answers;
}

/// Calls all the source's own code from several threads. `contents` stands for what the JDK would read for it.
inline bool reads_alike_at_once(const loading::place& from, const std::vector<std::string>& paths,
                                const source_answers& contents) {
    const auto read_all = [&] {
        source_answers answers;
        for (std::size_t index = 0; index < paths.size(); ++index) {
            std::optional<loading::bytes> answer = from.read ? from.read(paths[index]) : contents[index];
            if (from.admits && !from.admits(paths[index])) answer.reset();
            if (answer && from.transform) answer = from.transform(paths[index], *answer);
            answers.push_back(answer);
        }
        return answers;
    };
    const source_answers alone = read_all();
    std::vector<std::future<source_answers>> readers(4);
    for (auto& each : readers) each = std::async(std::launch::async, read_all);
    return std::all_of(readers.begin(), readers.end(), [&](auto& each) { return each.get() == alone; });
}

}  // namespace detail

/// Puts a source through the laws of `loading::source`. `paths` are some files that it has. It makes real loaders: call
/// it on the thread that has just constructed a VM.
template <loading::source Source>
report check_source(const Source& checked, const std::vector<std::string>& paths) {
    report laws;
    laws.expect(!Source::name().empty(), "it has a name");
    if (!laws.expect(thread::current() != nullptr, "it is checked on a thread of a running VM")) return laws;

    const loading::place original = loading::place_of(checked);
    const auto is_there = [](const auto& answer) { return answer.has_value(); };
    try {
        const detail::source_answers first = detail::read_through_loader(original, paths);
        laws.expect(std::all_of(first.begin(), first.end(), is_there), "it gives the files that it has");

        const detail::source_answers strangers =
            detail::read_through_loader(original, {"vmkit/testing/Absent.class", "vmkit testing/absent é.txt"});
        laws.expect(std::none_of(strangers.begin(), strangers.end(), is_there),
                    "it gives nothing for a file that it lacks");

        const bool is_steady = detail::read_through_loader(original, paths) == first &&
                               detail::read_through_loader(loading::place_of(Source{checked}), paths) == first;
        if (laws.expect(is_steady, "it gives the same answer each time, from a copy too")) {
            loading::place untransformed = original;
            untransformed.transform = nullptr;
            laws.expect(detail::reads_alike_at_once(original, paths, detail::read_through_loader(untransformed, paths)),
                        "it gives the same answer to several threads");
        }
    } catch (const std::exception& failure) {
        laws.expect(false, formatted("it throws only if it cannot tell ({})", failure.what()));
    }
    return laws;
}

}  // namespace vmkit::testing
