#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

/// A temporary folder, with a space and an accent in its name, that goes when the test ends.
class scratch_folder {
public:
    scratch_folder() {
        if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error{"cannot create " + path_};
    }
    scratch_folder(const scratch_folder&) = delete;
    scratch_folder& operator=(const scratch_folder&) = delete;
    ~scratch_folder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::string& path() const { return path_; }

    void write(const std::string& name, const std::string& text) const {
        const auto file = std::filesystem::path{path_} / name;
        std::filesystem::create_directories(file.parent_path());
        std::ofstream{file} << text;
    }

private:
    std::string path_ = std::filesystem::canonical(std::filesystem::temp_directory_path()) / "vmkit café XXXXXX";
};
