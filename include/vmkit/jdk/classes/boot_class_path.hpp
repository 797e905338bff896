#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/runtime/ports/library.hpp>

namespace vmkit::jdk {

class class_path_entry;
class library17;
class modules_image;

/// Where the boot loader's classes come from: --patch-module, the JDK's image, then -Xbootclasspath/a.
class boot_class_path {
public:
    /// Throws startup_error if the image cannot be read.
    explicit boot_class_path(library17& owner);
    boot_class_path(const boot_class_path&) = delete;
    boot_class_path& operator=(const boot_class_path&) = delete;
    ~boot_class_path();

    /// Returns whether there is such a class. Any thread may call it, and it touches no object.
    bool read(std::string_view class_name, boot_class_bytes& found) const;

    /// Adds a jar or directory after those of -Xbootclasspath/a. Any thread may call it.
    void append(std::string path);
    std::vector<std::string> appended() const;

private:
    bool read_from_module(std::string_view module_name, const std::string& file_name, boot_class_bytes& found) const;

    struct patch_entry {
        std::string_view module_name;
        std::unique_ptr<class_path_entry> entry;
    };

    runtime& vm_;
    std::shared_ptr<const modules_image> image_;
    std::vector<patch_entry> patches_;
    mutable std::mutex appended_mutex_;
    std::vector<std::unique_ptr<class_path_entry>> appended_;
};

}  // namespace vmkit::jdk
