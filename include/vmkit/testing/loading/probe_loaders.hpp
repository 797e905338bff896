#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <vmkit/classfile/builder.hpp>
#include <vmkit/jdk/kit_loader/kit_loader.hpp>
#include <vmkit/jdk/kit_loader/scope.hpp>
#include <vmkit/loading/sources/memory.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

namespace vmkit::testing {

/// The class file of a class with no members. The name has slashes.
inline loading::memory::file empty_class(const std::string& name) {
    return {name + ".class", classfile::class_builder{name}.build()};
}

/// Makes real loaders and asks them questions, on a thread of a running VM. They stay alive while it does.
class probe_loaders {
public:
    using loader_handle = jdk::kit_loader::held;

    explicit probe_loaders(thread& self) : running_{self}, in_{self} {}

    /// Throws loading::source_error.
    loader_handle make(loading::loader_plan plan, loader_handle parent = {}) {
        return in_.hold(jdk::make_loader(in_.self, std::move(plan), {.parent = parent.get()}));
    }

    /// Null if loading fails, in whatever way.
    const java_class* load(loader_handle asked, std::string_view name) {
        try {
            return &load_class(in_.self, jdk::enrol_loader(in_.self, asked.get()), name);
        } catch (const java_exception&) {
            take_exception(in_.self);
            return nullptr;
        }
    }

    bool is_defined_by(const java_class* type, loader_handle definer) {
        return type != nullptr && jdk::loader_object_of(in_.self, *type) == definer.get();
    }

    /// From the loader's own places. Throws loading::source_error if reading fails.
    std::optional<loading::bytes> read(loader_handle asked, std::string_view path) {
        try {
            const auto url = in_.call("java/lang/ClassLoader.findResource(Ljava/lang/String;)Ljava/net/URL;", asked,
                                      in_.string(path));
            if (!url) return std::nullopt;
            const auto stream = in_.call("java/net/URL.openStream()Ljava/io/InputStream;", url);
            loading::bytes content = in_.bytes(in_.call("java/io/InputStream.readAllBytes()[B", stream));
            in_.call<void>("java/io/InputStream.close()V", stream);
            return content;
        } catch (const java_exception&) {
            throw loading::source_error{in_.to_string(in_.hold(take_exception(in_.self)))};
        }
    }

private:
    running_scope running_;
    jdk::kit_loader::scope in_;
};

}  // namespace vmkit::testing
