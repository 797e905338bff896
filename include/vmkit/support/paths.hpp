#pragma once

#include <sys/stat.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <string>
#include <string_view>

/// Questions about paths. <filesystem> would cost start-up time.
namespace vmkit::paths {

/// The absolute path with no symbolic links, or `path` itself if there is no such file.
inline std::string resolved(const std::string& path) {
    std::array<char, PATH_MAX> real;
    return ::realpath(path.c_str(), real.data()) != nullptr ? real.data() : path;
}

/// `path` has a slash.
inline std::string folder_of(std::string_view path) { return std::string{path.substr(0, path.rfind('/'))}; }

/// False if either is missing.
inline bool are_same_file(const std::string& one, const std::string& other) {
    struct stat first{};
    struct stat second{};
    return ::stat(one.c_str(), &first) == 0 && ::stat(other.c_str(), &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

}  // namespace vmkit::paths
