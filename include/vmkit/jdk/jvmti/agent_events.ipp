#pragma once

#include <cstdlib>
#include <string>

#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/classes/jdk_library.hpp>
#include <vmkit/jdk/jni/handle_scope.hpp>
#include <vmkit/jdk/jvmti/agent_registry.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::jdk {

namespace agents {

inline std::vector<tool_environment*> class_file_listeners(agent_registry& registry) {
    std::vector<tool_environment*> listeners;
    for (const bool retransforms : {false, true}) {
        for (tool_environment* const each : registry.environments()) {
            if (each->hears_class_files && each->can_retransform == retransforms) listeners.push_back(each);
        }
    }
    return listeners;
}

/// What an agent puts into a class usually calls the agent, which lies in an unnamed module. The library is asked once
/// for each module: it loads classes to answer, and the agent may change those too.
inline void let_module_read_agents(thread& self, const loader& defining, std::string_view class_name) {
    const package* const home = defining.find_package(package_name_of(class_name));
    if (home == nullptr || !home->in_module->is_named() || home->in_module->is_instrumented.exchange(true)) return;
    call_static(self, "jdk/internal/module/Modules", "transformedByAgent", "(Ljava/lang/Module;)V",
                {home->in_module->java_object()});
}

}  // namespace agents

VMKIT_DECL void load_agents(thread& self) {
    if (self.vm.settings.java_agents.empty()) return;
    const safe_scope in_native_code{self};
    jint (*on_load)(JavaVM*, char* options, void* reserved) = nullptr;
    jdk_library{self.vm, "instrument"}.find(on_load, "Agent_OnLoad");
    for (const std::string& agent : self.vm.settings.java_agents) {
        if (on_load(&lifecycle_of(self.vm).java_vm, std::string{agent}.data(), nullptr) != JNI_OK) {
            throw startup_error{formatted("Could not load -javaagent:{}", agent)};
        }
    }
}

VMKIT_DECL void start_agents(thread& self) {
    agent_registry& registry = *library_of(self).agents;
    registry.phase = JVMTI_PHASE_LIVE;
    for (tool_environment* const agent : registry.environments()) {
        const jvmtiEventVMInit hear = agent->on_vm_init;
        if (hear == nullptr || !agent->hears_vm_init) continue;
        const jni::handle_scope locals{self};
        const jthread main_thread = local_handle(self, self.java_thread);
        const safe_scope in_native_code{self};
        hear(agent, env_of(self), main_thread);
    }
}

VMKIT_DECL jint attach_agent(thread& self, std::string_view jar_and_options) {
    jint (*on_attach)(JavaVM*, char* options, void* reserved) = nullptr;
    const safe_scope in_native_code{self};
    jdk_library{self.vm, "instrument"}.find(on_attach, "Agent_OnAttach");
    return on_attach(&lifecycle_of(self.vm).java_vm, std::string{jar_and_options}.data(), nullptr);
}

VMKIT_DECL std::vector<std::uint8_t> library17::transform_class(thread& self, loader& defining, std::string_view name,
                                                                object* protection_domain,
                                                                std::span<const std::uint8_t> bytes) {
    const std::vector<tool_environment*> listeners = jdk::agents::class_file_listeners(*agents);
    if (listeners.empty() || agents->phase != JVMTI_PHASE_LIVE) return {};

    const jni::handle_scope locals{self};
    const jobject loader_handle = local_handle(self, defining.java_object());
    const jobject domain_handle = local_handle(self, protection_domain);
    const std::string terminated_name{name};
    std::vector<std::uint8_t> changed;
    for (tool_environment* const agent : listeners) {
        const jvmtiEventClassFileLoadHook hear = agent->on_class_file;
        if (hear == nullptr) continue;
        jint size = 0;
        unsigned char* replacement = nullptr;
        const safe_scope in_native_code{self};
        hear(agent, env_of(self), nullptr, loader_handle, name.empty() ? nullptr : terminated_name.c_str(),
             domain_handle, static_cast<jint>(bytes.size()), bytes.data(), &size, &replacement);
        if (replacement == nullptr) continue;
        changed.assign(replacement, replacement + size);
        std::free(replacement);
        bytes = changed;
    }
    if (!changed.empty()) jdk::agents::let_module_read_agents(self, defining, name);
    return changed;
}

}  // namespace vmkit::jdk
