#pragma once

#include <cstdlib>
#include <memory>
#include <string>
#include <system_error>
#include <utility>

#include <vmkit/jdk/kit_loader/parts.hpp>

// From the places of a plan to a VmkitPlaces.
namespace vmkit::jdk::kit_loader {

namespace opening {

using place_kind = loading::place::kind;

/// Throws std::system_error.
inline std::string real_path(const std::string& path) {
    if (path.find('\0') != std::string::npos) throw std::system_error{EINVAL, std::generic_category()};
    const std::unique_ptr<char, void (*)(void*)> resolved{::realpath(path.c_str(), nullptr), std::free};
    if (resolved == nullptr) throw std::system_error{errno, std::generic_category()};
    return resolved.get();
}

inline void construct_empty(scope& in, held class_path) {
    in.call_exactly<void>(
        "jdk/internal/loader/URLClassPath.<init>([Ljava/net/URL;Ljava/security/AccessControlContext;)V", class_path,
        in.array("[Ljava/net/URL;", 0), held{});
}

/// An empty class path is the working directory, unless the main class is in a module.
inline held class_path_finder(scope& in) {
    const auto property = [&](std::string_view key) {
        return in.call_static("jdk/internal/misc/VM.getSavedProperty(Ljava/lang/String;)Ljava/lang/String;",
                              in.string(key));
    };
    held entries = property("java.class.path");
    if (in.text(entries).empty() && property("jdk.module.main")) entries = {};
    return in.make("jdk/internal/loader/URLClassPath.<init>(Ljava/lang/String;Z)V", entries, false);
}

class place_opener {
public:
    place_opener(scope& in, held places, open_sources& sources, std::size_t index)
        : in_{in}, places_{places}, sources_{sources}, place_{sources.places[index]}, index_{index} {}

    /// Throws source_error.
    void open() {
        try {
            if (place_.what == place_kind::reader || place_.transform)
                keep("bases", new_base_url(in_, places_, index_));
            if (place_.what == place_kind::reader) return read_manifest();
            const held finder = open_finder();
            // For URLClassLoader.getURLs.
            in_.call<bool>("java/util/List.addAll(Ljava/util/Collection;)Z", in_.get(places_, "path"),
                           in_.get(finder, "path"));
        } catch (const std::system_error& failure) {
            refuse(failure.code().message());
        } catch (const java_exception&) {
            const held failure = in_.caught("java/lang/Exception");
            const held message = in_.call("java/lang/Throwable.getMessage()Ljava/lang/String;", failure);
            refuse(in_.to_string(message ? message : failure));
        }
    }

private:
    held open_finder() {
        if (place_.what == place_kind::class_path) return keep("finders", class_path_finder(in_));
        const held finder = keep("finders", in_.allocate("jdk/internal/loader/URLClassPath"));
        construct_empty(in_, finder);
        if (place_.what == place_kind::jar_image) {
            add_jar_image(in_, places_, finder, sources_, place_.image);
        } else if (place_.what == place_kind::jar_file) {
            const std::string path = real_path(place_.name);
            add_jar_file(in_, places_, finder, sources_, path);
            append(in_, in_.get(finder, "path"), file_url(in_, path));
        } else {
            add_directory(finder);
        }
        return finder;
    }

    void add_directory(held finder) {
        const held url = file_url(in_, real_path(place_.name.empty() ? "" : place_.name + "/."));
        // The JDK ends the URL in a slash if it sees a folder there.
        if (!in_.to_string(url).ends_with('/')) refuse("Java cannot spell its name in this locale; use a UTF-8 one");
        in_.call<void>("jdk/internal/loader/URLClassPath.addURL(Ljava/net/URL;)V", finder, url);
    }

    void read_manifest() {
        if (!place_.read) refuse("it has no `read` function");
        const held content = read_file(in_, places_, sources_, index_, in_.string("META-INF/MANIFEST.MF"), 0);
        if (!content) return;
        const held stream = in_.make("java/io/ByteArrayInputStream.<init>([B)V", content);
        keep("manifests", in_.make("java/util/jar/Manifest.<init>(Ljava/io/InputStream;)V", stream));
    }

    held keep(std::string_view array_name, held kept) {
        const held array = in_.get(places_, array_name);
        store_element(in_.self, array.get(), index_, kept.get());
        return kept;
    }

    [[noreturn]] void refuse(std::string_view why) const {
        const bool is_jar = place_.what == place_kind::jar_file || place_.what == place_kind::jar_image;
        const char* const noun = is_jar ? "jar" : place_.what == place_kind::directory ? "directory" : "source";
        throw loading::source_error{formatted("Cannot open the {} \"{}\": {}", noun, place_.name, why)};
    }

    scope& in_;
    held places_;
    open_sources& sources_;
    const loading::place& place_;
    std::size_t index_;
};

inline void release_when_collected(scope& in, held places, std::int64_t id) {
    const held task = in.allocate(release_class);
    in.set(task, "id", id);
    const held cleaner = in.call_static("jdk/internal/ref/CleanerFactory.cleaner()Ljava/lang/ref/Cleaner;");
    in.call("java/lang/ref/Cleaner.register(Ljava/lang/Object;Ljava/lang/Runnable;)Ljava/lang/ref/Cleaner$Cleanable;",
            cleaner, places, task);
}

}  // namespace opening

VMKIT_DECL held open_places(scope& in, std::vector<loading::place> planned, delegation_rules rules) {
    registry& all = registry_of(in.self.vm);
    const std::int64_t id = all.new_id();
    const auto sources = std::make_shared<open_sources>(open_sources{std::move(planned), {}});

    const held places = in.allocate(places_class);
    opening::construct_empty(in, places);
    in.set(places, "id", id);
    for (const char* array_name : {"finders", "bases", "manifests"}) {
        in.set(places, array_name, in.array("[Ljava/lang/Object;", sources->places.size()));
    }
    if (!rules.is_system) opening::release_when_collected(in, places, id);

    try {
        for (std::size_t index = 0; index < sources->places.size(); ++index) {
            opening::place_opener{in, places, *sources, index}.open();
        }
    } catch (const loading::source_error&) {
        in.call("jdk/internal/loader/URLClassPath.closeLoaders()Ljava/util/List;", places);
        throw;
    }
    for (loading::place& each : sources->places) {
        each.image = {};
        each.image_owner = nullptr;
    }
    all.add(id, {std::make_shared<delegation_rules>(std::move(rules)), sources,
                 in.self.vm.globals->weak.add(places.get())});
    return places;
}

}  // namespace vmkit::jdk::kit_loader
