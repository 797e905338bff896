#pragma once

#include <jvmti.h>

#include <atomic>
#include <list>
#include <mutex>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <vmkit/runtime/fwd.hpp>

/// Java agents. The JDK's libinstrument runs them, through the small part of JVM TI that is here.
namespace vmkit::jdk {

/// What one GetEnv for JVM TI gives. A jvmtiEnv* is its address.
struct tool_environment : jvmtiEnv {
    tool_environment(const jvmtiInterface_1_& table, runtime& owner) : jvmtiEnv{&table}, vm{owner} {}

    runtime& vm;
    std::atomic<const void*> storage{nullptr};
    std::atomic<jvmtiEventVMInit> on_vm_init{nullptr};
    std::atomic<jvmtiEventClassFileLoadHook> on_class_file{nullptr};
    std::atomic<bool> hears_vm_init{false};
    std::atomic<bool> hears_class_files{false};
    /// Such an environment sees a class file after those without the capability.
    std::atomic<bool> can_retransform{false};

    std::mutex thread_storage_mutex;
    std::unordered_map<const thread*, const void*> thread_storage;
};

class agent_registry {
public:
    std::atomic<jvmtiPhase> phase{JVMTI_PHASE_ONLOAD};

    /// It lasts as long as the VM, since an event may be on its way to it when it is disposed of.
    tool_environment& add(const jvmtiInterface_1_& table, runtime& owner) {
        const std::lock_guard guard{mutex_};
        is_empty_ = false;
        return environments_.emplace_back(table, owner);
    }

    /// In the order in which they were made.
    std::vector<tool_environment*> environments() {
        std::vector<tool_environment*> all;
        if (is_empty_) return all;
        const std::lock_guard guard{mutex_};
        for (tool_environment& each : environments_) all.push_back(&each);
        return all;
    }

private:
    std::mutex mutex_;
    std::list<tool_environment> environments_;
    std::atomic<bool> is_empty_{true};
};

/// Whether a version that GetEnv is asked for is one of JVM TI.
constexpr bool is_tool_interface_version(jint version) {
    return (version & JVMTI_VERSION_MASK_INTERFACE_TYPE) == JVMTI_VERSION_INTERFACE_JVMTI;
}
jvmtiEnv* new_tool_environment(runtime& vm);

/// Has libinstrument read the jar of each -javaagent, before any Java runs. Throws startup_error.
void load_agents(thread& self);
/// Runs each agent's `premain`, once the library is up.
void start_agents(thread& self);
/// Runs the `agentmain` of a jar that a tool names. Returns libinstrument's code: 0 for success. Throws startup_error.
jint attach_agent(thread& self, std::string_view jar_and_options);

}  // namespace vmkit::jdk
