#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <exception>

#include <vmkit/jdk/boot/boot.hpp>
#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/embedding.hpp>
#include <vmkit/jdk/faults/crash_report.hpp>
#include <vmkit/jdk/jni/invocation.hpp>
#include <vmkit/jdk/jvmti/agent_registry.hpp>
#include <vmkit/jdk/settings/command_line.hpp>
#include <vmkit/jdk/settings/installation.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/runtime/events/console.hpp>

namespace vmkit::jdk {
namespace invocation {

/// The start of JNI 1.1's arguments, through which the launcher still asks for the default stack size.
struct version_1_1_arguments {
    jint version;
    char** properties;
    jint check_source;
    jint native_stack_size;
    jint java_stack_size;
};

/// JNI 1.2 and later.
inline bool is_modern_version(jint version) {
    constexpr std::array versions{JNI_VERSION_1_2, JNI_VERSION_1_4, JNI_VERSION_1_6,
                                  JNI_VERSION_1_8, JNI_VERSION_9,   JNI_VERSION_10};
    return std::find(versions.begin(), versions.end(), version) != versions.end();
}

inline bool is_under_launcher(const options& settings) {
    return std::ranges::count(settings.properties, system_property{"sun.java.launcher", "SUN_STANDARD"}) != 0;
}

/// Call before the VM has threads, since they could be reading the environment.
inline void settle_choice_of_vm(const options& settings) {
    if (settings.print_warnings && displaces_launchers_vm()) {
        print_to(stderr, settings.hooks, "vmkit warning: JDK_ALTERNATE_VM has replaced the VM of this launcher\n");
    }
    pass_vm_to_children(settings.java_home);
}

/// Null unless a VM is booting or running.
inline runtime* live_runtime() {
    runtime* const vm = booted_runtime();
    return vm != nullptr && lifecycle_of(*vm).stage.load() != life_stage::ended ? vm : nullptr;
}

inline std::atomic<bool> is_destroyed{false};

/// As `live_runtime`, but a VM that ends its process is not destroyed, so C's exit handlers still find it.
inline runtime* created_runtime() {
    runtime* const vm = booted_runtime();
    return vm != nullptr && !lifecycle_of(*vm).is_guest && !is_destroyed ? vm : live_runtime();
}

inline thread_identity identity_from(const JavaVMAttachArgs* arguments, bool is_daemon) {
    thread_identity identity{.is_daemon = is_daemon};
    if (arguments == nullptr || !is_modern_version(arguments->version)) return identity;
    if (arguments->name != nullptr) identity.name = arguments->name;
    identity.group = cell_of(arguments->group);
    return identity;
}

template <bool IsDaemon>
jint attach_current_thread(JavaVM*, void** env, void* arguments) {
    *env = nullptr;
    runtime* const vm = live_runtime();
    if (vm == nullptr) return JNI_ERR;
    thread* self = thread::current();
    if (self == nullptr) self = attach_thread(*vm, identity_from(static_cast<JavaVMAttachArgs*>(arguments), IsDaemon));
    if (self == nullptr) return JNI_ENOMEM;
    *env = env_of(*self);
    return JNI_OK;
}

inline jint detach_current_thread(JavaVM*) {
    if (live_runtime() == nullptr) return JNI_ERR;
    thread* const self = thread::current();
    if (self == nullptr) return JNI_OK;
    if (has_java_frames(*self)) return JNI_ERR;
    detach_thread(*self);
    return JNI_OK;
}

inline jint get_env(JavaVM*, void** env, jint version) {
    *env = nullptr;
    thread* const self = thread::current();
    if (self == nullptr || live_runtime() == nullptr) return JNI_EDETACHED;
    if (is_tool_interface_version(version)) {
        *env = new_tool_environment(self->vm);
        return JNI_OK;
    }
    if (version != JNI_VERSION_1_1 && !is_modern_version(version)) return JNI_EVERSION;
    *env = env_of(*self);
    return JNI_OK;
}

inline jint destroy_java_vm(JavaVM*) {
    runtime* const vm = live_runtime();
    if (vm == nullptr) return JNI_ERR;
    thread* self = thread::current();
    if (self != nullptr && has_java_frames(*self)) return JNI_ERR;
    if (self == nullptr) self = attach_thread(*vm, {.name = "DestroyJavaVM"});

    // On a full heap there is no thread for the hooks yet, but there may be room once the others have ended.
    std::int64_t own_count = 0;
    if (self != nullptr) {
        const running_scope running{*self};
        own_count = is_daemon(*self, self->java_thread) ? 0 : 1;
    }
    lifecycle_of(*vm).census.await([&](const thread_counts& now) { return now.live - now.daemons <= own_count; });
    shut_down(*vm);
    is_destroyed = true;
    return JNI_OK;
}

}  // namespace invocation

VMKIT_DECL const JNIInvokeInterface_* invocation_function_table() {
    static constexpr JNIInvokeInterface_ table{
        .reserved0 = nullptr,
        .reserved1 = nullptr,
        .reserved2 = nullptr,
        .DestroyJavaVM = invocation::destroy_java_vm,
        .AttachCurrentThread = invocation::attach_current_thread<false>,
        .DetachCurrentThread = invocation::detach_current_thread,
        .GetEnv = invocation::get_env,
        .AttachCurrentThreadAsDaemon = invocation::attach_current_thread<true>,
    };
    return &table;
}

VMKIT_DECL JavaVM* java_vm_of(thread& self) { return &lifecycle_of(self.vm).java_vm; }

VMKIT_DECL jint create_java_vm(JavaVM** created, void** env, void* arguments, const exported_vms& choices) {
    *created = nullptr;
    *env = nullptr;
    if (arguments == nullptr) return JNI_EINVAL;
    const auto& init_args = *static_cast<const JavaVMInitArgs*>(arguments);
    if (!invocation::is_modern_version(init_args.version)) return JNI_EVERSION;

    const bool is_second = invocation::created_runtime() != nullptr;
    host_hooks hooks;
    try {
        require_bootable_process();
        options given = options_from(init_args);
        hooks = given.hooks;
        const options settings = complete_options(std::move(given));
        const bool has_launcher = invocation::is_under_launcher(settings);
        if (has_launcher) invocation::settle_choice_of_vm(settings);
        const auto [vm, source] = choices.assemble(settings);
        lifecycle_of(vm).is_guest = false;
        if (has_launcher) report_crashes(source.describe());
        boot(vm);
    } catch (const early_exit& answer) {
        print_to(stdout, hooks, formatted("{}\n", answer.what()));
        if (hooks.exit != nullptr) hooks.exit(0);
        std::exit(0);
    } catch (const std::bad_alloc&) {
        print_to(stderr, hooks, "Not enough memory to start a Java VM\n");
        return JNI_ENOMEM;
    } catch (const std::exception& failure) {
        print_to(stderr, hooks, formatted("{}\n", failure.what()));
        return is_second ? JNI_EEXIST : JNI_ERR;
    }
    thread& self = *thread::current();
    *created = java_vm_of(self);
    *env = env_of(self);
    return JNI_OK;
}

VMKIT_DECL jint get_default_init_args(void* arguments) {
    if (arguments == nullptr) return JNI_EINVAL;
    jint& version = *static_cast<jint*>(arguments);
    if (version != JNI_VERSION_1_1) return invocation::is_modern_version(version) ? JNI_OK : JNI_EVERSION;

    auto& old_form = *static_cast<invocation::version_1_1_arguments*>(arguments);
    old_form.java_stack_size = static_cast<jint>(options{}.stack_size);
    version = JNI_VERSION_1_2;
    return JNI_EVERSION;
}

VMKIT_DECL jint get_created_java_vms(JavaVM** buffer, jsize capacity, jsize* count) {
    runtime* const vm = invocation::created_runtime();
    if (vm != nullptr && capacity > 0) buffer[0] = &lifecycle_of(*vm).java_vm;
    if (count != nullptr) *count = vm != nullptr ? 1 : 0;
    return JNI_OK;
}

}  // namespace vmkit::jdk
