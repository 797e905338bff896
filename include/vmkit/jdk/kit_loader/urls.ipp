#pragma once

#include <cinttypes>
#include <string>

#include <vmkit/jdk/kit_loader/parts.hpp>

// The URLs of files that only C++ can give: vmkit:/LOADER/PLACE/com/example/Main.class, with ?RANK unless that is 0.
namespace vmkit::jdk::kit_loader {

namespace urls {

constexpr std::string_view handler_class = "jdk/internal/loader/VmkitHandler";
constexpr std::string_view connection_class = "jdk/internal/loader/VmkitConnection";

/// A URL keeps its handler, and that keeps `places` readable.
inline held new_handler(scope& in, held places) {
    const held handler = in.allocate(handler_class);
    in.call_exactly<void>("java/net/URLStreamHandler.<init>()V", handler);
    in.set(handler, "places", places);
    return handler;
}

inline held open_connection(scope& in, held /*handler*/, held url) {
    const held connection = in.allocate(connection_class);
    in.call_exactly<void>("java/net/URLConnection.<init>(Ljava/net/URL;)V", connection, url);
    return connection;
}

/// Null if there is no such file, or no such loader any more.
inline held read_url(scope& in, held url) {
    const std::string path = path_of(in, url);
    std::int64_t id = 0;
    std::size_t index = 0;
    int name_start = 0;
    if (std::sscanf(path.c_str(), "/%18" SCNd64 "/%9zu/%n", &id, &index, &name_start) != 2 || name_start == 0)
        return {};
    std::size_t rank = 0;
    const held query = in.get(url, "query");
    if (query && std::sscanf(in.text(query).c_str(), "%9zu", &rank) != 1) rank = 0;

    const held places = in.hold(registry_of(in.self.vm).places_of(in.self, id));
    const auto sources = places ? state_of(in, places).sources : nullptr;
    if (sources == nullptr || index >= sources->places.size()) return {};
    return read_file(in, places, *sources, index, in.string(path.substr(name_start)), rank);
}

/// The JDK reports what cannot be read as an IOException, and so does a connection.
inline held content_of(scope& in, held connection) {
    if (const held known = in.get(connection, "content")) return known;
    const held url = in.get(connection, "url");
    held content;
    try {
        content = read_url(in, url);
    } catch (const java_exception&) {
        const held failure = in.caught("java/io/UncheckedIOException");
        throw_object(in.self, in.call("java/lang/Throwable.getCause()Ljava/lang/Throwable;", failure).get());
    }
    if (!content) throw_new(in.self, "java/io/FileNotFoundException", in.to_string(url));
    in.set(connection, "content", content);
    return content;
}

inline void connect(scope& in, held connection) { content_of(in, connection); }

inline held open_stream(scope& in, held connection) {
    return in.make("java/io/ByteArrayInputStream.<init>([B)V", content_of(in, connection));
}

inline std::int64_t content_length(scope& in, held connection) {
    try {
        return length_of(in.self, content_of(in, connection).get());
    } catch (const java_exception&) {
        in.caught("java/io/IOException");
        return -1;
    }
}

/// A class is granted what it takes to read its code source, and URLConnection's own answer is AllPermission.
inline held no_permission(scope&) { return {}; }

inline constexpr injected_field handler_fields[] = {{"places", "Ljava/lang/Object;"}};
inline constexpr substitution handler_methods[] = {
    {{}, "openConnection", "(Ljava/net/URL;)Ljava/net/URLConnection;", native<open_connection>}};

inline constexpr injected_field connection_fields[] = {{"content", "[B"}};
inline constexpr substitution connection_methods[] = {
    {{}, "connect", "()V", native<connect>},
    {{}, "getInputStream", "()Ljava/io/InputStream;", native<open_stream>},
    {{}, "getContentLengthLong", "()J", native<content_length>},
    {{}, "getContentType", "()Ljava/lang/String;", native<guess_content_type>},
    {{}, "getPermission", "()Ljava/security/Permission;", native<no_permission>},
};

inline constexpr generated_class classes[] = {
    {handler_class, "java/net/URLStreamHandler", handler_fields, handler_methods},
    {connection_class, "java/net/URLConnection", connection_fields, connection_methods},
};

}  // namespace urls

VMKIT_DECL std::span<const generated_class> url_classes() { return urls::classes; }

VMKIT_DECL held new_base_url(scope& in, held places, std::size_t index) {
    const held protocol = in.string("vmkit");
    // For URLs that a program has turned into text and back.
    in.call("java/util/Map.put(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;",
            in.get_static("java/net/URL", "handlers"), protocol, urls::new_handler(in, {}));
    const held path = in.string(formatted("/{}/{}/", in.get<std::int64_t>(places, "id"), index));
    return in.make(
        "java/net/URL.<init>(Ljava/lang/String;Ljava/lang/String;ILjava/lang/String;Ljava/net/URLStreamHandler;)V",
        protocol, in.string(""), -1, path, urls::new_handler(in, places));
}

VMKIT_DECL held url_below(scope& in, held base, held name, std::size_t rank) {
    const held encoded =
        in.call_static("sun/net/www/ParseUtil.encodePath(Ljava/lang/String;Z)Ljava/lang/String;", name, false);
    const std::string file =
        formatted("{}{}{}", in.text(in.get(base, "path")), in.text(encoded), rank != 0 ? formatted("?{}", rank) : "");
    return in.make("java/net/URL.<init>(Ljava/net/URL;Ljava/lang/String;)V", base, in.string(file));
}

VMKIT_DECL held file_url(scope& in, const std::string& path) {
    const held file = in.make("java/io/File.<init>(Ljava/lang/String;)V", in.string(path));
    return in.call_static("sun/net/www/ParseUtil.fileToEncodedURL(Ljava/io/File;)Ljava/net/URL;", file);
}

VMKIT_DECL std::string path_of(scope& in, held url) {
    return in.text(
        in.call_static("sun/net/www/ParseUtil.decode(Ljava/lang/String;)Ljava/lang/String;", in.get(url, "path")));
}

VMKIT_DECL held guess_content_type(scope& in, held connection) {
    const held guess =
        in.call_static("java/net/URLConnection.guessContentTypeFromName(Ljava/lang/String;)Ljava/lang/String;",
                       in.get(in.get(connection, "url"), "path"));
    return guess ? guess : in.string("content/unknown");
}

}  // namespace vmkit::jdk::kit_loader
