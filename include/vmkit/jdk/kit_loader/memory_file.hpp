#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <span>
#include <string>
#include <system_error>
#include <utility>

#include <vmkit/support/address.hpp>

namespace vmkit::jdk::kit_loader {

/// A file that is in no folder, and goes with its last descriptor. The JDK's JarFile can open nothing but a path, and
/// this has one. Its functions throw std::system_error.
class memory_file {
public:
    static memory_file holding(std::span<const std::uint8_t> content) {
        memory_file made = empty();
        while (!content.empty()) {
            const ssize_t written = ::write(made.descriptor_, content.data(), content.size());
            if (written >= 0 || errno != EINTR) content = content.subspan(checked(written));
        }
        return made;
    }

    static memory_file copy_of(const std::string& path) {
        const memory_file original{::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
        struct stat status{};
        checked(::fstat(original.descriptor_, &status));
        if (!S_ISREG(status.st_mode)) {
            throw std::system_error{S_ISDIR(status.st_mode) ? EISDIR : ESPIPE, std::generic_category()};
        }
        memory_file made = empty();
        for (;;) {
            const ssize_t sent = ::sendfile(made.descriptor_, original.descriptor_, nullptr, 64 * kibibyte * kibibyte);
            if (sent == 0) return made;
            if (errno != EINTR) checked(sent);
        }
    }

    memory_file(memory_file&& other) noexcept : descriptor_{std::exchange(other.descriptor_, -1)} {}
    ~memory_file() {
        if (descriptor_ >= 0) ::close(descriptor_);
    }

    /// Good while this object lives. What was opened through it stays open.
    std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

private:
    explicit memory_file(int descriptor) : descriptor_{static_cast<int>(checked(descriptor))} {}

    static memory_file empty() { return memory_file{::memfd_create("vmkit-jar", MFD_CLOEXEC)}; }

    static ssize_t checked(ssize_t outcome) {
        if (outcome < 0) throw std::system_error{errno, std::generic_category()};
        return outcome;
    }

    int descriptor_;
};

}  // namespace vmkit::jdk::kit_loader
