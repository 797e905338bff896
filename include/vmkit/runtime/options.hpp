#pragma once

#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

namespace vmkit {

enum class execution_mode {
    mixed,        ///< -Xmixed: the tiering policy decides.
    interpreted,  ///< -Xint: nothing is compiled.
    compiled,     ///< -Xcomp: a method is compiled on its first call.
};

/// Which classes have their bytecode verified (-Xverify:...).
enum class verification_mode {
    none,
    remote,  ///< Those that the boot loader did not define.
    all,
};

/// A system property (-Dkey=value).
struct system_property {
    std::string key{};
    std::string value{};

    friend bool operator==(const system_property&, const system_property&) = default;
};

/// -ea:name or -da:name. Of two directives for the same name, the later one holds.
struct assertion_directive {
    std::string name{};       ///< With dots. Empty for the unnamed package.
    bool is_package = false;  ///< Written "name...": covers the package and those below it.
    bool enabled = true;

    friend bool operator==(const assertion_directive&, const assertion_directive&) = default;
};

/// --patch-module=module=path:path
struct module_patch {
    std::string module{};
    std::vector<std::string> paths{};

    friend bool operator==(const module_patch&, const module_patch&) = default;
};

/// The methods that a compile command names. A `*` at either end of a name stands for any text.
struct method_pattern {
    std::string class_name{};  ///< With slashes.
    std::string method_name{};

    friend bool operator==(const method_pattern&, const method_pattern&) = default;
};

/// Where a log of -Xlog goes.
struct log_output {
    std::string name = "stdout";       ///< Or "stderr", or a file's path.
    std::size_t file_size = 20 << 20;  ///< A file that reaches this size is set aside. 0: never.
    unsigned file_count = 5;           ///< How many that were set aside are kept. 0: none is set aside.
};

/// The callbacks of the JNI invocation interface. Each may be null.
struct host_hooks {
    void (*exit)(int status) = nullptr;
    void (*abort)() = nullptr;
    int (*vfprintf)(std::FILE* stream, const char* format, std::va_list arguments) = nullptr;
    /// -XX:+DisplayVMOutputToStdout or ToStderr: where all the VM's messages go, but for its logs.
    std::FILE* message_stream = nullptr;
};

/// What is decided when a VM starts, as opposed to when it is composed. Sizes are in bytes, and 0 lets the VM choose.
/// Every member has an initialiser, so that `{.class_path = {"app.jar"}}` draws no warning about the others.
struct options {
    std::vector<std::string> class_path{};
    std::string java_home{};                    ///< Empty: JAVA_HOME, then the JDK found at configure time.
    std::vector<system_property> properties{};  ///< Of two with the same key, the later one holds.
    std::vector<std::string> arguments{};       ///< Flags, one word each. They override the other members.
    std::string composition{};                  ///< -XX:Composition: one of those in a libjvm.so

    std::size_t max_heap = 0;              ///< -Xmx
    std::size_t initial_heap = 0;          ///< -Xms
    std::size_t young_size = 0;            ///< -Xmn
    unsigned new_ratio = 2;                ///< -XX:NewRatio: the rest of the heap over the largest young generation
    unsigned survivor_ratio = 8;           ///< -XX:SurvivorRatio: eden's size over one survivor space's
    unsigned max_tenuring_threshold = 15;  ///< -XX:MaxTenuringThreshold
    double max_ram_percentage = 25;        ///< -XX:MaxRAMPercentage: the heap's limit when `max_heap` is 0
    double min_ram_percentage = 50;        ///< -XX:MinRAMPercentage: the same on a small machine
    double initial_ram_percentage = 0;     ///< -XX:InitialRAMPercentage: the initial size when `initial_heap` is 0
    std::size_t max_ram = 0;               ///< -XX:MaxRAM: what those are percentages of
    std::size_t metaspace_size = 0;        ///< -XX:MetaspaceSize
    std::size_t max_metaspace_size = 0;    ///< -XX:MaxMetaspaceSize
    std::size_t stack_size = 1 << 20;      ///< -Xss. Parsing turns 0 into this default.
    unsigned parallel_gc_threads = 0;      ///< -XX:ParallelGCThreads
    unsigned soft_ref_lru_policy = 1000;   ///< -XX:SoftRefLRUPolicyMSPerMB: an unused soft reference's life
    bool disable_explicit_gc = false;      ///< -XX:+DisableExplicitGC
    bool exit_on_out_of_memory = false;    ///< -XX:+ExitOnOutOfMemoryError
    bool crash_on_out_of_memory = false;   ///< -XX:+CrashOnOutOfMemoryError
    std::string on_out_of_memory{};        ///< -XX:OnOutOfMemoryError: a command for the shell
    bool verify_heap = false;              ///< -XX:+VerifyHeap: check the heap around every collection
    bool stress_gc = false;                ///< -XX:+StressGC: collect at every chance

    bool enable_contended = true;            ///< -XX:-EnableContended
    bool restrict_contended = true;          ///< -XX:-RestrictContended: honour @Contended outside the JDK too
    unsigned contended_padding_width = 128;  ///< -XX:ContendedPaddingWidth

    execution_mode execution = execution_mode::mixed;
    bool background_compilation = true;         ///< -XX:-BackgroundCompilation, -Xbatch: wait for each compilation
    unsigned compiler_count = 0;                ///< -XX:CICompilerCount: the most threads of a background compiler
    unsigned tiered_stop_at_level = 4;          ///< -XX:TieredStopAtLevel: 0 interprets; 1 to 3 use only the first tier
    std::size_t compile_arena_limit = 0;        ///< -XX:CompileArenaLimit: the most memory for one compilation
    std::size_t reserved_code_cache_size = 0;   ///< -XX:ReservedCodeCacheSize
    unsigned use_avx = 2;                       ///< -XX:UseAVX: below 2, compiled code keeps to SSE2
    std::vector<std::string> skipped_passes{};  ///< By name. -XX:-DoEscapeAnalysis and the like add to them.

    std::optional<unsigned> max_inline_size{};   ///< -XX:MaxInlineSize: the most bytecode to inline at most calls
    std::optional<unsigned> freq_inline_size{};  ///< -XX:FreqInlineSize: the most at a hot call
    unsigned max_inline_level = 12;              ///< -XX:MaxInlineLevel

    std::vector<method_pattern> compile_exclusions{};  ///< -XX:CompileCommand=exclude,...
    std::vector<method_pattern> compile_only{};        ///< -XX:CompileCommand=compileonly,... Empty: all.
    std::vector<method_pattern> force_inline{};        ///< -XX:CompileCommand=inline,...
    std::vector<method_pattern> dont_inline{};         ///< -XX:CompileCommand=dontinline,...
    std::vector<method_pattern> print_methods{};       ///< -XX:CompileCommand=print,...: narrows the next four

    bool print_ir = false;          ///< -XX:+PrintIR
    std::string print_ir_graph{};   ///< -XX:PrintIRGraph=folder: Graphviz files
    bool print_assembly = false;    ///< -XX:+PrintAssembly
    bool print_inlining = false;    ///< -XX:+PrintInlining
    bool print_pass_times = false;  ///< -XX:+CITime
    bool verify_ir = false;         ///< -XX:+VerifyIR: check the graph after every pass
    bool stress_deopt = false;      ///< -XX:+StressDeopt: leave optimised code for no reason, often
    bool perf_map = false;          ///< -XX:+PerfMap

    bool native_memory_tracking = false;  ///< -XX:NativeMemoryTracking=summary
    bool print_nmt_statistics = false;    ///< -XX:+PrintNMTStatistics: report what was tracked, at exit

    bool print_compilation = false;         ///< -XX:+PrintCompilation
    bool verbose_class = false;             ///< -verbose:class
    bool log_class_init = false;            ///< -Xlog:class+init
    bool log_gc = false;                    ///< -Xlog:gc, -verbose:gc
    bool log_gc_age = false;                ///< -Xlog:gc+age
    log_output gc_log{};                    ///< Of gc and gc+age
    log_output class_log{};                 ///< Of class+load and class+init
    bool print_flags = false;               ///< -XX:+PrintFlagsFinal
    bool print_command_line_flags = false;  ///< -XX:+PrintCommandLineFlags
    bool print_class_histogram = false;     ///< -XX:+PrintClassHistogram: on SIGQUIT

    bool enable_preview = false;  ///< --enable-preview
    verification_mode verification = verification_mode::remote;
    std::vector<std::string> boot_class_path_append{};  ///< -Xbootclasspath/a:
    std::vector<module_patch> module_patches{};         ///< --patch-module
    std::vector<std::string> java_agents{};             ///< What follows each -javaagent:

    bool enable_assertions = false;                           ///< -ea, -da: classes outside the boot loader
    bool enable_system_assertions = false;                    ///< -esa, -dsa: the boot loader's classes
    std::vector<assertion_directive> assertion_directives{};  ///< In the order given.

    bool show_code_details_in_exception_messages = true;  ///< -XX:-ShowCodeDetailsInExceptionMessages
    unsigned max_stack_trace_depth = 1024;                ///< -XX:MaxJavaStackTraceDepth. 0: no limit.
    bool stack_trace_in_throwable = true;                 ///< -XX:-StackTraceInThrowable
    bool show_hidden_frames = false;                      ///< -XX:+ShowHiddenFrames
    bool use_container_support = true;                    ///< -XX:-UseContainerSupport: disregard control groups
    bool max_fd_limit = true;                             ///< -XX:-MaxFDLimit: keep the soft limit on open files
    unsigned active_processor_count = 0;                  ///< -XX:ActiveProcessorCount. 0: ask the machine.
    bool reduce_signal_usage = false;                     ///< -Xrs: leave SIGINT, SIGTERM, SIGHUP and SIGQUIT alone
    bool disable_attach_mechanism = false;                ///< -XX:+DisableAttachMechanism
    std::optional<bool> start_attach_listener{};          ///< -XX:+StartAttachListener. Empty: if SIGQUIT is not ours.
    bool dynamic_agent_loading = true;                    ///< -XX:-EnableDynamicAgentLoading
    bool print_warnings = true;                           ///< -XX:-PrintWarnings: about flags that are ignored
    bool ignore_unrecognized = false;                     ///< JNI's ignoreUnrecognized: skip unknown flags
    host_hooks hooks{};

    std::vector<std::string> input_arguments{};  ///< What RuntimeMXBean reports. Parsing fills it.
    std::string jdk_version{};                   ///< Of the JDK in `java_home`. Parsing fills it.
};

}  // namespace vmkit
