#pragma once

#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>
#include <utility>

#include <vmkit/runtime/events/console.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/startup_error.hpp>

/// Writing to a `log_output`. A file is opened for each line, so whatever moves or removes it needs no signal.
namespace vmkit::events::logs {

inline bool is_file(const log_output& output) { return output.name != "stdout" && output.name != "stderr"; }

inline void require_writable(const log_output& output) {
    if (!is_file(output)) return;
    std::FILE* const file = std::fopen(output.name.c_str(), "ae");
    if (file == nullptr) {
        const std::string cause = std::generic_category().message(errno);
        throw startup_error{formatted("Could not open the log file {}: {}", output.name, cause)};
    }
    std::fclose(file);  // Nothing was written that could be lost.
}

/// Of NAME.0, NAME.1 and so on, the first that is free, or else the oldest.
inline std::string name_for_full_file(const log_output& output) {
    std::string oldest;
    std::pair<long, long> oldest_time{};
    for (unsigned number = 0; number < output.file_count; ++number) {
        std::string name = formatted("{}.{}", output.name, number);
        struct stat status{};
        if (::lstat(name.c_str(), &status) != 0) return name;
        const std::pair time{status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
        if (oldest.empty() || time < oldest_time) {
            oldest = std::move(name);
            oldest_time = time;
        }
    }
    return oldest;
}

inline void set_aside_if_full(const log_output& output) {
    struct stat status{};
    if (output.file_size == 0 || output.file_count == 0 || ::lstat(output.name.c_str(), &status) != 0) return;
    // A link, such as /dev/stdout, stays where it is.
    if (!S_ISREG(status.st_mode) || static_cast<std::size_t>(status.st_size) < output.file_size) return;
    // If this fails the file grows on, which loses no line.
    std::rename(output.name.c_str(), name_for_full_file(output).c_str());
}

/// A line that its file will not take, as on a full disk, goes to stderr.
inline void write_line(const log_output& output, const host_hooks& hooks, const std::string& line) {
    if (!is_file(output)) return print_text(output.name == "stdout" ? stdout : stderr, hooks, line);
    set_aside_if_full(output);
    std::FILE* const file = std::fopen(output.name.c_str(), "ae");
    if (file == nullptr) return print_to(stderr, hooks, line);
    const bool is_buffered = std::fputs(line.c_str(), file) != EOF;
    if (std::fclose(file) != 0 || !is_buffered) print_to(stderr, hooks, line);
}

}  // namespace vmkit::events::logs
