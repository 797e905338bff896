#pragma once

#include <jni.h>

#include <string>
#include <utility>

#include <vmkit/jdk/classes/input_file.hpp>
#include <vmkit/jdk/classes/jdk_library.hpp>
#include <vmkit/runtime/ports/library.hpp>

namespace vmkit::jdk {

/// A directory or a jar. As on any class path, one that is missing or unreadable holds no classes.
class class_path_entry {
public:
    /// Throws startup_error if the JDK's libzip is needed and cannot be loaded.
    class_path_entry(const runtime& vm, std::string path) : path_{std::move(path)} {
        if (!input_file{path_}.size()) return;
        const jdk_library libzip{vm, "zip"};
        void* (*open_jar)(const char* path, char** error) = nullptr;
        libzip.find(open_jar, "ZIP_Open");
        libzip.find(close_, "ZIP_Close");
        libzip.find(find_entry_, "ZIP_FindEntry");
        libzip.find(read_entry_, "ZIP_ReadEntry");
        char* error = nullptr;
        jar_ = open_jar(path_.c_str(), &error);
    }
    class_path_entry(const class_path_entry&) = delete;
    class_path_entry& operator=(const class_path_entry&) = delete;
    ~class_path_entry() {
        if (jar_ != nullptr) close_(jar_);
    }

    const std::string& path() const { return path_; }

    /// Returns whether it has the file, whose name is in standard UTF-8.
    bool read(const std::string& file_name, boot_class_bytes& found) const {
        const bool has_file =
            jar_ != nullptr ? read_from_jar(file_name, found.bytes) : read_from_directory(file_name, found.bytes);
        if (has_file) found.source = path_;
        return has_file;
    }

private:
    bool read_from_directory(const std::string& file_name, std::vector<std::uint8_t>& bytes) const {
        const input_file file{formatted("{}/{}", path_, file_name)};
        const std::optional<std::size_t> size = file.size();
        if (!size) return false;
        bytes.resize(*size);
        return file.read(0, std::as_writable_bytes(std::span{bytes}));
    }

    bool read_from_jar(const std::string& file_name, std::vector<std::uint8_t>& bytes) const {
        jint size = 0;
        jint name_size = 0;
        void* const entry = find_entry_(jar_, file_name.c_str(), &size, &name_size);
        if (entry == nullptr || size < 0) return false;
        bytes.resize(static_cast<std::size_t>(size));
        std::string entry_name(static_cast<std::size_t>(name_size) + 1, '\0');
        return read_entry_(jar_, entry, bytes.data(), entry_name.data()) != JNI_FALSE;
    }

    std::string path_;
    void* jar_ = nullptr;
    void (*close_)(void* jar) = nullptr;
    void* (*find_entry_)(void* jar, const char* name, jint* size, jint* name_size) = nullptr;
    /// Also frees the entry.
    jboolean (*read_entry_)(void* jar, void* entry, unsigned char* bytes, char* name) = nullptr;
};

}  // namespace vmkit::jdk
