#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <vmkit/loading/source.hpp>

namespace vmkit::loading {

/// Files that the program holds.
///
///     memory{{"com/example/Main.class", class_bytes}, {"greeting.txt", "Hello"}}
class memory {
public:
    struct file {
        file(std::string at, bytes given) : path{std::move(at)}, content{std::move(given)} {}
        file(std::string at, std::string_view text) : path{std::move(at)}, content(text.begin(), text.end()) {}

        std::string path;
        bytes content;
    };

    memory() = default;
    memory(std::initializer_list<file> files) {
        for (const file& each : files) add(each);
    }

    /// Replaces any file at that path. Loaders that were made before do not see it.
    memory& add(file added) {
        files_.insert_or_assign(std::move(added.path), std::move(added.content));
        return *this;
    }

    static std::string name() { return "loading::memory"; }

    std::optional<bytes> read(std::string_view path) const {
        const auto found = files_.find(path);
        if (found == files_.end()) return std::nullopt;
        return found->second;
    }

private:
    std::map<std::string, bytes, std::less<>> files_;
};

}  // namespace vmkit::loading
