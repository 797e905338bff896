#pragma once

#include <dlfcn.h>

#include <atomic>
#include <cerrno>
#include <clocale>
#include <cstring>
#include <string>

#include <vmkit/jdk/attach/listener.hpp>
#include <vmkit/jdk/boot/boot.hpp>
#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/jni/invocation.hpp>
#include <vmkit/jdk/jvmti/agent_registry.hpp>
#include <vmkit/jdk/kit_loader/hooks.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/lang/throwables.hpp>
#include <vmkit/jdk/management/jmx_agent.hpp>
#include <vmkit/jdk/management/vm_flags.hpp>
#include <vmkit/jdk/process/shutdown.hpp>
#include <vmkit/jdk/process/signals.hpp>
#include <vmkit/jdk/stack/stack_traces.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/support/machine_resources.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::jdk {
namespace booting {

/// The JDK's libraries keep state for the whole process, so this is the one fact that must too.
inline std::atomic<runtime*> only_runtime{nullptr};

[[noreturn]] inline void refuse_second_vm() {
    throw startup_error{
        "This process has already started a Java VM. It can start only one, because the JDK's native libraries keep "
        "their state until the process ends."};
}

/// Whether the JDK's libraries, which import from "libjvm.so", will find our functions under that name.
inline bool stands_in_for_libjvm() {
    void* const libjvm = ::dlopen("libjvm.so", RTLD_LAZY | RTLD_NOLOAD);
    if (libjvm == nullptr) return false;
    Dl_info exporter{};
    Dl_info ours{};
    const bool found = ::dladdr(::dlsym(libjvm, "JVM_Halt"), &exporter) != 0 && ::dladdr(&only_runtime, &ours) != 0;
    ::dlclose(libjvm);
    return found && exporter.dli_fbase == ours.dli_fbase;
}

inline java_class& initialized(thread& self, std::string_view name) {
    java_class& type = boot_class(self, name);
    initialize_class(self, type);
    return type;
}

inline void create_main_thread(thread& self, lifecycle& life) {
    handle_table& globals = self.vm.globals->strong;
    life.system_group = globals.add(construct(self, "java/lang/ThreadGroup", "()V"));
    const rooted name{self, new_string(self, "main")};
    java_class& group_class = class_of(*life.system_group);
    life.main_group =
        globals.add(construct(self, group_class, "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V",
                              {nullptr, *life.system_group, name}));

    life.thread_class = &initialized(self, "java/lang/Thread");
    array_class_of(self, *life.thread_class);
    create_java_thread(self, {.name = "main"});
}

/// Unsafe copies these when it is initialised; the class's own initialiser would overwrite them.
inline void describe_machine_to_unsafe(thread& self) {
    const java_class& constants = initialized(self, "jdk/internal/misc/UnsafeConstants");
    const auto set = [&](std::string_view name, std::int32_t number) {
        const field& constant = field_named(constants, name);
        store_value(self, constants.mirror(), constant.offset, constant.type, number);
    };
    set("ADDRESS_SIZE0", sizeof(void*));
    set("PAGE_SIZE", page_size);
    set("UNALIGNED_ACCESS", true);
}

/// The library learns the environment's locale by making it the process's, which would change what a host's printf
/// writes.
inline void start_system(thread& self) {
    const std::string hosts_locale = std::setlocale(LC_ALL, nullptr);
    call_static(self, "java/lang/System", "initPhase1", "()V");
    if (lifecycle_of(self.vm).is_guest) std::setlocale(LC_ALL, hosts_locale.c_str());
}

inline void start_library(thread& self) {
    lifecycle& life = lifecycle_of(self.vm);
    load_core_classes(self);
    for (const auto* name : {"java/lang/String", "java/lang/System", "java/lang/Class"}) initialized(self, name);
    create_main_thread(self, life);
    describe_machine_to_unsafe(self);
    initialized(self, "java/lang/Module");
    life.soft_reference_clock = &field_named(boot_class(self, "java/lang/ref/SoftReference"), "clock");
    // Gives the library its access to reflection, which it takes for granted from here on.
    initialized(self, "java/lang/reflect/Method");
    // Starts the two threads that serve references. Started later, they would inherit a user's class loader and keep
    // it.
    initialized(self, "java/lang/ref/Finalizer");

    start_system(self);
    library_of(self).throwables->prepare(self);
    if (call_static(self, "java/lang/System", "initPhase2", "(ZZ)I", {0, 0}).as<std::int32_t>() != 0) {
        throw startup_error{"The boot layer of modules could not be created"};
    }
    kit_loader::prepare_system_loader(self);
    call_static(self, "java/lang/System", "initPhase3", "()V");
    kit_loader::appoint_system_loader(self);
}

/// Call in a `catch (...)`.
inline std::string describe_failure(thread& self) {
    try {
        throw;
    } catch (const java_exception&) {
        return describe_throwable(self, take_exception(self));
    } catch (const std::bad_alloc&) {
        return "Out of memory";
    } catch (const std::exception& failure) {
        return failure.what();
    }
}

inline thread& enrol_main_thread(runtime& vm) {
    try {
        return enrol_os_thread(vm);
    } catch (const std::bad_alloc&) {
        lifecycle_of(vm).stage.store(life_stage::ended);
        throw startup_error{formatted("Could not reserve a thread stack of {} bytes (-Xss)", vm.settings.stack_size)};
    }
}

inline void allow_more_open_files(const options& settings) {
    if (!settings.max_fd_limit || raise_open_file_limit() || !settings.print_warnings) return;
    print_to(stderr, settings.hooks,
             formatted("vmkit warning: could not raise the limit on open files: {}\n", std::strerror(errno)));
}

}  // namespace booting

VMKIT_DECL runtime* booted_runtime() { return booting::only_runtime.load(); }

VMKIT_DECL void require_bootable_process() {
    if (booted_runtime() != nullptr) booting::refuse_second_vm();
    if (!booting::stands_in_for_libjvm()) {
        throw startup_error{
            "The JDK's native libraries import from libjvm.so, and this program does not stand in for it. Link it with "
            "-Wl,-soname,libjvm.so -rdynamic, as the CMake target vmkit::vmkit does, and load no other JVM."};
    }
}

VMKIT_DECL void boot(runtime& vm) {
    require_bootable_process();
    lifecycle& life = lifecycle_of(vm);
    life.java_vm.functions = invocation_function_table();
    runtime* none = nullptr;
    if (!booting::only_runtime.compare_exchange_strong(none, &vm)) booting::refuse_second_vm();

    thread& self = booting::enrol_main_thread(vm);
    become_running(self);
    try {
        booting::allow_more_open_files(vm.settings);
        install_signal_handlers(vm);
        load_agents(self);
        booting::start_library(self);
        if (vm.settings.print_command_line_flags) print_to(stdout, vm.settings.hooks, management::chosen_flags(self));
        if (vm.settings.print_flags) print_to(stdout, vm.settings.hooks, management::flag_listing(self));
        start_agents(self);
        if (management::wants_jmx_agent(vm.settings))
            call_static(self, management::jmx_agent_class, "startAgent", "()V");
    } catch (...) {
        std::string cause = booting::describe_failure(self);
        if (cause.ends_with('\n')) cause.pop_back();
        end_vm(self);
        throw startup_error{formatted("Error occurred during initialization of VM\n{}", cause)};
    }
    become_safe(self);
    // A tool that finds no listener sends SIGQUIT, which would end a process where the VM does not handle it.
    if (vm.settings.start_attach_listener.value_or(!handles_quit_signal(vm))) attach::start_listening(vm);
    life.stage.store(life_stage::running);
    life.stage.notify_all();
}

}  // namespace vmkit::jdk
