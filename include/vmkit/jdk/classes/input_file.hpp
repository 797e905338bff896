#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace vmkit::jdk {

/// A file that any number of threads read at once. One that could not be opened fails every read.
class input_file {
public:
    explicit input_file(const std::string& path) : descriptor_{::open(path.c_str(), O_RDONLY | O_CLOEXEC)} {}
    input_file(const input_file&) = delete;
    input_file& operator=(const input_file&) = delete;
    ~input_file() {
        if (descriptor_ >= 0) ::close(descriptor_);
    }

    /// Nothing unless it is a regular file.
    std::optional<std::size_t> size() const {
        struct stat status{};
        if (::fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
        return static_cast<std::size_t>(status.st_size);
    }

    /// Returns whether all of `target` was filled.
    bool read(std::uint64_t position, std::span<std::byte> target) const {
        while (!target.empty()) {
            const ssize_t count = ::pread(descriptor_, target.data(), target.size(), static_cast<off_t>(position));
            if (count < 0 && errno == EINTR) continue;
            if (count <= 0) return false;
            position += static_cast<std::uint64_t>(count);
            target = target.subspan(static_cast<std::size_t>(count));
        }
        return true;
    }

private:
    int descriptor_;
};

}  // namespace vmkit::jdk
