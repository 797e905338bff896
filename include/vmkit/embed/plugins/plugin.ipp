#pragma once

#include <vmkit/embed/plugins/plugin.hpp>
#include <vmkit/jdk/process/cancellation_watcher.hpp>
#include <vmkit/loading/child_first.hpp>

namespace vmkit::embed {
namespace plugins {

inline std::string name_for(const loading::loader_plan& plan) {
    std::string path = plan.places.empty() ? "" : plan.places.front().name;
    while (path.ends_with('/')) path.pop_back();
    return path.empty() ? "plug-in" : path.substr(path.rfind('/') + 1);
}

}  // namespace plugins

VMKIT_DECL class_ref plugin_version::find_class(std::string_view name) const {
    const entry inside{loader_.held().vm()};
    return jvm_of(inside).find_class(name, loader_);
}

VMKIT_DECL plugin::plugin(const jvm& vm, const std::string& jar_path, plugin_settings settings)
    : plugin{vm, loading::child_first{loading::jar{jar_path}}, std::move(settings)} {}

VMKIT_DECL void plugin::start(const jvm& vm, plugins::planner planner, plugin_settings settings) {
    if (settings.name.empty()) settings.name = plugins::name_for(planner());
    jdk::cancellation_watcher::of(vm.state());
    state_ =
        enter(vm.state(), [&](thread& self) { return std::make_shared<plugins::state>(self, std::move(settings)); });
    state_->load(std::move(planner));
}

VMKIT_DECL plugin::~plugin() {
    if (state_ != nullptr) state_->abandon();
}

VMKIT_DECL const std::shared_ptr<plugins::state>& plugin::shared_state() const {
    if (state_ == nullptr) throw null_error{"A plugin was used after it had been moved from"};
    return state_;
}

VMKIT_DECL class_ref plugin::find_class(std::string_view class_name) const {
    const plugins::call inside{*shared_state()};
    return inside.version().find_class(class_name);
}

VMKIT_DECL ref<"java.lang.ClassLoader"> plugin::class_loader() const {
    const plugins::call inside{*shared_state()};
    return inside.version().class_loader();
}

VMKIT_DECL retired_version plugin::reload() { return shared_state()->load({}); }

VMKIT_DECL retired_version plugin::reload(const std::string& jar_path) {
    return reload(loading::child_first{loading::jar{jar_path}});
}

VMKIT_DECL retired_version plugin::unload() { return shared_state()->unload(); }

}  // namespace vmkit::embed
