#pragma once

#include <unistd.h>

#include <cstdint>
#include <mutex>
#include <new>
#include <optional>
#include <string>
#include <string_view>

#include <vmkit/observe/output_file.hpp>
#include <vmkit/observe/properties.hpp>
#include <vmkit/observe/sampling/collapsed_stacks.hpp>

namespace vmkit::observe {

/// Collapsed stacks that any thread adds to, and the file that they go to in the end.
class profile {
public:
    /// Reads the properties `vmkit.KIND_profile.file` and `.lines`. Throws startup_error.
    void open(const options& settings, std::string_view kind) {
        const std::string file_key = formatted("vmkit.{}_profile.file", kind);
        const std::string usual_path = formatted("vmkit-{}-{}.collapsed", kind, ::getpid());
        stacks_ = collapsed_stacks{flag_property_of(settings, formatted("vmkit.{}_profile.lines", kind))};
        file_.emplace(settings, file_key, property_of(settings, file_key).value_or(usual_path));
    }

    void add(const events::call_stack& stack, std::optional<events::class_name> allocated, std::uint64_t weight) {
        const std::scoped_lock alone{mutex_};
        try {
            stacks_.add(stack, allocated, weight);
        } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): a lost sample is no reason to end the VM.
        }
    }

    std::string text() const {
        const std::scoped_lock alone{mutex_};
        std::string lines;
        stacks_.for_each_line([&](std::string_view line) { lines += line; });
        return lines;
    }

    void close() {
        const std::scoped_lock alone{mutex_};
        stacks_.for_each_line([this](std::string_view line) { file_->write(line); });
        file_.reset();
    }

private:
    mutable std::mutex mutex_;
    collapsed_stacks stacks_;
    std::optional<output_file> file_;
};

}  // namespace vmkit::observe
