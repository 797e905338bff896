#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <span>

#include <vmkit/jdk/jvmti/agent_registry.hpp>
#include <vmkit/jdk/jvmti/class_functions.hpp>

// JVM TI's function table, and the functions that deal with an environment itself.
namespace vmkit::jdk {

namespace agents {

inline tool_environment& environment_of(jvmtiEnv* env) { return *static_cast<tool_environment*>(env); }
inline agent_registry& registry_of(const runtime& vm) { return *static_cast<library17&>(*vm.jdk).agents; }

/// No bytes give null, which is how a transformer's empty answer comes to mean no change.
inline jvmtiError allocate(jvmtiEnv*, jlong size, unsigned char** memory) {
    if (size < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    *memory = size == 0 ? nullptr : static_cast<unsigned char*>(std::malloc(static_cast<std::size_t>(size)));
    return *memory != nullptr || size == 0 ? JVMTI_ERROR_NONE : JVMTI_ERROR_OUT_OF_MEMORY;
}

inline jvmtiError deallocate(jvmtiEnv*, unsigned char* memory) {
    std::free(memory);
    return JVMTI_ERROR_NONE;
}

inline jvmtiError get_phase(jvmtiEnv* env, jvmtiPhase* phase) {
    *phase = registry_of(environment_of(env).vm).phase;
    return JVMTI_ERROR_NONE;
}

inline jvmtiError dispose_environment(jvmtiEnv* env) {
    environment_of(env).hears_vm_init = false;
    environment_of(env).hears_class_files = false;
    return JVMTI_ERROR_NONE;
}

inline jvmtiError set_environment_storage(jvmtiEnv* env, const void* data) {
    environment_of(env).storage = data;
    return JVMTI_ERROR_NONE;
}

inline jvmtiError get_environment_storage(jvmtiEnv* env, void** data) {
    *data = const_cast<void*>(environment_of(env).storage.load());
    return JVMTI_ERROR_NONE;
}

inline jvmtiError set_thread_storage(jvmtiEnv* env, jthread other, const void* data) {
    if (other != nullptr) return JVMTI_ERROR_NOT_AVAILABLE;
    tool_environment& agent = environment_of(env);
    const std::lock_guard guard{agent.thread_storage_mutex};
    agent.thread_storage.erase(thread::current());
    if (data != nullptr) agent.thread_storage.emplace(thread::current(), data);
    return JVMTI_ERROR_NONE;
}

inline jvmtiError get_thread_storage(jvmtiEnv* env, jthread other, void** data) {
    if (other != nullptr) return JVMTI_ERROR_NOT_AVAILABLE;
    tool_environment& agent = environment_of(env);
    const std::lock_guard guard{agent.thread_storage_mutex};
    const auto found = agent.thread_storage.find(thread::current());
    *data = found != agent.thread_storage.end() ? const_cast<void*>(found->second) : nullptr;
    return JVMTI_ERROR_NONE;
}

/// Sets the unnamed bits too, which an assignment need not.
inline jvmtiError write_capabilities(jvmtiCapabilities* written, bool can_retransform) {
    std::memset(written, 0, sizeof(*written));
    written->can_retransform_classes = can_retransform ? 1 : 0;
    return JVMTI_ERROR_NONE;
}

/// With `can_retransform_classes` an agent may add transformers that expect it, though no class is modifiable.
inline jvmtiError get_potential_capabilities(jvmtiEnv*, jvmtiCapabilities* possible) {
    return write_capabilities(possible, true);
}

inline jvmtiError get_capabilities(jvmtiEnv* env, jvmtiCapabilities* held) {
    return write_capabilities(held, environment_of(env).can_retransform);
}

inline jvmtiError add_capabilities(jvmtiEnv* env, const jvmtiCapabilities* wanted) {
    jvmtiCapabilities granted;
    write_capabilities(&granted, wanted->can_retransform_classes != 0);
    if (!std::ranges::equal(std::as_bytes(std::span{wanted, 1}), std::as_bytes(std::span{&granted, 1})))
        return JVMTI_ERROR_NOT_AVAILABLE;
    if (granted.can_retransform_classes != 0) environment_of(env).can_retransform = true;
    return JVMTI_ERROR_NONE;
}

inline jvmtiError set_event_callbacks(jvmtiEnv* env, const jvmtiEventCallbacks* given, jint size) {
    if (size < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    jvmtiEventCallbacks callbacks{};
    if (given != nullptr) std::memcpy(&callbacks, given, std::min<std::size_t>(size, sizeof(callbacks)));
    environment_of(env).on_vm_init = callbacks.VMInit;
    environment_of(env).on_class_file = callbacks.ClassFileLoadHook;
    return JVMTI_ERROR_NONE;
}

inline jvmtiError set_event_mode(jvmtiEnv* env, jvmtiEventMode mode, jvmtiEvent event, jthread only_for, ...) {
    const bool is_sent = event == JVMTI_EVENT_VM_INIT || event == JVMTI_EVENT_CLASS_FILE_LOAD_HOOK;
    if (!is_sent || only_for != nullptr) return JVMTI_ERROR_NOT_AVAILABLE;
    tool_environment& agent = environment_of(env);
    (event == JVMTI_EVENT_VM_INIT ? agent.hears_vm_init : agent.hears_class_files) = mode == JVMTI_ENABLE;
    return JVMTI_ERROR_NONE;
}

/// Every function of JVM TI takes its arguments in a way that lets it ignore them.
inline jvmtiInterface_1_ table_of_refusals() {
    std::array<jvmtiError (*)(), sizeof(jvmtiInterface_1_) / sizeof(void*)> slots{};
    slots.fill([] { return JVMTI_ERROR_NOT_AVAILABLE; });
    return std::bit_cast<jvmtiInterface_1_>(slots);
}

inline jvmtiInterface_1_ make_function_table() {
    jvmtiInterface_1_ table = table_of_refusals();
    table.Allocate = allocate;
    table.Deallocate = deallocate;
    table.GetPhase = get_phase;
    table.DisposeEnvironment = dispose_environment;
    table.SetEnvironmentLocalStorage = set_environment_storage;
    table.GetEnvironmentLocalStorage = get_environment_storage;
    table.SetThreadLocalStorage = set_thread_storage;
    table.GetThreadLocalStorage = get_thread_storage;
    table.GetPotentialCapabilities = get_potential_capabilities;
    table.GetCapabilities = get_capabilities;
    table.AddCapabilities = add_capabilities;
    table.SetEventCallbacks = set_event_callbacks;
    table.SetEventNotificationMode = set_event_mode;
    table.GetLoadedClasses = get_loaded_classes;
    table.GetClassLoaderClasses = get_class_loader_classes;
    table.GetNamedModule = get_named_module;
    table.GetObjectSize = get_object_size;
    table.IsModifiableClass = is_modifiable_class;
    table.RetransformClasses = retransform_classes;
    table.AddToBootstrapClassLoaderSearch = add_to_bootstrap_search;
    table.AddToSystemClassLoaderSearch = add_to_system_search;
    return table;
}

}  // namespace agents

VMKIT_DECL jvmtiEnv* new_tool_environment(runtime& vm) {
    static const jvmtiInterface_1_ table = agents::make_function_table();
    return &agents::registry_of(vm).add(table, vm);
}

}  // namespace vmkit::jdk
