#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <vmkit/embed/plugins/function.hpp>
#include <vmkit/loading/concept.hpp>

namespace vmkit::embed {

/// Java code with a class loader of its own, which can be replaced while it is being called.
/// See docs/embedding/plugins.md.
/// Any thread may use it. It unloads when it is destroyed, which may be after the VM has closed.
class plugin {
public:
    // These throw plugin_error.

    /// Loads a jar, as `loading::child_first{loading::jar{jar_path}}` would.
    plugin(const jvm& vm, const std::string& jar_path, plugin_settings settings = {});

    template <loading::planner Policy>
    plugin(const jvm& vm, Policy policy, plugin_settings settings = {}) {
        start(vm, planner_of(std::move(policy)), std::move(settings));
    }

    plugin(plugin&&) noexcept = default;
    plugin& operator=(plugin other) noexcept {
        state_.swap(other.state_);
        return *this;
    }
    ~plugin();

    const std::string& name() const { return shared_state()->name(); }

    /// A static method, which follows the plug-in across reloads. Throws lookup_error.
    template <class Signature>
    plugin_function<Signature> function(std::string_view class_name, std::string_view method_name) const {
        return {shared_state(), class_name, method_name};
    }

    /// Calls the static method of that name which the arguments fit.
    template <class Result = ref<>, class... Arguments>
    Result call(std::string_view class_name, std::string_view method_name, Arguments&&... arguments) const {
        return run(
            [&] { return find_class(class_name).call<Result>(method_name, std::forward<Arguments>(arguments)...); });
    }

    /// Runs `body` as one call of the plug-in: no handle goes stale meanwhile, and the context loader is the plug-in's.
    template <std::invocable Body>
    decltype(auto) run(Body&& body) const {
        const std::shared_ptr<plugins::state> kept = shared_state();
        const plugins::call inside{*kept};
        const host_scope outside{inside.self()};
        return std::forward<Body>(body)();
    }

    // These belong to the version that is running, and go stale with it.

    class_ref find_class(std::string_view class_name) const;
    ref<"java.lang.ClassLoader"> class_loader() const;

    // These wait for running calls, and hold new ones back meanwhile. If they throw, plugin_error or call_stopped, the
    // version that was running goes on.

    /// Reads the sources again. It also loads a plug-in that was unloaded.
    retired_version reload();
    /// Takes other sources, for this and later reloads.
    retired_version reload(const std::string& jar_path);
    template <loading::planner Policy>
    retired_version reload(Policy policy) {
        return shared_state()->load(planner_of(std::move(policy)));
    }

    retired_version unload();

private:
    template <class Policy>
    static plugins::planner planner_of(Policy policy) {
        return [kept = std::make_shared<const Policy>(std::move(policy))] { return kept->plan(); };
    }

    void start(const jvm& vm, plugins::planner planner, plugin_settings settings);
    /// Throws null_error if this was moved from.
    const std::shared_ptr<plugins::state>& shared_state() const;

    std::shared_ptr<plugins::state> state_;
};

}  // namespace vmkit::embed
