#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace vmkit::embed {

/// Gathers what a user may have meant by a name.
class near_matches {
public:
    explicit near_matches(std::string_view wanted) : wanted_{wanted} {}

    /// Takes `shown` if `name` is near the wanted one: the same but for case and a few letters, or a part of it.
    void consider(std::string_view name, std::string shown);

    /// The nearest, in order. If some have the very name, only those.
    std::vector<std::string> best() const;

private:
    std::string_view wanted_;
    std::vector<std::pair<std::size_t, std::string>> by_distance_;
};

}  // namespace vmkit::embed
