#pragma once

#include <cerrno>
#include <cstdio>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <vmkit/observe/properties.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/options.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::observe {

/// A buffered file for an observer's results. The first failure to write is reported on stderr, and ends the writing.
/// One thread uses it at a time.
class output_file {
public:
    /// `key` is the property that names the file. Throws startup_error.
    output_file(const options& settings, std::string_view key, std::string path)
        : hooks_{settings.hooks}, key_{key}, path_{std::move(path)}, stream_{std::fopen(path_.c_str(), "we")} {
        if (stream_ == nullptr) throw startup_error{describe_failure()};
    }
    output_file(const output_file&) = delete;
    output_file& operator=(const output_file&) = delete;
    ~output_file() {
        if (stream_ != nullptr && std::fclose(stream_) != 0) report_failure();
    }

    void write(std::string_view text) {
        if (stream_ == nullptr || std::fwrite(text.data(), 1, text.size(), stream_) == text.size()) return;
        report_failure();
        std::fclose(std::exchange(stream_, nullptr));
    }

private:
    std::string describe_failure() const {
        const std::string cause = std::generic_category().message(errno);
        return formatted("Could not write \"{}\" (-D{}): {}", path_, key_, cause);
    }

    void report_failure() const { print_to(stderr, hooks_, formatted("vmkit error: {}\n", describe_failure())); }

    host_hooks hooks_;
    std::string key_;
    std::string path_;
    std::FILE* stream_;
};

}  // namespace vmkit::observe
