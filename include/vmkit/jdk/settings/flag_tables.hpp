#pragma once

#include <array>
#include <string_view>
#include <vmkit/jdk/settings/flag_actions.hpp>
#include <vmkit/jdk/settings/log_flags.hpp>

/// Every flag that the VM knows, but for those of hotspot_flags.hpp. docs/options.md describes them.
namespace vmkit::jdk::flags {

struct rule {
    std::string_view name;
    action apply;
};

/// Flags that are one fixed word.
inline constexpr auto words = std::to_array<rule>({
    {"-Xint", set<&options::execution, execution_mode::interpreted>},
    {"-Xmixed", set<&options::execution, execution_mode::mixed>},
    {"-Xcomp", set<&options::execution, execution_mode::compiled>},
    {"-Xbatch", set<&options::background_compilation, false>},
    {"-Xverify", set<&options::verification, verification_mode::all>},
    {"-Xverify:all", set<&options::verification, verification_mode::all>},
    {"-Xverify:remote", set<&options::verification, verification_mode::remote>},
    {"-Xverify:none", set<&options::verification, verification_mode::none>},
    {"-noverify", set<&options::verification, verification_mode::none>},
    {"-ea", set<&options::enable_assertions, true>},
    {"-enableassertions", set<&options::enable_assertions, true>},
    {"-da", set<&options::enable_assertions, false>},
    {"-disableassertions", set<&options::enable_assertions, false>},
    {"-esa", set<&options::enable_system_assertions, true>},
    {"-enablesystemassertions", set<&options::enable_system_assertions, true>},
    {"-dsa", set<&options::enable_system_assertions, false>},
    {"-disablesystemassertions", set<&options::enable_system_assertions, false>},
    {"-verbose", set<&options::verbose_class, true>},
    {"-verbose:class", set<&options::verbose_class, true>},
    {"-verbose:gc", set<&options::log_gc, true>},
    {"--enable-preview", set<&options::enable_preview, true>},
    {"-Xrs", set<&options::reduce_signal_usage, true>},
    {"-verbose:jni", ignore},
    {"-verbose:module", ignore},
    {"-server", ignore},
    {"-client", ignore},
    {"-Xcheck:jni", ignore},
    {"-Xdebug", ignore},
    {"-Xlog", ignore},
    {"-Xnoagent", ignore},
    {"-Xnoclassgc", ignore},
    {"-Xprof", ignore},
    {"-Xshare:auto", ignore},
    {"-Xshare:dump", refuse_archive},
    {"-Xshare:off", ignore},
    {"-Xshare:on", ignore},
});

/// Flags whose value follows their name directly.
inline constexpr auto prefixes = std::to_array<rule>({
    {"-D", define_property},
    {"-Xmx", set_max_heap},
    {"-Xms", set_size<&options::initial_heap>},
    {"-Xmn", set_size<&options::young_size>},
    {"-Xss", set_size<&options::stack_size>},
    {"-ea:", direct_assertions<true>},
    {"-enableassertions:", direct_assertions<true>},
    {"-da:", direct_assertions<false>},
    {"-disableassertions:", direct_assertions<false>},
    {"-Xbootclasspath/a:", append_boot_class_path},
    {"--patch-module=", patch_module},
    {"-Xlog:", select_logs},
    {"-Xloggc:", log_gc_to_file},
    {"-Xmaxjitcodesize", set_size<&options::reserved_code_cache_size>},
    {"-Xmaxf", ignore},
    {"-Xminf", ignore},
    {"-XX:StartFlightRecording:", ignore},
    {"-XX:FlightRecorderOptions:", ignore},
    {"--illegal-access=", ignore},
    {"-javaagent:", add_java_agent},
    {"-agentlib:", refuse_agent},
    {"-agentpath:", refuse_agent},
    {"-Xrun", refuse_agent},
});

/// A module option, which only passes its value to the class library as a property.
struct module_rule {
    std::string_view name;
    std::string_view property;  ///< One that ends in a dot is numbered from 0, so that the option can be repeated.
};

inline constexpr auto module_options = std::to_array<module_rule>({
    {"--add-exports=", "jdk.module.addexports."},
    {"--add-modules=", "jdk.module.addmods."},
    {"--add-opens=", "jdk.module.addopens."},
    {"--add-reads=", "jdk.module.addreads."},
    {"--enable-native-access=", "jdk.module.enable.native.access."},
    {"--limit-modules=", "jdk.module.limitmods"},
    {"--module-path=", "jdk.module.path"},
    {"--upgrade-module-path=", "jdk.module.upgrade.path"},
});

/// -XX:+Name and -XX:-Name
inline constexpr auto switches = std::to_array<rule>({
    {"BackgroundCompilation", set_switch<&options::background_compilation>},
    {"CITime", set_switch<&options::print_pass_times>},
    {"CrashOnOutOfMemoryError", set_switch<&options::crash_on_out_of_memory>},
    {"DisableAttachMechanism", set_switch<&options::disable_attach_mechanism>},
    {"DisableExplicitGC", set_switch<&options::disable_explicit_gc>},
    {"EnableDynamicAgentLoading", set_switch<&options::dynamic_agent_loading>},
    {"ExitOnOutOfMemoryError", set_switch<&options::exit_on_out_of_memory>},
    {"PerfMap", set_switch<&options::perf_map>},
    {"PrintAssembly", set_switch<&options::print_assembly>},
    {"PrintCompilation", set_switch<&options::print_compilation>},
    {"PrintFlagsFinal", set_switch<&options::print_flags>},
    {"PrintGC", set_switch<&options::log_gc>},
    {"PrintGCDetails", set_switch<&options::log_gc>},
    {"PrintInlining", set_switch<&options::print_inlining>},
    {"PrintIR", set_switch<&options::print_ir>},
    {"PrintNMTStatistics", set_switch<&options::print_nmt_statistics>},
    {"ReduceSignalUsage", set_switch<&options::reduce_signal_usage>},
    {"ShowCodeDetailsInExceptionMessages", set_switch<&options::show_code_details_in_exception_messages>},
    {"StressDeopt", set_switch<&options::stress_deopt>},
    {"StressGC", set_switch<&options::stress_gc>},
    {"VerifyHeap", set_switch<&options::verify_heap>},
    {"VerifyIR", set_switch<&options::verify_ir>},
    {"IgnoreUnrecognizedVMOptions", accept},  // Read before all other flags.
    {"PrintWarnings", accept},                // So is this.
    {"UnlockDiagnosticVMOptions", accept},    // Nothing is locked.
    {"UnlockExperimentalVMOptions", accept},
});

/// -XX:Name=value
inline constexpr auto values = std::to_array<rule>({
    {"ActiveProcessorCount", set_processor_count},
    {"AutoBoxCacheMax", set_box_cache},
    {"CICompilerCount", set_number<&options::compiler_count>},
    {"CompileArenaLimit", set_size<&options::compile_arena_limit>},
    {"CompileCommand", compile_command},
    {"InitialHeapSize", set_size<&options::initial_heap>},
    {"MaxDirectMemorySize", set_direct_memory},
    {"MaxHeapSize", set_max_heap},
    {"MaxJavaStackTraceDepth", set_number<&options::max_stack_trace_depth>},
    {"MaxMetaspaceSize", set_size<&options::max_metaspace_size>},
    {"MaxNewSize", set_size<&options::young_size>},
    {"MaxRAM", set_size<&options::max_ram>},
    {"MaxRAMFraction", set_ram_fraction},
    {"MaxRAMPercentage", set_number<&options::max_ram_percentage>},
    {"MaxTenuringThreshold", set_number<&options::max_tenuring_threshold>},
    {"MetaspaceSize", set_size<&options::metaspace_size>},
    {"NativeMemoryTracking", track_native_memory},
    {"NewSize", set_size<&options::young_size>},
    {"OnOutOfMemoryError", add_out_of_memory_command},
    {"PrintIRGraph", set_graph_folder},
    {"ReservedCodeCacheSize", set_size<&options::reserved_code_cache_size>},
    {"SurvivorRatio", set_number<&options::survivor_ratio>},
    {"ThreadStackSize", set_stack_kibibytes},
    {"TieredStopAtLevel", stop_at_tier},
    {"UseAVX", set_number<&options::use_avx>},
    {"VMOptionsFile", refuse_flag_file},
});

}  // namespace vmkit::jdk::flags
