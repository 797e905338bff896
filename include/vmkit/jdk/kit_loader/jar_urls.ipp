#pragma once

#include <string>

#include <vmkit/jdk/kit_loader/parts.hpp>

// A resource in a jar has the usual URL, jar:file:/path/app.jar!/name, but its handler reads the loader's copy.
namespace vmkit::jdk::kit_loader {

namespace jar_urls {

constexpr std::string_view connection_class = "jdk/internal/loader/VmkitJarConnection";

/// A URL passes its handler on to those that are made from it, even if they name another jar.
inline held open_connection(scope& in, held handler, held url) {
    if (!in.text(in.get(url, "file")).starts_with(in.text(in.get(handler, "prefix")))) {
        return in.call_exactly(
            "sun/net/www/protocol/jar/Handler.openConnection(Ljava/net/URL;)Ljava/net/URLConnection;", handler, url);
    }
    const held connection = in.allocate(connection_class);
    in.call_exactly<void>("java/net/JarURLConnection.<init>(Ljava/net/URL;)V", connection, url);
    in.set(connection, "opener", handler);
    return connection;
}

/// While the result lives, the path of the copy stays good.
inline std::shared_ptr<const open_sources> require_open(scope& in, held connection) {
    auto sources = state_of(in, in.get(in.get(connection, "opener"), "places")).sources;
    if (sources != nullptr) return sources;
    throw_new(in.self, "java/io/IOException",
              formatted("The class loader of {} is closed", in.to_string(in.get(connection, "url"))));
}

inline held loaders_jar(scope& in, held connection) { return in.get(in.get(connection, "opener"), "jar"); }

/// Null if the URL is that of the whole jar.
inline held entry_of(scope& in, held connection) {
    require_open(in, connection);
    const held name = in.get(connection, "entryName");
    if (!name) return {};
    const held entry = in.call("java/util/jar/JarFile.getJarEntry(Ljava/lang/String;)Ljava/util/jar/JarEntry;",
                               loaders_jar(in, connection), name);
    if (!entry) throw_new(in.self, "java/io/FileNotFoundException", in.to_string(in.get(connection, "url")));
    return entry;
}

inline void connect(scope& in, held connection) { entry_of(in, connection); }

inline held open_stream(scope& in, held connection) {
    const held entry = entry_of(in, connection);
    if (!entry) throw_new(in.self, "java/io/IOException", "The URL names no entry of the jar");
    return in.call("java/util/jar/JarFile.getInputStream(Ljava/util/zip/ZipEntry;)Ljava/io/InputStream;",
                   loaders_jar(in, connection), entry);
}

/// Callers often close it, so it is not the one that the loader reads.
inline held jar_for_caller(scope& in, held connection) {
    if (const held given = in.get(connection, "given")) return given;
    const auto still_open = require_open(in, connection);
    const held jar =
        in.make("java/util/jar/JarFile.<init>(Ljava/lang/String;)V", in.get(loaders_jar(in, connection), "name"));
    in.set(connection, "given", jar);
    return jar;
}

inline std::int64_t content_length(scope& in, held connection) {
    try {
        const held entry = entry_of(in, connection);
        return entry ? in.call<std::int64_t>("java/util/zip/ZipEntry.getSize()J", entry) : -1;
    } catch (const java_exception&) {
        in.caught("java/io/IOException");
        return -1;
    }
}

inline held permission_to_read(scope& in, held connection) {
    const held path = in.string(path_of(in, in.get(connection, "jarFileURL")));
    return in.make("java/io/FilePermission.<init>(Ljava/lang/String;Ljava/lang/String;)V", path, in.string("read"));
}

/// `prefix` is how the files of its URLs start: "file:/path/app.jar!/".
inline constexpr injected_field handler_fields[] = {
    {"places", "Ljava/lang/Object;"}, {"jar", "Ljava/util/jar/JarFile;"}, {"prefix", "Ljava/lang/String;"}};
inline constexpr substitution handler_methods[] = {
    {{}, "openConnection", "(Ljava/net/URL;)Ljava/net/URLConnection;", native<open_connection>}};

inline constexpr injected_field connection_fields[] = {{"opener", "Ljava/net/URLStreamHandler;"},
                                                       {"given", "Ljava/util/jar/JarFile;"}};
inline constexpr substitution connection_methods[] = {
    {{}, "connect", "()V", native<connect>},
    {{}, "getInputStream", "()Ljava/io/InputStream;", native<open_stream>},
    {{}, "getJarFile", "()Ljava/util/jar/JarFile;", native<jar_for_caller>},
    {{}, "getJarEntry", "()Ljava/util/jar/JarEntry;", native<entry_of>},
    {{}, "getContentLengthLong", "()J", native<content_length>},
    {{}, "getContentType", "()Ljava/lang/String;", native<guess_content_type>},
    {{}, "getPermission", "()Ljava/security/Permission;", native<permission_to_read>},
};

inline constexpr generated_class classes[] = {
    {jar_handler_class, "sun/net/www/protocol/jar/Handler", handler_fields, handler_methods},
    {connection_class, "java/net/JarURLConnection", connection_fields, connection_methods},
};

}  // namespace jar_urls

VMKIT_DECL std::span<const generated_class> jar_classes() { return jar_urls::classes; }

}  // namespace vmkit::jdk::kit_loader
