#pragma once

#include <vmkit/jdk/kit_loader/lookup.hpp>

// VmkitPlaces: looking for a file in a loader's own places. What `addURL` adds is left to its superclass, and is last.
namespace vmkit::jdk::kit_loader {

namespace searching {

/// The first answer that is not null.
inline held ask_each_place(scope& in, held places, held name, auto ask) {
    const auto sources = state_of(in, places).sources;
    for (std::size_t index = 0; sources != nullptr && index < sources->places.size(); ++index) {
        if (const held found = ask(lookup{in, places, *sources, index, name})) return found;
    }
    return {};
}

inline held get_resource(scope& in, held places, held name, bool checks) {
    const held found = ask_each_place(in, places, name, [&](lookup file) { return file.resource(checks); });
    return found ? found : in.call_exactly(get_resource_method, places, name, checks);
}

inline held find_resource(scope& in, held places, held name, bool checks) {
    if (const held url = ask_each_place(in, places, name, [&](lookup file) { return file.url(checks); })) return url;
    return in.call_exactly("jdk/internal/loader/URLClassPath.findResource(Ljava/lang/String;Z)Ljava/net/URL;", places,
                           name, checks);
}

inline held find_resources(scope& in, held places, held name, bool checks) {
    constexpr std::string_view find_all =
        "jdk/internal/loader/URLClassPath.findResources(Ljava/lang/String;Z)Ljava/util/Enumeration;";
    const held all = in.make("java/util/ArrayList.<init>()V");
    ask_each_place(in, places, name, [&](lookup file) {
        file.list_urls(all, checks);
        return held{};
    });
    const held added = in.call_exactly(find_all, places, name, checks);
    while (const held url = next_of(in, added)) append(in, all, url);
    return enumeration_of(in, all);
}

/// Returns the IOExceptions that closing met.
inline held close_loaders(scope& in, held places) {
    constexpr std::string_view close_all = "jdk/internal/loader/URLClassPath.closeLoaders()Ljava/util/List;";
    auto sources = registry_of(in.self.vm).take_sources(in.get<std::int64_t>(places, "id"));
    const held errors =
        in.make("java/util/ArrayList.<init>(Ljava/util/Collection;)V", in.call_exactly(close_all, places));
    const held finders = in.get(places, "finders");
    for (std::int32_t index = 0; index < length_of(in.self, finders.get()); ++index) {
        if (const held finder = in.element(finders, index)) {
            in.call<bool>("java/util/List.addAll(Ljava/util/Collection;)Z", errors, in.call(close_all, finder));
        }
    }
    const safe_scope users_destructors{in.self};
    sources.reset();
    return errors;
}

/// Runs on the cleaner's thread, once neither the loader nor a URL that it gave out is reachable.
inline void release(scope& in, held task) {
    loader_state last = registry_of(in.self.vm).take(in.get<std::int64_t>(task, "id"));
    if (last.places != nullptr) in.self.vm.globals->weak.remove(last.places);
    const safe_scope users_destructors{in.self};
    last = {};
}

inline held name_of(scope& in, held resource) { return in.get(resource, "name"); }
inline held url_of(scope& in, held resource) { return in.get(resource, "url"); }
inline held origin_of(scope& in, held resource) { return in.get(resource, "origin"); }
inline held manifest_of(scope& in, held resource) { return in.get(resource, "manifest"); }
inline held signers_of(scope& in, held resource) { return in.get(resource, "signers"); }
inline held content_of(scope& in, held resource) { return in.get(resource, "content"); }
inline std::int32_t size_of(scope& in, held resource) { return length_of(in.self, content_of(in, resource).get()); }
inline held stream_of(scope& in, held resource) {
    return in.make("java/io/ByteArrayInputStream.<init>([B)V", content_of(in, resource));
}

/// The arrays have one element for each place.
inline constexpr injected_field places_fields[] = {{"id", "J"},
                                                   {"finders", "[Ljava/lang/Object;"},
                                                   {"bases", "[Ljava/lang/Object;"},
                                                   {"manifests", "[Ljava/lang/Object;"}};

inline constexpr substitution places_methods[] = {
    {{}, "getResource", "(Ljava/lang/String;Z)Ljdk/internal/loader/Resource;", native<get_resource>},
    {{}, "findResource", "(Ljava/lang/String;Z)Ljava/net/URL;", native<find_resource>},
    {{}, "findResources", "(Ljava/lang/String;Z)Ljava/util/Enumeration;", native<find_resources>},
    {{}, "closeLoaders", "()Ljava/util/List;", native<close_loaders>},
};

inline constexpr injected_field resource_fields[] = {{"name", "Ljava/lang/String;"},
                                                     {"url", "Ljava/net/URL;"},
                                                     {"origin", "Ljava/net/URL;"},
                                                     {"content", "[B"},
                                                     {"manifest", "Ljava/util/jar/Manifest;"},
                                                     {"signers", "[Ljava/security/CodeSigner;"}};

inline constexpr substitution resource_methods[] = {
    {{}, "getName", "()Ljava/lang/String;", native<name_of>},
    {{}, "getURL", "()Ljava/net/URL;", native<url_of>},
    {{}, "getCodeSourceURL", "()Ljava/net/URL;", native<origin_of>},
    {{}, "getManifest", "()Ljava/util/jar/Manifest;", native<manifest_of>},
    {{}, "getCodeSigners", "()[Ljava/security/CodeSigner;", native<signers_of>},
    {{}, "getBytes", "()[B", native<content_of>},
    {{}, "getContentLength", "()I", native<size_of>},
    {{}, "getInputStream", "()Ljava/io/InputStream;", native<stream_of>},
};

inline constexpr injected_field release_fields[] = {{"id", "J"}};
inline constexpr substitution release_methods[] = {{{}, "run", "()V", native<release>}};

inline constexpr generated_class classes[] = {
    {places_class, "jdk/internal/loader/URLClassPath", places_fields, places_methods},
    {resource_class, "jdk/internal/loader/Resource", resource_fields, resource_methods},
    {release_class, "java/lang/Object", release_fields, release_methods, "java/lang/Runnable"},
};

}  // namespace searching

VMKIT_DECL std::span<const generated_class> place_classes() { return searching::classes; }

VMKIT_DECL held read_file(scope& in, held places, const open_sources& sources, std::size_t index, held name,
                          std::size_t rank) {
    return lookup{in, places, sources, index, name}.content(rank);
}

}  // namespace vmkit::jdk::kit_loader
