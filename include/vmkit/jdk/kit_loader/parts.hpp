#pragma once

#include <cstddef>
#include <exception>
#include <span>
#include <string>
#include <string_view>

#include <vmkit/jdk/kit_loader/hooks.hpp>
#include <vmkit/jdk/kit_loader/registry.hpp>
#include <vmkit/jdk/kit_loader/scope.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

/// What the files of this folder share.
///
/// VmkitLoader is a URLClassLoader that only decides whom to ask. In place of its URLClassPath it has a VmkitPlaces, so
/// the JDK's own code defines its classes and packages, checks seals and closes it. That in turn has a plain
/// URLClassPath, a *finder*, for each directory or jar, and calls C++ for the other places.
namespace vmkit::jdk::kit_loader {

/// A class with no bytecode: each method is native, and C++ runs the superclass's constructor.
struct generated_class {
    std::string_view name;
    std::string_view super_name;
    std::span<const injected_field> fields{};
    /// Their `class_name` is left empty.
    std::span<const substitution> methods{};
    std::string_view interface_name{};
};

constexpr std::string_view loader_class = "jdk/internal/loader/VmkitLoader";
constexpr std::string_view places_class = "jdk/internal/loader/VmkitPlaces";
constexpr std::string_view jar_handler_class = "jdk/internal/loader/VmkitJarHandler";
constexpr std::string_view release_class = "jdk/internal/loader/VmkitRelease";

std::span<const generated_class> loader_classes();
std::span<const generated_class> place_classes();
std::span<const generated_class> url_classes();
std::span<const generated_class> jar_classes();

/// Takes the place of BuiltinClassLoader.findClassOnClassPathOrNull, if the system loader is the kit's.
const substitution& class_path_forwarder();

inline loader_state state_of(scope& in, held places) {
    return registry_of(in.self.vm).find(in.get<std::int64_t>(places, "id"));
}

/// A new VmkitPlaces, with its state in the registry. Throws source_error.
held open_places(scope& in, std::vector<loading::place> planned, delegation_rules rules);
/// These add a jar to a finder, and the copies that it reads to `sources`. They may throw std::system_error.
void add_jar_file(scope& in, held places, held finder, open_sources& sources, const std::string& path);
void add_jar_image(scope& in, held places, held finder, open_sources& sources, std::span<const std::uint8_t> image);

/// The `file:` URL of an absolute path.
held file_url(scope& in, const std::string& path);
/// The path that a `file:` URL stands for.
std::string path_of(scope& in, held url);

/// URLConnection.getContentType, by the name of the file.
held guess_content_type(scope& in, held connection);

/// The `vmkit:` URL of a place, below which lie the files that only C++ can give.
held new_base_url(scope& in, held places, std::size_t index);
/// `rank` tells apart the files of one name in a place.
held url_below(scope& in, held base, held name, std::size_t rank);
/// The content of a file of one place, as a byte[]; null if there is none.
held read_file(scope& in, held places, const open_sources& sources, std::size_t index, held name, std::size_t rank);

/// Reading failed. Were that taken for a missing file, a class of the same name from elsewhere would stand in.
[[noreturn]] inline void fail_to_read(scope& in, std::string_view path, std::string_view from, std::string_view why) {
    const held message = in.string(formatted("Cannot read {} from {}: {}", path, from, why));
    const held cause = in.make("java/io/IOException.<init>(Ljava/lang/String;)V", message);
    const held error =
        in.make("java/io/UncheckedIOException.<init>(Ljava/lang/String;Ljava/io/IOException;)V", message, cause);
    throw_object(in.self, error.get());
}

/// Runs one of the plan's functions, which may block or throw.
template <class Action>
auto run_for_user(scope& in, std::string_view path, std::string_view from, Action action) {
    std::string why = "a C++ exception of an unknown type";
    try {
        const safe_scope outside{in.self};
        return action();
    } catch (const std::exception& failure) {
        why = failure.what();
    } catch (...) {  // NOLINT(bugprone-empty-catch): `why` says so already.
    }
    fail_to_read(in, path, from, why);
}

}  // namespace vmkit::jdk::kit_loader
