#pragma once

#include <algorithm>
#include <set>
#include <string>

#include <vmkit/jdk/kit_loader/parts.hpp>

// VmkitLoader: whom it asks for a class or a resource, and in which order.
namespace vmkit::jdk::kit_loader {

namespace delegation {

/// Who has a say beside the loader's own places.
enum class partner : std::uint8_t { parent, platform, boot };

struct route {
    partner other = partner::parent;
    bool asks_own = true;
    bool own_first = false;
};

inline std::string package_of(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    std::string name{path.substr(0, slash == std::string_view::npos ? 0 : slash)};
    std::replace(name.begin(), name.end(), '/', '.');
    return name;
}

inline bool is_shared(const delegation_rules& rules, std::string_view package_name) {
    if (!rules.shared_packages) return false;
    return std::any_of(rules.shared_packages->begin(), rules.shared_packages->end(), [&](std::string_view shared) {
        if (!shared.ends_with("...")) return shared == package_name;
        shared.remove_suffix(2);
        return formatted("{}.", package_name).starts_with(shared);
    });
}

/// Whether a package belongs to a module of the JDK. For the system loader, those of the module path count too.
inline bool is_in_module(scope& in, const delegation_rules& rules, std::string_view package_name) {
    const held modules = in.get_static("jdk/internal/loader/BuiltinClassLoader", "packageToModule");
    const held found =
        in.call("java/util/Map.get(Ljava/lang/Object;)Ljava/lang/Object;", modules, in.string(package_name));
    if (!found || rules.is_system) return static_cast<bool>(found);
    const held location = in.get(found, "uri");
    return location && in.text(in.call("java/net/URI.getScheme()Ljava/lang/String;", location)) == "jrt";
}

inline route route_of(scope& in, held loader, const std::string& path, bool is_class) {
    const auto rules = state_of(in, in.get(loader, "ucp")).rules;
    const std::string package_name = package_of(path);
    const bool hides = rules->shared_packages.has_value();
    if (is_in_module(in, *rules, package_name)) {
        // The platform loader finds the classes of all these modules, but the resources of only its own.
        return {.other = is_class ? partner::platform : partner::parent, .asks_own = !is_class};
    }
    if (is_shared(*rules, package_name)) return {.asks_own = false};

    const loading::order first = run_for_user(in, path, "the loading policy", [&] { return rules->order_of(path); });
    route chosen{.own_first = first == loading::order::child_first && !path.starts_with("java/")};
    if (hides) chosen.other = is_class ? partner::boot : partner::platform;
    // The system loader's parent would only hand the question back: see `find_for_application_loader`.
    if (rules->is_system && is_class) chosen.other = partner::boot;
    return chosen;
}

inline held loader_for(scope& in, held loader, partner other) {
    if (other == partner::parent) return in.get(loader, "parent");
    return in.call_static("jdk/internal/loader/ClassLoaders.platformClassLoader()Ljava/lang/ClassLoader;");
}

/// The first answer that is not null.
inline held follow(const route& chosen, auto ask_own, auto ask_other) {
    if (!chosen.asks_own) return ask_other();
    if (const held first = chosen.own_first ? ask_own() : ask_other()) return first;
    return chosen.own_first ? ask_other() : ask_own();
}

/// Null if the class is simply missing. With a cause, the exception says that it is there but cannot be read.
inline held unless_missing(scope& in, auto load) {
    try {
        return load();
    } catch (const java_exception&) {
        const held missing = in.caught("java/lang/ClassNotFoundException");
        if (in.call("java/lang/Throwable.getCause()Ljava/lang/Throwable;", missing)) {
            throw_object(in.self, missing.get());
        }
        return {};
    }
}

inline held loaded_class(scope& in, held loader, held name) {
    return in.call("java/lang/ClassLoader.findLoadedClass(Ljava/lang/String;)Ljava/lang/Class;", loader, name);
}

/// The only lock that the loader takes, and it asks no other loader for this name while it holds it.
inline held own_class(scope& in, held loader, held name) {
    const synchronized alone{
        in, in.call("java/lang/ClassLoader.getClassLoadingLock(Ljava/lang/String;)Ljava/lang/Object;", loader, name)};
    if (const held loaded = loaded_class(in, loader, name)) return loaded;
    return unless_missing(in, [&] {
        return in.call("java/lang/ClassLoader.findClass(Ljava/lang/String;)Ljava/lang/Class;", loader, name);
    });
}

inline held partners_class(scope& in, held loader, partner other, held name) {
    if (other == partner::boot) {
        return in.call_static("java/lang/ClassLoader.findBootstrapClassOrNull(Ljava/lang/String;)Ljava/lang/Class;",
                              name);
    }
    const held asked = loader_for(in, loader, other);
    return unless_missing(in, [&] {
        return in.call("java/lang/ClassLoader.loadClass(Ljava/lang/String;)Ljava/lang/Class;", asked, name);
    });
}

inline held load_class(scope& in, held loader, held name) {
    std::string path = in.text(name);
    std::replace(path.begin(), path.end(), '.', '/');
    if (const held guard = in.call_static("java/lang/System.getSecurityManager()Ljava/lang/SecurityManager;")) {
        in.call<void>("java/lang/SecurityManager.checkPackageAccess(Ljava/lang/String;)V", guard,
                      in.string(package_of(path)));
    }
    if (const held loaded = loaded_class(in, loader, name)) return loaded;

    const route chosen = route_of(in, loader, path + ".class", true);
    const held found = follow(
        chosen, [&] { return own_class(in, loader, name); },
        [&] { return partners_class(in, loader, chosen.other, name); });
    if (found) return found;
    throw_object(in.self, in.make("java/lang/ClassNotFoundException.<init>(Ljava/lang/String;)V", name).get());
}

inline held get_resource(scope& in, held loader, held name) {
    const route chosen = route_of(in, loader, in.text(name), false);
    const held other = loader_for(in, loader, chosen.other);
    return follow(
        chosen,
        [&] { return in.call("java/lang/ClassLoader.findResource(Ljava/lang/String;)Ljava/net/URL;", loader, name); },
        [&] { return in.call("java/lang/ClassLoader.getResource(Ljava/lang/String;)Ljava/net/URL;", other, name); });
}

/// A file that both the loader and its partner have is listed once.
inline held get_resources(scope& in, held loader, held name) {
    const route chosen = route_of(in, loader, in.text(name), false);
    const held other = loader_for(in, loader, chosen.other);
    const held all = in.make("java/util/ArrayList.<init>()V");
    std::set<std::string> listed;
    const auto list = [&](std::string_view lister, held asked) {
        const held urls = in.call(lister, asked, name);
        while (const held url = next_of(in, urls)) {
            if (listed.insert(in.to_string(url)).second) append(in, all, url);
        }
        return held{};
    };
    follow(
        chosen,
        [&] { return list("java/lang/ClassLoader.findResources(Ljava/lang/String;)Ljava/util/Enumeration;", loader); },
        [&] { return list("java/lang/ClassLoader.getResources(Ljava/lang/String;)Ljava/util/Enumeration;", other); });
    return enumeration_of(in, all);
}

/// URLClassLoader's own would close, with this loader, jars that belong to its parent.
inline held get_resource_as_stream(scope& in, held loader, held name) {
    return in.call_exactly("java/lang/ClassLoader.getResourceAsStream(Ljava/lang/String;)Ljava/io/InputStream;", loader,
                           name);
}

inline void append_for_agent(scope& in, held loader, held path) {
    in.call<void>("jdk/internal/loader/URLClassPath.addFile(Ljava/lang/String;)V", in.get(loader, "ucp"), path);
}

/// Applications may exit the VM.
inline held system_permissions(scope& in, held loader, held code_source) {
    const held granted = in.call_exactly(
        "java/net/URLClassLoader.getPermissions(Ljava/security/CodeSource;)Ljava/security/PermissionCollection;",
        loader, code_source);
    in.call<void>("java/security/PermissionCollection.add(Ljava/security/Permission;)V", granted,
                  in.make("java/lang/RuntimePermission.<init>(Ljava/lang/String;)V", in.string("exitVM")));
    return granted;
}

/// Its `name` field stays null, or each line of a stack trace would start with it.
inline held system_name(scope& in) { return in.string("app"); }

/// The JDK's application loader cannot be closed either, and code that closes whatever it can does not expect to.
inline void stay_open(scope&) {}

/// Code on the module path belongs to the JDK's application loader, and may use the class path. It has to find the very
/// classes that the system loader defines.
inline held find_for_application_loader(scope& in, held /*application_loader*/, held name) {
    const held system{registry_of(in.self.vm).system_loader};
    return system ? own_class(in, system, name) : held{};
}

inline constexpr substitution loader_methods[] = {
    {{}, "loadClass", "(Ljava/lang/String;Z)Ljava/lang/Class;", native<load_class>},
    {{}, "getResource", "(Ljava/lang/String;)Ljava/net/URL;", native<get_resource>},
    {{}, "getResources", "(Ljava/lang/String;)Ljava/util/Enumeration;", native<get_resources>},
    {{}, "getResourceAsStream", "(Ljava/lang/String;)Ljava/io/InputStream;", native<get_resource_as_stream>},
};

inline constexpr substitution system_loader_methods[] = {
    {{}, "appendToClassPathForInstrumentation", "(Ljava/lang/String;)V", native<append_for_agent>},
    {{},
     "getPermissions",
     "(Ljava/security/CodeSource;)Ljava/security/PermissionCollection;",
     native<system_permissions>},
    {{}, "getName", "()Ljava/lang/String;", native<system_name>},
    {{}, "close", "()V", native<stay_open>},
};

inline constexpr generated_class classes[] = {
    {.name = loader_class, .super_name = "java/net/URLClassLoader", .methods = loader_methods},
    {.name = system_loader_class, .super_name = loader_class, .methods = system_loader_methods},
};

inline constexpr substitution forwarder{"jdk/internal/loader/BuiltinClassLoader", "findClassOnClassPathOrNull",
                                        "(Ljava/lang/String;)Ljava/lang/Class;", native<find_for_application_loader>};

}  // namespace delegation

VMKIT_DECL std::span<const generated_class> loader_classes() { return delegation::classes; }
VMKIT_DECL const substitution& class_path_forwarder() { return delegation::forwarder; }

}  // namespace vmkit::jdk::kit_loader
