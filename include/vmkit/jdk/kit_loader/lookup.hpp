#pragma once

#include <optional>
#include <string>
#include <type_traits>

#include <vmkit/jdk/kit_loader/parts.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::jdk::kit_loader {

constexpr std::string_view resource_class = "jdk/internal/loader/VmkitResource";
constexpr std::string_view get_resource_method =
    "jdk/internal/loader/URLClassPath.getResource(Ljava/lang/String;Z)Ljdk/internal/loader/Resource;";

/// A source that joins paths to a folder of its own must not be led out of it.
inline bool stays_inside(std::string_view path) {
    const bool climbs = formatted("/{}/", path).find("/../") != std::string::npos;
    return !path.empty() && !path.starts_with('/') && !climbs && path.find('\0') == std::string_view::npos;
}

/// One file in one place. Its functions give null if the place does not have it.
class lookup {
public:
    lookup(scope& in, held places, const open_sources& sources, std::size_t index, held name)
        : in_{in}, places_{places}, place_{sources.places[index]}, index_{index}, name_{name}, path_{in.text(name)} {}

    /// `checks` is whether a security manager must permit the caller.
    held url(bool checks) { return find(checks) ? url_of_found(0) : held{}; }

    /// A class path, or a jar with a Class-Path, may have several files of one name. Their ranks count from 0.
    void list_urls(held list, bool checks) {
        for_each_match(checks, [&](std::size_t rank) { append(in_, list, url_of_found(rank)); });
    }

    /// A jdk.internal.loader.Resource, from which a class can be defined.
    held resource(bool checks) {
        if (!find(checks)) return {};
        using enum loading::place::kind;
        const bool is_jar = place_.what == jar_file || place_.what == jar_image;
        if (original_ && !place_.transform && !is_jar) return original_;

        const held content = read();
        const held made = in_.allocate(resource_class);
        in_.call_exactly<void>("jdk/internal/loader/Resource.<init>()V", made);
        in_.set(made, "name", name_);
        in_.set(made, "content", content);
        in_.set(made, "url", is_original() ? original_url() : url_below(in_, base(), name_, 0));
        in_.set(made, "origin", original_ ? ask_original("getCodeSourceURL()Ljava/net/URL;") : base());
        in_.set(made, "manifest",
                original_ ? ask_original("getManifest()Ljava/util/jar/Manifest;") : of_place("manifests"));
        if (is_original()) in_.set(made, "signers", ask_original("getCodeSigners()[Ljava/security/CodeSigner;"));
        return made;
    }

    held content(std::size_t wanted_rank) {
        held found;
        for_each_match(false, [&](std::size_t rank) {
            if (rank == wanted_rank) found = read();
        });
        return found;
    }

private:
    bool is_admitted() {
        return !place_.admits || for_user([&] { return place_.admits(path_); });
    }

    void for_each_match(bool checks, function_ref<void(std::size_t rank)> visit) {
        const held finder = of_place("finders");
        if (!finder) {
            if (find(checks)) visit(0);
            return;
        }
        if (!is_admitted()) return;
        const held matches =
            in_.call("jdk/internal/loader/URLClassPath.getResources(Ljava/lang/String;Z)Ljava/util/Enumeration;",
                     finder, name_, checks);
        for (std::size_t rank = 0; (original_ = next_of(in_, matches)); ++rank) visit(rank);
    }

    /// A file that no transform has changed keeps its own URL.
    held url_of_found(std::size_t rank) {
        is_changed_ = false;
        if (original_ && place_.transform && !is_folder()) read();
        return is_original() ? original_url() : url_below(in_, base(), name_, rank);
    }

    bool find(bool checks) {
        if (!is_admitted()) return false;
        if (const held finder = of_place("finders")) {
            original_ = in_.call(get_resource_method, finder, name_, checks);
            return static_cast<bool>(original_);
        }
        if (stays_inside(path_)) given_ = for_user([&] { return place_.read(path_); });
        return given_.has_value();
    }

    held read() {
        const held stored = original_ ? read_original() : held{};
        if (!place_.transform) return stored ? stored : in_.byte_array(*given_);
        const loading::bytes before = stored ? in_.bytes(stored) : std::move(*given_);
        const loading::bytes after = for_user([&] { return place_.transform(path_, before); });
        is_changed_ = after != before;
        return in_.byte_array(after);
    }

    /// The JDK neither names a jar that has a damaged entry, nor minds a wrong checksum.
    held read_original() {
        held damage;
        try {
            const held stored = ask_original("getBytes()[B");
            damage = ask_original("getDataError()Ljava/lang/Exception;");
            if (!damage) return stored;
        } catch (const java_exception&) {
            damage = in_.caught("java/io/IOException");
        }
        const bool is_image = place_.what == loading::place::kind::jar_image;
        const std::string from =
            is_image ? place_.name : path_of(in_, ask_original("getCodeSourceURL()Ljava/net/URL;"));
        fail_to_read(in_, path_, from, in_.to_string(damage));
    }

    bool is_folder() {
        const held found = original_url();
        if (in_.text(in_.get(found, "protocol")) == "file") {
            const held file = in_.make("java/io/File.<init>(Ljava/lang/String;)V", in_.string(path_of(in_, found)));
            return in_.call<bool>("java/io/File.isDirectory()Z", file);
        }
        if (path_.ends_with('/')) return true;
        const held as_folder = in_.call(get_resource_method, of_place("finders"), in_.string(path_ + '/'), false);
        return static_cast<bool>(as_folder);
    }

    bool is_original() const { return original_ && !is_changed_; }
    held original_url() { return ask_original("getURL()Ljava/net/URL;"); }
    held ask_original(std::string_view question) {
        return in_.call(formatted("jdk/internal/loader/Resource.{}", question), original_);
    }
    held base() { return of_place("bases"); }
    held of_place(std::string_view array_name) { return in_.element(in_.get(places_, array_name), index_); }

    template <class Action>
    std::invoke_result_t<Action> for_user(Action action) {
        return run_for_user(in_, path_, place_.name, action);
    }

    scope& in_;
    held places_;
    const loading::place& place_;
    std::size_t index_;
    held name_;
    std::string path_;
    /// What the place's finder has found, or else its reader.
    held original_;
    std::optional<loading::bytes> given_;
    bool is_changed_ = false;
};

}  // namespace vmkit::jdk::kit_loader
