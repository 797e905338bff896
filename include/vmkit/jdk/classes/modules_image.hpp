#pragma once

#include <jni.h>

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <vmkit/jdk/classes/input_file.hpp>
#include <vmkit/jdk/classes/jdk_library.hpp>

namespace vmkit::jdk {

/// The JDK's `lib/modules`. libjimage finds a resource, but its bytes are read from the file: libjimage would copy
/// them out of a mapping, where the kernel makes 64 KiB resident around each page that is touched.
class modules_image {
public:
    /// Throws startup_error.
    explicit modules_image(const std::string& java_home) : path_{path_in(java_home)}, file_{path_} {
        const jdk_library libjimage{java_home, "jimage"};
        void* (*open_image)(const char* path, jint* error) = nullptr;
        libjimage.find(open_image, "JIMAGE_Open");
        libjimage.find(close_, "JIMAGE_Close");
        libjimage.find(find_resource_, "JIMAGE_FindResource");
        libjimage.find(get_resource_, "JIMAGE_GetResource");

        jint error = 0;
        if (file_.read(0, std::as_writable_bytes(std::span{&header_, 1}))) image_ = open_image(path_.c_str(), &error);
        if (image_ == nullptr) throw startup_error{formatted("The JDK's image {} is unreadable or corrupt", path_)};
    }
    ~modules_image() { close_(image_); }

    /// The same image as last time, if the home is the same: the options are read from it before the VM exists.
    static std::shared_ptr<const modules_image> shared(const std::string& java_home) {
        static constinit std::mutex mutex;
        static auto& last = *new std::shared_ptr<const modules_image>;  // The VM has no static destructors.
        const std::lock_guard lock{mutex};
        if (last == nullptr || last->path_ != path_in(java_home)) last = std::make_shared<modules_image>(java_home);
        return last;
    }

    /// Returns whether the module has the file.
    bool read(const char* module_name, const char* file_name, std::vector<std::uint8_t>& bytes) const {
        jlong size = 0;
        const jlong location = find_resource_(image_, module_name, "9.0", file_name, &size);
        if (location == 0) return false;
        bytes.resize(static_cast<std::size_t>(size));
        if (const std::optional<std::uint64_t> position = position_if_uncompressed(location)) {
            return file_.read(*position, std::as_writable_bytes(std::span{bytes}));
        }
        return get_resource_(image_, location, reinterpret_cast<char*>(bytes.data()), size) == size;
    }

private:
    static std::string path_in(const std::string& java_home) { return java_home + "/lib/modules"; }

    /// Two tables of 32-bit words follow it, then the locations, the strings and the resources.
    struct header {
        std::uint32_t magic;
        std::uint32_t version;
        std::uint32_t flags;
        std::uint32_t resource_count;
        std::uint32_t table_length;
        std::uint32_t locations_size;
        std::uint32_t strings_size;

        std::uint64_t locations_start() const { return sizeof(header) + 2 * sizeof(std::uint32_t) * table_length; }
        std::uint64_t resources_start() const { return locations_start() + locations_size + strings_size; }
    };

    /// A location is a list of attributes. Each has a byte with its kind and width, and then a big-endian number.
    enum attribute_kind : unsigned { end_of_list = 0, resource_offset = 5, compressed_size = 6 };
    static constexpr std::size_t longest_location = 64;

    std::optional<std::uint64_t> position_if_uncompressed(jlong location) const {
        std::array<std::uint8_t, longest_location> list{};
        const std::uint64_t list_start = header_.locations_start() + static_cast<std::uint64_t>(location);
        if (!file_.read(list_start, std::as_writable_bytes(std::span{list}))) return std::nullopt;

        std::uint64_t offset = 0;
        for (std::size_t at = 0; at < list.size();) {
            const unsigned kind = list[at] >> 3U;
            const unsigned width = (list[at] & 7U) + 1;
            if (kind == end_of_list) return header_.resources_start() + offset;
            std::uint64_t number = 0;
            for (const std::size_t end = ++at + width; at < end && at < list.size(); ++at) {
                number = number << 8U | list[at];
            }
            if (kind == compressed_size && number != 0) break;
            if (kind == resource_offset) offset = number;
        }
        return std::nullopt;
    }

    std::string path_;
    input_file file_;
    header header_{};
    void* image_ = nullptr;
    void (*close_)(void* image) = nullptr;
    jlong (*find_resource_)(void* image, const char* module_name, const char* version, const char* name,
                            jlong* size) = nullptr;
    jlong (*get_resource_)(void* image, jlong location, char* buffer, jlong size) = nullptr;
};

}  // namespace vmkit::jdk
