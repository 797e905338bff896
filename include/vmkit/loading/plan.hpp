#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// What policies and sources boil down to: plain values, from which `jdk::make_loader` makes a class loader.
/// A path names a file as a jar does, in UTF-8: "com/example/Main.class". Any thread may call these functions, several
/// at once. They may block, and what they throw reaches Java as an UncheckedIOException.
namespace vmkit::loading {

using bytes = std::vector<std::uint8_t>;

/// Somewhere to look for classes and resources.
struct place {
    enum class kind : std::uint8_t { class_path, directory, jar_file, jar_image, reader };

    kind what = kind::class_path;
    /// The path of a directory or jar file. Otherwise what messages call the place.
    std::string name{};
    /// Of a `jar_image`. It stays valid while `image_owner` lives or, without one, until the loader has been made.
    std::span<const std::uint8_t> image{};
    std::shared_ptr<const void> image_owner{};
    /// Of a `reader`.
    std::function<std::optional<bytes>(std::string_view path)> read{};

    /// If set, the place has only the files that this admits.
    std::function<bool(std::string_view path)> admits{};
    /// If set, each file passes through it.
    std::function<bytes(std::string_view path, bytes content)> transform{};
};

enum class order : std::uint8_t { parent_first, child_first };

struct loader_plan {
    /// Of those that have a file, the first one gives it.
    std::vector<place> places{};
    /// Who is asked first for a file. It has no say in the packages of the JDK, or in shared ones.
    std::function<order(std::string_view path)> order_of = [](std::string_view) { return order::parent_first; };
};

/// A place cannot be opened. `what()` names it, and says why.
class source_error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace vmkit::loading
