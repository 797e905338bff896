#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <stdexcept>

#include <vmkit/jdk/attach/class_histogram.hpp>
#include <vmkit/jdk/attach/operations.hpp>
#include <vmkit/jdk/jni/handle_scope.hpp>
#include <vmkit/jdk/jvmti/agent_registry.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/management/jmx_agent.hpp>
#include <vmkit/jdk/management/vm_flags.hpp>
#include <vmkit/jdk/stack/stack_traces.hpp>
#include <vmkit/jdk/threads/thread_dump.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/plain_text.hpp>

namespace vmkit::jdk::attach {

/// Adds one of the JDK's modules that the program did not ask for.
inline void load_module(thread& self, std::string_view name) {
    call_static(self, "jdk/internal/module/Modules", "loadModule", "(Ljava/lang/String;)Ljava/lang/Module;",
                {new_string(self, name)});
}

inline std::string properties_from(thread& self, std::string_view serializer) {
    object* const bytes = call_static(self, "jdk/internal/vm/VMSupport", serializer, "()[B").reference();
    const auto text = elements_of<char>(self, bytes);
    return {text.begin(), text.end()};
}

inline std::string list_properties(thread& self) { return properties_from(self, "serializePropertiesToByteArray"); }

inline std::string list_flags(thread& self) {
    std::vector<std::string> texts;
    for (const management::vm_flag& flag : management::vm_flags_of(self)) texts.push_back(management::as_option(flag));
    return plain_text::join(texts, ' ') + '\n';
}

inline std::string show_flag(thread& self, std::string_view name) {
    for (const management::vm_flag& flag : management::vm_flags_of(self)) {
        if (flag.name == name) return management::as_option(flag) + '\n';
    }
    return formatted("no such flag '{}'\n", name);
}

inline std::string show_command_line(thread& self) {
    const options& settings = self.vm.settings;
    std::string_view command;
    for (const system_property& property : settings.properties) {
        if (property.key == "sun.java.command") command = property.value;
    }
    return formatted("VM Arguments:\njvm_args: {}\njava_command: {}\njava_class_path (initial): {}\n",
                     plain_text::join(settings.input_arguments, ' '), command,
                     plain_text::join(settings.class_path, ':'));
}

inline std::string show_uptime(thread& self) {
    const std::chrono::duration<double> uptime = std::chrono::steady_clock::now() - self.vm.started;
    return formatted("{:.3f} s\n", uptime.count());
}

inline std::string show_heap(thread& self) {
    std::string text;
    for (const pool_statistics& pool : self.heap.statistics().pools) {
        text +=
            formatted(" {} total {}K, used {}K\n", pool.name, pool.now.committed / kibibyte, pool.now.used / kibibyte);
    }
    return formatted("{} Metaspace used {}K\n", text, self.vm.classes->metaspace_usage().used / kibibyte);
}

inline std::string collect(thread& self) {
    self.heap.collect(self, collection_cause::explicit_request);
    return {};
}

inline std::string start_local_jmx(thread& self) {
    load_module(self, management::jmx_agent_module);
    call_static(self, management::jmx_agent_class, "startLocalManagementAgent", "()V");
    return {};
}

struct diagnostic_command {
    std::string_view name;
    std::string (*run)(thread&);
};

inline constexpr auto diagnostic_commands = std::to_array<diagnostic_command>({
    {"GC.class_histogram", class_histogram},
    {"GC.heap_info", show_heap},
    {"GC.run", collect},
    {"ManagementAgent.start_local", start_local_jmx},
    {"Thread.print", thread_dump},
    {"VM.command_line", show_command_line},
    {"VM.flags", list_flags},
    {"VM.system_properties", list_properties},
    {"VM.uptime", show_uptime},
});

/// What follows a command's name only ever asks for more detail.
inline std::string run_diagnostic_command(thread& self, std::string_view line) {
    const std::string_view name = plain_text::cut(line, ' ').before;
    std::string available = "The following commands are available:\n";
    for (const diagnostic_command& command : diagnostic_commands) {
        if (command.name == name) return command.run(self);
        available += formatted("{}\n", command.name);
    }
    if (name.empty() || name == "help") return available;
    throw std::runtime_error{
        formatted("vmkit does not implement the diagnostic command {}; `help` lists those that it has", name)};
}

inline std::string load_agent(thread& self, std::string_view library, std::string_view jar_and_options) {
    if (library != "instrument") throw std::runtime_error{"vmkit runs Java agents, but no native agents"};
    if (!self.vm.settings.dynamic_agent_loading) {
        throw std::runtime_error{"-XX:-EnableDynamicAgentLoading keeps agents from loading into this VM"};
    }
    load_module(self, "java.instrument");
    return formatted("return code: {}\n", attach_agent(self, jar_and_options));
}

inline std::string answer(thread& self, const request& asked) {
    const auto& [operation, arguments] = asked;
    if (operation == "jcmd") return run_diagnostic_command(self, arguments[0]);
    if (operation == "load") return load_agent(self, arguments[0], arguments[2]);
    if (operation == "threaddump") return thread_dump(self);
    if (operation == "inspectheap" && arguments[1].empty()) return class_histogram(self);
    if (operation == "printflag") return show_flag(self, arguments[0]);
    if (operation == "properties") return list_properties(self);
    if (operation == "agentProperties") return properties_from(self, "serializeAgentPropertiesToByteArray");
    throw std::runtime_error{formatted("vmkit does not implement the attach operation {} {}", operation, arguments[0])};
}

VMKIT_DECL reply perform(thread& self, const request& asked) {
    try {
        const jni::handle_scope locals{self};
        return {true, answer(self, asked)};
    } catch (const java_exception&) {
        return {false, describe_throwable(self, take_exception(self))};
    } catch (const std::exception& failure) {
        return {false, formatted("{}\n", failure.what())};
    }
}

}  // namespace vmkit::jdk::attach
