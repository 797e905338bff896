#pragma once

#include <chrono>
#include <cstdlib>
#include <string>
#include <vector>

#include <vmkit/jdk/boot/boot.hpp>
#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/classes/boot_class_path.hpp>
#include <vmkit/jdk/process/platform_text.hpp>
#include <vmkit/jdk/process/shutdown.hpp>
#include <vmkit/jdk/process/string_array.hpp>
#include <vmkit/jdk/settings/installation.hpp>
#include <vmkit/jdk/settings/system_properties.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/support/machine_resources.hpp>
#include <vmkit/support/plain_text.hpp>

// What System, Runtime, Shutdown and VM ask of the process: clocks, properties, memory, and its end.
namespace vmkit::jdk {
namespace process {

/// `enter_vm`, for the functions that are given no JNIEnv.
template <class Result, class Body>
Result enter_from_current_thread(Body body) {
    return enter_vm<Result>(env_of(*thread::current()), body);
}

template <class Unit, class Clock>
jlong read_clock() {
    return std::chrono::floor<Unit>(Clock::now().time_since_epoch()).count();
}

inline std::string_view compiler_name(const runtime& vm) {
    const bool compiles = vm.code->compilation_time() >= 0 && vm.settings.execution != execution_mode::interpreted;
    return compiles ? "vmkit JIT" : "";
}

/// A command line is in the locale's encoding, and the options of an embedded VM are in UTF-8.
inline object* new_option_string(thread& self, const std::string& text) {
    return lifecycle_of(self.vm).is_guest ? new_string(self, text) : new_platform_string(self, text);
}

/// Java encodes these for the file system again, so only the locale's encoding gives the same bytes back.
inline bool holds_paths(std::string_view key) {
    return key == "java.home" || key.starts_with("jdk.module.patch.") || key == "jdk.boot.class.path.append" ||
           ((key.starts_with("java.") || key.starts_with("jdk.") || key.starts_with("sun.")) && key.ends_with(".path"));
}

inline object* new_property_array(thread& self, const std::vector<system_property>& properties) {
    const java_class& array_class = array_class_of(self, *self.vm.core.string_class);
    const rooted array{self, allocate_array(self, array_class, static_cast<std::int32_t>(2 * properties.size()))};
    std::size_t next = 0;
    const auto append = [&](object* string) { store_element(self, array, next++, string); };
    for (const auto& [key, text] : properties) {
        append(new_option_string(self, key));
        append(holds_paths(key) ? new_platform_string(self, text) : new_option_string(self, text));
    }
    return array;
}

}  // namespace process

VMKIT_JVM_ENTRY jlong JVM_CurrentTimeMillis(JNIEnv*, jclass) {
    return process::read_clock<std::chrono::milliseconds, std::chrono::system_clock>();
}

VMKIT_JVM_ENTRY jlong JVM_NanoTime(JNIEnv*, jclass) {
    return process::read_clock<std::chrono::nanoseconds, std::chrono::steady_clock>();
}

VMKIT_JVM_ENTRY jlong JVM_GetNanoTimeAdjustment(JNIEnv*, jclass, jlong base_seconds) {
    constexpr jlong too_far = jlong{1} << 32;
    const jlong now = process::read_clock<std::chrono::nanoseconds, std::chrono::system_clock>();
    const jlong seconds = now / std::nano::den;
    if (base_seconds <= seconds - too_far || base_seconds >= seconds + too_far) return -1;
    return now - base_seconds * std::nano::den;
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetProperties(JNIEnv* env) {
    return enter_vm<jobjectArray>(env, [](thread& self) {
        options settings = self.vm.settings;
        settings.boot_class_path_append = library_of(self).boot_path->appended();  // Agents add to it.
        const installation installed{spellable_path(settings.java_home), settings.jdk_version};
        return process::new_property_array(self,
                                           system_properties(settings, installed, process::compiler_name(self.vm)));
    });
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetVmArguments(JNIEnv* env) {
    return enter_vm<jobjectArray>(env, [](thread& self) {
        const auto decode = [&](const std::string& text) { return process::new_option_string(self, text); };
        return new_string_array(self, self.vm.settings.input_arguments, decode);
    });
}

VMKIT_JVM_ENTRY jobject JVM_InitAgentProperties(JNIEnv* env, jobject properties) {
    return enter_vm<jobject>(env, [&](thread& self) {
        const auto put = [&](std::string_view key, const std::string& text) {
            const rooted key_string{self, new_string(self, key)};
            const rooted text_string{self, process::new_option_string(self, text)};
            call_virtual(self, "java/util/Properties", "setProperty",
                         "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/Object;",
                         {target_of(properties), key_string, text_string});
        };
        for (const system_property& property : self.vm.settings.properties) {
            if (property.key == "sun.java.command") put(property.key, property.value);
        }
        put("sun.jvm.flags", "");
        put("sun.jvm.args", plain_text::join(self.vm.settings.input_arguments, ' '));
        return target_of(properties);
    });
}

/// Where tools look for a VM's files, whatever java.io.tmpdir says.
VMKIT_JVM_ENTRY jstring JVM_GetTemporaryDirectory(JNIEnv* env) {
    return enter_vm<jstring>(env, [](thread& self) { return new_string(self, P_tmpdir); });
}

VMKIT_JVM_ENTRY void JVM_GC() {
    process::enter_from_current_thread<void>([](thread& self) {
        if (!self.vm.settings.disable_explicit_gc) self.heap.collect(self, collection_cause::explicit_request);
    });
}

VMKIT_JVM_ENTRY jlong JVM_TotalMemory() {
    return process::enter_from_current_thread<jlong>(
        [](thread& self) { return self.heap.statistics().total.committed; });
}

VMKIT_JVM_ENTRY jlong JVM_FreeMemory() {
    return process::enter_from_current_thread<jlong>([](thread& self) {
        const memory_usage total = self.heap.statistics().total;
        return total.committed - std::min(total.used, total.committed);
    });
}

VMKIT_JVM_ENTRY jlong JVM_MaxMemory() {
    return process::enter_from_current_thread<jlong>([](thread& self) { return self.heap.statistics().total.limit; });
}

VMKIT_JVM_ENTRY jlong JVM_MaxObjectInspectionAge() {
    return process::enter_from_current_thread<jlong>([](thread& self) {
        const auto last = std::max(self.heap.statistics().last_whole_collection, self.vm.started);
        return std::chrono::floor<std::chrono::milliseconds>(std::chrono::steady_clock::now() - last).count();
    });
}

VMKIT_JVM_ENTRY jint JVM_ActiveProcessorCount() {
    const options& settings = booted_runtime()->settings;
    const unsigned chosen = settings.active_processor_count;
    return static_cast<jint>(chosen != 0 ? chosen : usable_processors(settings.use_container_support));
}

VMKIT_JVM_ENTRY jboolean JVM_IsUseContainerSupport() { return booted_runtime()->settings.use_container_support; }

/// Whether a 64-bit compare-and-swap needs no lock.
VMKIT_JVM_ENTRY jboolean JVM_SupportsCX8() { return std::atomic<jlong>::is_always_lock_free; }

/// A chance for tools to hear of the exit before the hooks run. There are none.
VMKIT_JVM_ENTRY void JVM_BeforeHalt() {}

VMKIT_JVM_ENTRY void JVM_Halt(jint status) {
    process::enter_from_current_thread<void>([&](thread& self) { halt_process(self, status); });
}

}  // namespace vmkit::jdk
