#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace vmkit::compiler {

/// How long each pass, or other phase, has taken in all compilations. Any thread may add to it.
class pass_times {
public:
    /// The text of `name` outlives this object.
    void add(std::string_view name, std::chrono::nanoseconds taken);

    /// A table with a line for each name, in the order of their first runs.
    std::string report() const;

private:
    struct total {
        std::string_view name;
        std::chrono::nanoseconds taken{};
        std::uint64_t runs = 0;
    };

    mutable std::mutex mutex_;
    std::vector<total> totals_;
};

}  // namespace vmkit::compiler
