#include <catch2/catch.hpp>
#include <unit/scoped_variable.hpp>
#include <unit/scratch_folder.hpp>
#include <vmkit/jdk/settings/command_line.hpp>
#include <vmkit/jdk/settings/flag_sources.hpp>
#include <vmkit/support/startup_error.hpp>

namespace {

using namespace vmkit;
using strings = std::vector<std::string>;
using Catch::Contains;

constexpr std::size_t mebibyte = 1 << 20;

/// Parses in an environment that has no flags, and keeps what would have gone to stderr.
struct parser {
    static inline std::string notices;
    scoped_variable no_tool_options{"JAVA_TOOL_OPTIONS", nullptr};
    scoped_variable no_java_home{"JAVA_HOME", nullptr};
    scoped_variable no_java_options{"_JAVA_OPTIONS", nullptr};

    static int record(std::FILE* /*stream*/, const char* format, std::va_list arguments) {
        char line[512];
        const int length = std::vsnprintf(line, sizeof line, format, arguments);
        notices += line;
        return length;
    }

    static options parse(const strings& arguments) {
        notices.clear();
        return jdk::resolve_options({.arguments = arguments, .hooks = {.vfprintf = record}});
    }
};

}  // namespace

TEST_CASE_METHOD(parser, "sizes take suffixes and hexadecimal, and the last one holds") {
    CHECK(parse({"-Xmx4194304"}).max_heap == 4 * mebibyte);
    CHECK(parse({"-Xmx4096K"}).max_heap == 4 * mebibyte);
    CHECK(parse({"-Xmx0x10m"}).max_heap == 16 * mebibyte);
    CHECK(parse({"-Xmx1t", "-XX:MaxHeapSize=5G"}).max_heap == 5120 * mebibyte);
    CHECK(parse({"-Xms8m"}).initial_heap == 8 * mebibyte);
    CHECK(parse({"-Xmn3m"}).young_size == 3 * mebibyte);
    CHECK(parse({"-XX:ThreadStackSize=2048"}).stack_size == 2 * mebibyte);
    CHECK(parse({"-Xss0"}).stack_size == mebibyte);
}

TEST_CASE_METHOD(parser, "so do other whole numbers") {
    CHECK(parse({"-XX:AutoBoxCacheMax=20k"}).properties.back().value == "20480");
    CHECK(parse({"-XX:MaxJavaStackTraceDepth=0x10"}).max_stack_trace_depth == 16);
    CHECK(parse({"-XX:ActiveProcessorCount=-1"}).active_processor_count == 0);
    CHECK_THROWS_WITH(parse({"-XX:ActiveProcessorCount=2g"}), Contains("out of range"));
}

TEST_CASE_METHOD(parser, "a malformed flag is refused by its text") {
    const std::string flag =
        GENERATE("-Xmx", "-Xmxm", "-Xmx1x", "-Xmx-1m", "-Xmx1.5g", "-Xmx0", "-Xms0x", "-Xmx16777216t",
                 "-Xss18446744073709551616", "-XX:ThreadStackSize=16384t", "-XX:SurvivorRatio=-1", "-XX:+MaxHeapSize",
                 "-XX:StressGC", "-XX:+StressGC=1", "--patch-module=java.base", "-XX:UseG1GC", "-XX:+GCTimeRatio",
                 "-XX:GCTimeRatio=-1", "-XX:MaxInlineSize=big", "-XX:SweeperThreshold=half", "-Djava.ext.dirs=lib",
                 "-Djava.endorsed.dirs=lib");
    CHECK_THROWS_AS(parse({flag}), startup_error);
    CHECK_THROWS_WITH(parse({flag}), Contains("Invalid option " + flag + ": "));
}

TEST_CASE_METHOD(parser, "impossible settings are named") {
    CHECK_THROWS_WITH(parse({"-Xmx1k"}), Contains("(-Xmx) of 1024 bytes is too small"));
    CHECK_THROWS_WITH(parse({"-Xmx1000t"}), Contains("-Xmx") && Contains("too large"));
    CHECK_THROWS_WITH(parse({"-Xss100k"}), Contains("-Xss") && Contains("at least 136k"));
    CHECK_THROWS_WITH(parse({"-Xss2g"}), Contains("-Xss") && Contains("at most 1g"));
    CHECK_THROWS_WITH(parse({"-Xms2g", "-Xmx1g"}), Contains("-Xms") && Contains("larger than the maximum"));
    CHECK_THROWS_WITH(parse({"-XX:SurvivorRatio=0"}), Contains("SurvivorRatio"));
    CHECK_THROWS_WITH(parse({"-XX:MaxTenuringThreshold=17"}), Contains("MaxTenuringThreshold"));
    CHECK_THROWS_WITH(parse({"-XX:MaxRAMPercentage=nan"}), Contains("MaxRAMPercentage"));
    CHECK_THROWS_WITH(jdk::resolve_options({.max_heap = 64}), Contains("too small"));

    CHECK(parse({"-Xmn1g", "-Xmx1g"}).young_size == 0);
    CHECK_THAT(notices, Contains("ignoring -Xmn"));
}

TEST_CASE_METHOD(parser, "flags set their members, and override them") {
    const options settings =
        parse({"-Xcomp", "-XX:+StressGC", "-XX:+PerfMap", "-XX:-PerfMap", "-XX:+PrintCompilation", "-verbose:class",
               "-Xverify:all", "--enable-preview", "-Xrs", "-XX:MaxRAMPercentage=62.5", "-XX:ActiveProcessorCount=3"});
    CHECK(settings.execution == execution_mode::compiled);
    CHECK(settings.stress_gc);
    CHECK_FALSE(settings.perf_map);
    CHECK(settings.print_compilation);
    CHECK(settings.verbose_class);
    CHECK(settings.verification == verification_mode::all);
    CHECK(settings.enable_preview);
    CHECK(settings.reduce_signal_usage);
    CHECK(settings.max_ram_percentage == 62.5);
    CHECK(settings.active_processor_count == 3);
    CHECK(notices.empty());

    CHECK(parse({"-XX:TieredStopAtLevel=0"}).tiered_stop_at_level == 0);
    CHECK(jdk::resolve_options({.arguments = {"-Xmx8m"}, .max_heap = 4 * mebibyte}).max_heap == 8 * mebibyte);
}

TEST_CASE_METHOD(parser, "properties and module options become properties, in order") {
    const options settings = parse({"-Da=b=c", "-Dempty", "--add-opens=m/p=x", "--add-modules=n", "--add-opens=m/q=x",
                                    "-Djdk.module.addopens.7=z", "--module-path=mods", "-XX:MaxDirectMemorySize=1k"});
    CHECK(settings.properties == std::vector<system_property>{{"a", "b=c"},
                                                              {"empty", ""},
                                                              {"jdk.module.addopens.0", "m/p=x"},
                                                              {"jdk.module.addmods.0", "n"},
                                                              {"jdk.module.addopens.1", "m/q=x"},
                                                              {"jdk.module.path", "mods"},
                                                              {"sun.nio.MaxDirectMemorySize", "1024"}});
    CHECK_THAT(notices, Contains("ignoring -Djdk.module.addopens.7=z"));
}

TEST_CASE_METHOD(parser, "paths are split at colons") {
    CHECK(parse({"-Djava.class.path=a b.jar::é"}).class_path == strings{"a b.jar", "", "é"});
    CHECK(parse({"-Xbootclasspath/a:a:b", "-Xbootclasspath/a:c"}).boot_class_path_append == strings{"a", "b", "c"});
    CHECK(parse({"--patch-module=m=a:b"}).module_patches == std::vector<module_patch>{{"m", {"a", "b"}}});
    CHECK_THROWS_WITH(parse({"--patch-module=java.base=a", "--patch-module=java.base=b"}), Contains("more than once"));
    CHECK_NOTHROW(parse({"-Djava.ext.dirs="}));
}

TEST_CASE_METHOD(parser, "assertion flags keep their order") {
    const options settings = parse({"-ea", "-esa", "-dsa", "-da:a.b...", "-enableassertions:a.b.C", "-ea:..."});
    CHECK(settings.enable_assertions);
    CHECK_FALSE(settings.enable_system_assertions);
    CHECK(settings.assertion_directives ==
          std::vector<assertion_directive>{{"a.b", true, false}, {"a.b.C", false, true}, {"", true, true}});
}

TEST_CASE_METHOD(parser, "a compile exclusion has several spellings") {
    const std::string command =
        GENERATE("exclude,a/B.run*", "exclude,a.B::run*", "exclude a/B run*", "exclude,a.B::run*()V");
    CHECK(parse({"-XX:CompileCommand=" + command}).compile_exclusions == std::vector<method_pattern>{{"a/B", "run*"}});
}

TEST_CASE_METHOD(parser, "a compile command that names no method draws a warning") {
    const std::string flag =
        GENERATE("-XX:CompileCommand=exclude", "-XX:CompileCommand=exclude,A::", "-XX:CompileCommandFile=/no/such");
    CHECK(parse({flag}).compile_exclusions.empty());
    CHECK_THAT(notices, Contains("ignoring " + flag));
}

TEST_CASE_METHOD(parser, "compile commands come in files and lists too") {
    const scratch_folder folder;
    folder.write("commands", "# Why\r\nquiet\r\nexclude a/B run\r\n\r\ndontinline\ta.B::walk  # Because\r\n");
    const options settings =
        parse({"-XX:CompileCommandFile=" + folder.path() + "/commands", "-XX:CompileOnly=a/B.run,a.C::walk,a/D,.sit"});
    CHECK(settings.compile_exclusions == std::vector<method_pattern>{{"a/B", "run"}});
    CHECK(settings.dont_inline == std::vector<method_pattern>{{"a/B", "walk"}});
    CHECK(settings.compile_only ==
          std::vector<method_pattern>{{"a/B", "run"}, {"a/C", "walk"}, {"a/D", "*"}, {"*", "sit"}});
    CHECK(notices.empty());
}

TEST_CASE_METHOD(parser, "HotSpot's other names for a setting have its effect") {
    CHECK(parse({"-XX:-UseCompiler"}).execution == execution_mode::interpreted);
    CHECK(parse({"-XX:-UseInterpreter", "-XX:+UseCompiler"}).execution == execution_mode::compiled);
    CHECK(parse({"-XX:-UseCompiler", "-XX:+UseCompiler"}).execution == execution_mode::mixed);
    CHECK(parse({"-XX:-Inline"}).dont_inline == std::vector<method_pattern>{{"*", "*"}});
    CHECK(parse({"-XX:+AlwaysTenure"}).max_tenuring_threshold == 0);
    CHECK(parse({"-XX:DefaultMaxRAMFraction=2"}).max_ram_percentage == 50);
    CHECK(parse({"-Xms8m", "-XX:MinHeapSize=4m"}).initial_heap == 8 * mebibyte);
    CHECK(parse({"-XX:MaxNewSize=18446744073709551615"}).young_size == 0);
    CHECK(parse({"-XX:OnOutOfMemoryError:=true"}).on_out_of_memory == "true");

    const std::string unlock = "-XX:+UnlockDiagnosticVMOptions";
    CHECK(parse({unlock, "-XX:+BytecodeVerificationLocal"}).verification == verification_mode::all);
    CHECK(parse({unlock, "-XX:-BytecodeVerificationLocal"}).verification == verification_mode::remote);
    CHECK(parse({unlock, "-Xverify:all", "-XX:-BytecodeVerificationRemote"}).verification == verification_mode::all);
    CHECK(parse({unlock, "-XX:-BytecodeVerificationRemote"}).verification == verification_mode::none);
}

TEST_CASE_METHOD(parser, "a locked flag of HotSpot's needs its key, before it") {
    const std::string key = "-XX:+UnlockExperimentalVMOptions";
    parse({key, "-XX:hashCode=2"});
    CHECK_THAT(notices, Contains("ignoring -XX:hashCode=2"));
    CHECK_THROWS_WITH(parse({"-XX:hashCode=2", key}), Contains(key));
    CHECK_THROWS_WITH(parse({key, "-XX:-UnlockExperimentalVMOptions", "-XX:hashCode=2"}), Contains(key));
    CHECK_THROWS_WITH(parse({key, "-XX:+SafepointALot"}), Contains("-XX:+UnlockDiagnosticVMOptions"));
    CHECK(parse({"-XX:+PrintInlining"}).print_inlining);
}

TEST_CASE_METHOD(parser, "an options file stands where it is named, and a settings file before all") {
    const scratch_folder folder;
    const std::string settings_flag = "-XX:Flags=" + folder.path() + "/settings";
    const std::string options_flag = "-XX:VMOptionsFile=" + folder.path() + "/options";
    folder.write("settings", "# It's a comment\r\n+DisableExplicitGC MaxHeapSize=4m\r\nOnOutOfMemoryError='echo #1'");
    folder.write("options", "-Xmx8m -Xms2m\r\n# -Xss2m\r\n'" + settings_flag + "'\r\n");
    const options settings = parse({"-Xmx16m", options_flag, "-Xms3m"});
    CHECK(settings.disable_explicit_gc);
    CHECK(settings.on_out_of_memory == "echo #1");
    CHECK(settings.max_heap == 8 * mebibyte);
    CHECK(settings.initial_heap == 3 * mebibyte);
    CHECK(settings.input_arguments == strings{"+DisableExplicitGC", "MaxHeapSize=4m", "OnOutOfMemoryError=echo #1",
                                              "-Xmx16m", "-Xmx8m", "-Xms2m", settings_flag, "-Xms3m"});

    CHECK_THROWS_WITH(parse({options_flag, options_flag}), Contains("already specified"));
    folder.write("options", '"' + options_flag + '"');
    CHECK_THROWS_WITH(parse({options_flag}), Contains("may not refer to another"));
    CHECK_THROWS_WITH(parse({settings_flag + "-gone"}), Contains("settings-gone") && Contains("No such file"));
    CHECK_THROWS_WITH(parse({"-XX:Flags=" + folder.path()}), Contains("Is a directory"));
    CHECK_THROWS_WITH(parse({"-XX:VMOptionsFile=/dev/zero"}), Contains("16 MiB"));
}

TEST_CASE_METHOD(parser, "-Xlog selects the logs that exist") {
    CHECK(parse({"-Xlog:gc*"}).log_gc);
    CHECK(parse({"-Xlog:safepoint,gc+age=trace:stdout"}).log_gc_age);
    CHECK_THAT(notices, Contains("ignoring -Xlog:safepoint"));
    CHECK_FALSE(parse({"-verbose:gc", "-Xlog:gc=off"}).log_gc);
}

TEST_CASE_METHOD(parser, "-Xlog gives each log its output") {
    const options settings = parse({"-Xlog:gc*:file=\"a:b.log\":time,tags:filecount=3,filesize=2m",
                                    "-Xlog:class+load:stderr", "-Xlog:all=warning"});
    CHECK((settings.log_gc && settings.verbose_class));
    CHECK(settings.gc_log.name == "a:b.log");
    CHECK(settings.gc_log.file_count == 3);
    CHECK(settings.gc_log.file_size == 2 * mebibyte);
    CHECK(settings.class_log.name == "stderr");
    CHECK(notices.empty());
    CHECK_THAT(parse({"-Xloggc:gc-%p-%t"}).gc_log.name, Catch::Matches("gc-[0-9]+-[-0-9]{10}_[-0-9]{8}"));
    CHECK_THROWS_WITH(parse({"-Xlog:gc:gc.log::files=2"}), Contains("filecount"));
}

TEST_CASE_METHOD(parser, "a common HotSpot flag draws one line, and an unknown one an error") {
    const std::string common =
        GENERATE("-XX:+UseG1GC", "-XX:MaxGCPauseMillis=5", "-Xshare:off", "-XX:G1RSetRegionEntries=9",
                 "-XX:+CreateMinidumpOnCrash", "-XX:SuspendRetryCount=3", "-XX:StartFlightRecording:duration=1s",
                 "-verbose:jni");
    parse({common});
    CHECK(notices == "vmkit warning: ignoring " + common + ": it has no effect here\n");
    parse({common, "-XX:-PrintWarnings"});
    CHECK(notices.empty());

    CHECK_THROWS_WITH(parse({"-XX:+UseG1"}), "Unrecognized VM option 'UseG1'");
    CHECK_THROWS_WITH(parse({"-XX:+G1NoSuchThing"}), "Unrecognized VM option 'G1NoSuchThing'");
    CHECK_THROWS_WITH(parse({"-XX:+UseConcMarkSweepGC"}), "Unrecognized VM option 'UseConcMarkSweepGC'");
    CHECK_THROWS_WITH(parse({"-XX:"}), "Unrecognized VM option ''");
    CHECK_THROWS_WITH(parse({"-Xinternal"}), "Unrecognized option: -Xinternal");
    CHECK(parse({"-XX:+Foo", "-Xfoo", "-ea", "-XX:+IgnoreUnrecognizedVMOptions"}).enable_assertions);
}

TEST_CASE_METHOD(parser, "native agents are refused, however lenient the parsing") {
    const std::string agent = GENERATE("-agentlib:jdwp", "-agentpath:/a.so");
    CHECK_THROWS_WITH(parse({"-XX:+IgnoreUnrecognizedVMOptions", agent}), Contains(agent) && Contains("agents"));
}

TEST_CASE_METHOD(parser, "the environment's flags go before and after the arguments") {
    const scoped_variable first{"JAVA_TOOL_OPTIONS", "-Xmx8m -Xms2m"};
    const scoped_variable last{"_JAVA_OPTIONS", "-Xms4m"};
    const options settings = parse({"-Xmx16m", "-Xms3m", "-Djava.class.path=.", "-Dsun.java.command=Main"});
    CHECK(settings.max_heap == 16 * mebibyte);
    CHECK(settings.initial_heap == 4 * mebibyte);
    CHECK(settings.input_arguments == strings{"-Xmx8m", "-Xms2m", "-Xmx16m", "-Xms3m", "-Xms4m"});
    CHECK(notices == "Picked up JAVA_TOOL_OPTIONS: -Xmx8m -Xms2m\nPicked up _JAVA_OPTIONS: -Xms4m\n");
}

TEST_CASE("quotes keep a flag together") {
    CHECK(jdk::split_flags("V", " -Da='b c'\t\"-Dd=it's\"\r\n-De=\"\" ") == strings{"-Da=b c", "-Dd=it's", "-De="});
    CHECK(jdk::split_flags("V", " ").empty());
    CHECK(jdk::split_flags("V", "-Da #b -Dc") == strings{"-Da", "#b", "-Dc"});
    CHECK_THROWS_WITH(jdk::split_flags("V", "-Da='b"), "Unmatched quote in V");
}

TEST_CASE_METHOD(parser, "JNI's arguments carry hooks and leniency") {
    char hook[] = "vfprintf";
    char unknown[] = "-Xfoo";
    JavaVMOption list[] = {{hook, reinterpret_cast<void*>(&record)}, {unknown, nullptr}};

    const options lenient = jdk::resolve_options(jdk::options_from({JNI_VERSION_10, 2, list, JNI_TRUE}));
    CHECK((lenient.hooks.vfprintf == &record));
    CHECK_THROWS_WITH(jdk::resolve_options(jdk::options_from({JNI_VERSION_10, 2, list, JNI_FALSE})), Contains("-Xfoo"));
}
