#pragma once

#include <array>
#include <string_view>
#include <vmkit/jdk/settings/compile_flags.hpp>
#include <vmkit/jdk/settings/flag_actions.hpp>
#include <vmkit/jdk/settings/log_flags.hpp>

/// Every flag that the VM knows, but for the -XX options that it ignores. docs/running/options.md describes them.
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
    {"-Xinternalversion", tell_version},
    {"-native", ignore},
    {"-server", ignore},
    {"-client", ignore},
    {"-Xcheck:jni", ignore},
    {"-Xdebug", ignore},
    {"-Xlog", ignore},
    {"-Xnoagent", ignore},
    {"-Xnoclassgc", ignore},
    {"-Xprof", ignore},
    {"-Xshare:auto", ignore},
    {"-Xshare:dump", skip_archive},
    {"-Xshare:off", ignore},
    {"-Xshare:on", ignore},
    {"-XX:FlightRecorderOptions", ignore},
    {"-XX:StartFlightRecording", ignore},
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
    {"-verbose", ignore},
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
    {"AlwaysTenure", with_sign<'+', set<&options::max_tenuring_threshold, 0U>>},
    {"BackgroundCompilation", set_switch<&options::background_compilation>},
    {"BytecodeVerificationLocal", switch_verification<verification_mode::all, verification_mode::remote>},
    {"BytecodeVerificationRemote", switch_verification<verification_mode::remote, verification_mode::none>},
    {"CITime", set_switch<&options::print_pass_times>},
    {"CrashOnOutOfMemoryError", set_switch<&options::crash_on_out_of_memory>},
    {"DisableAttachMechanism", set_switch<&options::disable_attach_mechanism>},
    {"DisableExplicitGC", set_switch<&options::disable_explicit_gc>},
    {"DisplayVMOutputToStderr", with_sign<'+', print_on_stderr>},
    {"DisplayVMOutputToStdout", with_sign<'+', print_on_stdout>},
    {"DoEscapeAnalysis", switch_escape_analysis},
    {"DumpPerfMapAtExit", set_switch<&options::perf_map>},
    {"DumpSharedSpaces", with_sign<'+', skip_archive>},
    {"EliminateAllocations", switch_escape_analysis},
    {"EliminateLocks", switch_lock_elision},
    {"EnableContended", set_switch<&options::enable_contended>},
    {"EnableDynamicAgentLoading", set_switch<&options::dynamic_agent_loading>},
    {"ExitOnOutOfMemoryError", set_switch<&options::exit_on_out_of_memory>},
    {"Inline", switch_inlining},
    {"MaxFDLimit", set_switch<&options::max_fd_limit>},
    {"NeverTenure", with_sign<'+', set<&options::max_tenuring_threshold, 16U>>},
    {"PerfMap", set_switch<&options::perf_map>},
    {"PrintAssembly", set_switch<&options::print_assembly>},
    {"PrintClassHistogram", set_switch<&options::print_class_histogram>},
    {"PrintCommandLineFlags", set_switch<&options::print_command_line_flags>},
    {"PrintCompilation", set_switch<&options::print_compilation>},
    {"PrintFlagsFinal", set_switch<&options::print_flags>},
    {"PrintGC", set_switch<&options::log_gc>},
    {"PrintGCDetails", set_switch<&options::log_gc>},
    {"PrintInlining", set_switch<&options::print_inlining>},
    {"PrintIR", set_switch<&options::print_ir>},
    {"PrintNMTStatistics", set_switch<&options::print_nmt_statistics>},
    {"RangeCheckElimination", switch_range_check_elimination},
    {"ReduceSignalUsage", set_switch<&options::reduce_signal_usage>},
    {"ShowCodeDetailsInExceptionMessages", set_switch<&options::show_code_details_in_exception_messages>},
    {"ShowHiddenFrames", set_switch<&options::show_hidden_frames>},
    {"StackTraceInThrowable", set_switch<&options::stack_trace_in_throwable>},
    {"StartAttachListener", set_switch<&options::start_attach_listener>},
    {"StressDeopt", set_switch<&options::stress_deopt>},
    {"StressGC", set_switch<&options::stress_gc>},
    {"UseCompiler", with_sign<'-', set<&options::execution, execution_mode::interpreted>>},
    {"UseContainerSupport", set_switch<&options::use_container_support>},
    {"UseInterpreter", with_sign<'-', set<&options::execution, execution_mode::compiled>>},
    {"UseSuperWord", switch_vectorization},
    {"VerifyAfterGC", with_sign<'+', set<&options::verify_heap, true>>},
    {"VerifyBeforeGC", with_sign<'+', set<&options::verify_heap, true>>},
    {"VerifyHeap", set_switch<&options::verify_heap>},
    {"VerifyIR", set_switch<&options::verify_ir>},
    // The parser itself reads these.
    {"IgnoreUnrecognizedVMOptions", accept},
    {"PrintVMOptions", accept},
    {"PrintWarnings", accept},
    {"RestrictContended", set_switch<&options::restrict_contended>},
    {"UnlockDiagnosticVMOptions", accept},
    {"UnlockExperimentalVMOptions", accept},
});

/// -XX:Name=value
inline constexpr auto values = std::to_array<rule>({
    {"ActiveProcessorCount", set_processor_count},
    {"AutoBoxCacheMax", set_box_cache},
    {"CICompilerCount", set_number<&options::compiler_count>},
    {"CompileArenaLimit", set_size<&options::compile_arena_limit>},
    {"CompileCommand", compile_command},
    {"CompileCommandFile", compile_commands_from_file},
    {"ContendedPaddingWidth", set_padding_width},
    {"CompileOnly", compile_only},
    {"Composition", [](options& settings, flag given) { settings.composition = given.value; }},
    {"DefaultMaxRAMFraction", set_ram_fraction<&options::max_ram_percentage>},
    {"Flags", accept},  // Its file is read before all other flags.
    {"FreqInlineSize", set_inlining_size<&options::freq_inline_size>},
    {"InitialHeapSize", set_size<&options::initial_heap>},
    {"InitialRAMFraction", set_ram_fraction<&options::initial_ram_percentage>},
    {"InitialRAMPercentage", set_number<&options::initial_ram_percentage>},
    {"MaxDirectMemorySize", set_direct_memory},
    {"MaxHeapSize", set_max_heap},
    {"MaxInlineLevel", set_number<&options::max_inline_level>},
    {"MaxInlineSize", set_inlining_size<&options::max_inline_size>},
    {"MaxJavaStackTraceDepth", set_number<&options::max_stack_trace_depth>},
    {"MaxMetaspaceSize", set_size<&options::max_metaspace_size>},
    {"MaxNewSize", set_max_young_size},
    {"MaxRAM", set_size<&options::max_ram>},
    {"MaxRAMFraction", set_ram_fraction<&options::max_ram_percentage>},
    {"MaxRAMPercentage", set_number<&options::max_ram_percentage>},
    {"MaxTenuringThreshold", set_number<&options::max_tenuring_threshold>},
    {"MetaspaceSize", set_size<&options::metaspace_size>},
    {"MinHeapSize", set_min_heap},
    {"MinRAMFraction", set_ram_fraction<&options::min_ram_percentage>},
    {"MinRAMPercentage", set_number<&options::min_ram_percentage>},
    {"NativeMemoryTracking", track_native_memory},
    {"NewRatio", set_number<&options::new_ratio>},
    {"NewSize", set_size<&options::young_size>},
    {"OnOutOfMemoryError", add_out_of_memory_command},
    {"ParallelGCThreads", set_number<&options::parallel_gc_threads>},
    {"PrintIRGraph", set_graph_folder},
    {"ReservedCodeCacheSize", set_size<&options::reserved_code_cache_size>},
    {"SoftRefLRUPolicyMSPerMB", set_number<&options::soft_ref_lru_policy>},
    {"SurvivorRatio", set_number<&options::survivor_ratio>},
    {"ThreadStackSize", set_stack_kibibytes},
    {"TieredStopAtLevel", stop_at_tier},
    {"UseAVX", set_number<&options::use_avx>},
});

}  // namespace vmkit::jdk::flags
