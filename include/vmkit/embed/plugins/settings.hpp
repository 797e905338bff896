#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <vmkit/embed/class_ref.hpp>

namespace vmkit::embed {

/// A plug-in could not be loaded, reloaded or unloaded, and is as it was. `what()` names it and the cause.
/// `std::rethrow_if_nested` throws that cause, if it was an exception.
class plugin_error : public error {
public:
    using error::error;
};

/// The classes that one load of a plug-in has. It goes stale with them.
class plugin_version {
public:
    plugin_version() = default;
    explicit plugin_version(ref<"java.lang.ClassLoader"> its_loader) : loader_{std::move(its_loader)} {}

    explicit operator bool() const { return static_cast<bool>(loader_); }

    /// Throws lookup_error.
    class_ref find_class(std::string_view name) const;
    const ref<"java.lang.ClassLoader">& class_loader() const { return loader_; }

private:
    ref<"java.lang.ClassLoader"> loader_;
};

struct plugin_settings {
    /// For messages and stack traces. If empty, it is the file name of the first source.
    std::string name{};
    /// The host's packages that the plug-in sees, beside the JDK's. "com.example.api..." also has those below it.
    std::vector<std::string> shared_packages{};
    /// Where the shared packages come from. Null stands for the system class loader.
    ref<"java.lang.ClassLoader"> parent{};
    /// Is given each new version before any call reaches it. If it throws, the version is dropped.
    std::function<void(const plugin_version&)> set_up{};
    /// How long running calls may go on once a reload or unload waits for them. Then they are cancelled. If
    /// empty, they are waited for without a limit.
    std::optional<std::chrono::milliseconds> grace_period = std::chrono::seconds{5};
};

}  // namespace vmkit::embed
