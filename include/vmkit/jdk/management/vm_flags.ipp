#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <variant>
#include <vector>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/management/functions.hpp>
#include <vmkit/jdk/management/vm_flags.hpp>
#include <vmkit/jdk/process/string_array.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/plain_text.hpp>

namespace vmkit::jdk::management {

/// 0 if the flag is not given.
inline jlong max_direct_memory(const options& settings) {
    jlong bytes = 0;
    for (const auto& [key, text] : settings.properties) {
        if (key == "sun.nio.MaxDirectMemorySize") bytes = plain_text::to_number<jlong>(text).value_or(0);
    }
    return bytes;
}

VMKIT_DECL std::vector<vm_flag> vm_flags_of(thread& self) {
    const options& settings = self.vm.settings;
    const memory_usage heap = self.heap.statistics().total;
    const auto number = [](std::size_t size) { return static_cast<jlong>(size); };
    const bool compiles = self.vm.code->compilation_time() >= 0 && settings.execution != execution_mode::interpreted;
    return {
        {"ActiveProcessorCount", settings.active_processor_count == 0 ? -1 : number(settings.active_processor_count)},
        {"CompactStrings", true},
        {"CrashOnOutOfMemoryError", settings.crash_on_out_of_memory},
        {"DisableAttachMechanism", settings.disable_attach_mechanism},
        {"DisableExplicitGC", settings.disable_explicit_gc},
        {"EnableDynamicAgentLoading", settings.dynamic_agent_loading},
        {"ExitOnOutOfMemoryError", settings.exit_on_out_of_memory},
        {"HeapDumpOnOutOfMemoryError", false},
        {"InitialHeapSize", number(heap.initial), "-Xms"},
        {"MaxDirectMemorySize", max_direct_memory(settings)},
        {"MaxFDLimit", settings.max_fd_limit},
        {"MaxHeapSize", number(heap.limit), "-Xmx"},
        {"MaxJavaStackTraceDepth", number(settings.max_stack_trace_depth)},
        {"MaxMetaspaceSize", settings.max_metaspace_size == 0 ? -1 : number(settings.max_metaspace_size)},
        {"MaxRAMPercentage", settings.max_ram_percentage},
        {"MaxTenuringThreshold", number(settings.max_tenuring_threshold)},
        {"NewRatio", number(settings.new_ratio)},
        {"ObjectAlignmentInBytes", number(object_alignment)},
        {"PrintCompilation", settings.print_compilation},
        {"PrintGC", settings.log_gc},
        {"ReduceSignalUsage", settings.reduce_signal_usage, "-Xrs"},
        {"ShowCodeDetailsInExceptionMessages", settings.show_code_details_in_exception_messages},
        {"SoftRefLRUPolicyMSPerMB", number(settings.soft_ref_lru_policy)},
        {"StackTraceInThrowable", settings.stack_trace_in_throwable},
        {"SurvivorRatio", number(settings.survivor_ratio)},
        {"ThreadStackSize", number(settings.stack_size / kibibyte), "-Xss"},
        {"TieredStopAtLevel", number(settings.tiered_stop_at_level)},
        {"UseCompiler", compiles, "-Xint"},
        {"UseCompressedClassPointers", sizeof(low_ptr<object_shape>) == 4},
        {"UseCompressedOops", self.heap.layout().reference_size == 4},
        {"UseContainerSupport", settings.use_container_support},
        {"UseG1GC", false},
        {"UseParallelGC", false},
        {"UseSerialGC", false},
        {"UseShenandoahGC", false},
        {"UseZGC", false},
    };
}

inline bool was_given(const options& settings, const vm_flag& flag) {
    const auto sets_flag = [&](std::string_view argument) {
        if (!flag.short_form.empty() && argument.starts_with(flag.short_form)) return true;
        if (argument.starts_with("-XX:")) argument.remove_prefix(4);  // The words of -XX:Flags come without it.
        return argument == formatted("+{}", flag.name) || argument == formatted("-{}", flag.name) ||
               argument.starts_with(formatted("{}=", flag.name));
    };
    return std::any_of(settings.input_arguments.begin(), settings.input_arguments.end(), sets_flag);
}

inline std::string setting_of(const vm_flag& flag) {
    if (const bool* const truth = std::get_if<bool>(&flag.setting)) return *truth ? "true" : "false";
    if (const jlong* const whole = std::get_if<jlong>(&flag.setting)) return formatted("{}", *whole);
    return formatted("{:f}", std::get<double>(flag.setting));
}

VMKIT_DECL std::string as_option(const vm_flag& flag) {
    if (const bool* const truth = std::get_if<bool>(&flag.setting))
        return formatted("{}{}", *truth ? "-XX:+" : "-XX:-", flag.name);
    return formatted("-XX:{}={}", flag.name, setting_of(flag));
}

VMKIT_DECL std::string flag_listing(thread& self) {
    constexpr std::array type_names{"bool", "intx", "double"};
    std::string listing = "[Global flags]\n";
    for (const vm_flag& flag : vm_flags_of(self)) {
        listing += formatted("{:>9} {:40} = {:30} {{product}} {{{}}}\n", type_names[flag.setting.index()], flag.name,
                             setting_of(flag), was_given(self.vm.settings, flag) ? "command line" : "default");
    }
    return listing;
}

VMKIT_DECL std::string chosen_flags(thread& self) {
    std::vector<std::string> texts;
    for (const vm_flag& flag : vm_flags_of(self)) {
        if (flag.name == "MaxHeapSize" || was_given(self.vm.settings, flag)) texts.push_back(as_option(flag));
    }
    return plain_text::join(texts, ' ') + '\n';
}

inline flag_record record_of(thread& self, const vm_flag& flag) {
    enum : jint { boolean_type = 1, long_type = 3, double_type = 4 };
    enum : jint { by_default = 1, by_command_line = 2 };
    flag_record record{};
    record.name = local_handle<jstring>(self, new_string(self, flag.name));
    record.origin = was_given(self.vm.settings, flag) ? by_command_line : by_default;
    if (const bool* const truth = std::get_if<bool>(&flag.setting)) {
        record.type = boolean_type;
        record.setting.z = *truth;
    } else if (const jlong* const whole = std::get_if<jlong>(&flag.setting)) {
        record.type = long_type;
        record.setting.j = *whole;
    } else {
        record.type = double_type;
        record.setting.d = std::get<double>(flag.setting);
    }
    return record;
}

VMKIT_DECL std::size_t flag_count(thread& self) { return vm_flags_of(self).size(); }

VMKIT_DECL jobjectArray get_flag_names(JNIEnv* env) {
    return enter_vm<jobjectArray>(env, [](thread& self) {
        std::vector<std::string> names;
        for (const vm_flag& flag : vm_flags_of(self)) names.emplace_back(flag.name);
        return new_string_array(self, names);
    });
}

VMKIT_DECL jint get_flags(JNIEnv* env, jobjectArray names, flag_record* records, jint capacity) {
    return enter_vm<jint>(env, [&](thread& self) {
        std::vector<std::string> wanted;
        for (std::int32_t index = 0; names != nullptr && index < length_of(self, target_of(names)); ++index) {
            wanted.push_back(text_of(self, require_non_null(self, load_element(self, target_of(names), index))));
        }
        jint found = 0;
        for (const vm_flag& flag : vm_flags_of(self)) {
            const bool is_wanted = names == nullptr || std::count(wanted.begin(), wanted.end(), flag.name) != 0;
            if (is_wanted && found < capacity) records[found++] = record_of(self, flag);
        }
        return found;
    });
}

}  // namespace vmkit::jdk::management
