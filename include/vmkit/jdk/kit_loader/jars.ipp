#pragma once

#include <set>
#include <string>
#include <system_error>
#include <utility>

#include <vmkit/jdk/kit_loader/parts.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>

// The JDK reads a jar through its descriptor for as long as it is open, so it misreads one that is overwritten in
// place. Here it gets a copy, under the URL of the original.
namespace vmkit::jdk::kit_loader {

namespace jars {

/// A `jar:` URL that was parsed from text goes to a cache of the JDK's, which never notices that a file has changed.
inline void evict_from_jdk_cache(scope& in, held url) {
    constexpr std::string_view cache_class = "sun/net/www/protocol/jar/JarFileFactory";
    if (find_loaded_class(in.self.vm.classes->boot_loader(), cache_class) == nullptr) return;
    const held cache = in.get_static(cache_class, "instance");
    const synchronized alone{in, cache};
    for (const char* fragment : {"", "#runtime"}) {
        const held key = in.make("java/net/URL.<init>(Ljava/net/URL;Ljava/lang/String;)V", url, in.string(fragment));
        const held cached =
            in.call(formatted("{}.getCachedJarFile(Ljava/net/URL;)Ljava/util/jar/JarFile;", cache_class), cache, key);
        if (cached) in.call<void>(formatted("{}.close(Ljava/util/jar/JarFile;)V", cache_class), cache, cached);
    }
}

/// Fills a finder with a jar and all that its Class-Path leads to, in the order in which the JDK would search them.
class opener {
public:
    opener(scope& in, held places, held finder, open_sources& sources)
        : in_{in}, places_{places}, finder_{finder}, sources_{sources} {}

    void add_file(const std::string& path) {
        seen_.insert(path);
        add_referred(add(copy([&] { return memory_file::copy_of(path); }), file_url(in_, path)));
    }

    void add_image(std::span<const std::uint8_t> image) {
        const std::string path = copy([&] { return memory_file::holding(image); });
        add(path, file_url(in_, path));
    }

private:
    /// Returns the path of the copy.
    std::string copy(auto make) {
        const safe_scope copying{in_.self};
        return sources_.jar_copies.emplace_back(make()).path();
    }

    /// Returns the URLs of its Class-Path, or null.
    held add(const std::string& copy_path, held url) {
        evict_from_jdk_cache(in_, url);
        constexpr std::int32_t open_to_read = 1;
        const held jar =
            in_.make("java/util/jar/JarFile.<init>(Ljava/io/File;ZILjava/lang/Runtime$Version;)V",
                     in_.make("java/io/File.<init>(Ljava/lang/String;)V", in_.string(copy_path)), true, open_to_read,
                     in_.call_static("java/util/jar/JarFile.runtimeVersion()Ljava/lang/Runtime$Version;"));

        const held handler = in_.allocate(jar_handler_class);
        in_.call_exactly<void>("sun/net/www/protocol/jar/Handler.<init>()V", handler);
        in_.set(handler, "places", places_);
        in_.set(handler, "jar", jar);
        in_.set(handler, "prefix", in_.string(in_.to_string(url) + "!/"));

        // Its constructor opens the URL only if it finds no jar in place.
        const held reader = in_.allocate("jdk/internal/loader/URLClassPath$JarLoader");
        in_.set(reader, "jar", jar);
        in_.call_exactly<void>(
            "jdk/internal/loader/URLClassPath$JarLoader.<init>(Ljava/net/URL;Ljava/net/URLStreamHandler;"
            "Ljava/util/HashMap;Ljava/security/AccessControlContext;)V",
            reader, url, handler, in_.get(finder_, "lmap"), held{});
        append(in_, in_.get(finder_, "loaders"), reader);
        // Parses the manifest, so that a damaged one is reported now.
        in_.call("java/util/jar/JarFile.getManifest()Ljava/util/jar/Manifest;", jar);
        return in_.call("jdk/internal/loader/URLClassPath$Loader.getClassPath()[Ljava/net/URL;", reader);
    }

    void add_referred(held urls) {
        for (std::int32_t index = 0; urls && index < length_of(in_.self, urls.get()); ++index) {
            try {
                add_referred_url(in_.element(urls, index));
            } catch (const std::system_error& failure) {
                // As on any class path, what cannot be opened is passed over, unless the fault is this process's.
                const int cause = failure.code().value();
                if (cause == EMFILE || cause == ENFILE || cause == ENOMEM || cause == ENOSPC) throw;
            } catch (const java_exception&) {
                in_.caught("java/lang/Exception");
            }
        }
    }

    void add_referred_url(held url) {
        const std::string path = path_of(in_, url);
        if (!seen_.insert(path).second) return;
        if (path.ends_with('/')) {
            append(in_, in_.get(finder_, "loaders"),
                   in_.make("jdk/internal/loader/URLClassPath$FileLoader.<init>(Ljava/net/URL;)V", url));
        } else {
            add_referred(add(copy([&] { return memory_file::copy_of(path); }), url));
        }
    }

    scope& in_;
    held places_;
    held finder_;
    open_sources& sources_;
    std::set<std::string> seen_;
};

}  // namespace jars

VMKIT_DECL void add_jar_file(scope& in, held places, held finder, open_sources& sources, const std::string& path) {
    jars::opener{in, places, finder, sources}.add_file(path);
}

VMKIT_DECL void add_jar_image(scope& in, held places, held finder, open_sources& sources,
                              std::span<const std::uint8_t> image) {
    jars::opener{in, places, finder, sources}.add_image(image);
}

}  // namespace vmkit::jdk::kit_loader
