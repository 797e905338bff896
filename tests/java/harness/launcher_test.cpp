// The ways to start a VM, and its options. CMakeLists.txt reads the names of the test cases from this file.

#include <catch2/catch.hpp>
#include <csignal>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "launching.hpp"

namespace java_tests {
namespace {

using Catch::Contains;

const std::string sources = VMKIT_JAVA_SOURCE_DIR "/launcher";

/// The options, then what runs launcher.Echo.
words echo(words options) {
    options.insert(options.end(), {"-cp", classes, "launcher.Echo"});
    return options;
}

TEST_CASE("launcher/source-file") {
    const scratch folder;
    fs::copy(sources + "/Echo.java", folder.path);
    same_as_hotspot({{folder.path + "/Echo.java", "one", "two words", "", "é€"}});
}

TEST_CASE("launcher/jar") {
    const scratch folder;
    const std::string jar = folder.path + "/écho.jar";
    run_tool("jar", {"-c", "-f", jar, "-e", "launcher.Echo", "-C", classes, "launcher"});
    same_as_hotspot({{"-jar", jar, "argument"}});
    same_as_hotspot({{"-cp", folder.path + "/*", "launcher.Echo"}});
    same_as_hotspot({.arguments = {"launcher.Echo"}, .environment = {"CLASSPATH=" + jar}});
    same_as_hotspot({{"-Xbootclasspath/a:" + jar, "launcher.Echo"}});
}

TEST_CASE("launcher/agent") {
    const scratch folder;
    const std::string jar = folder.path + "/agent.jar";
    const std::string manifest = folder.write("manifest",
                                              "Premain-Class: launcher.Agent\nLauncher-Agent-Class: launcher.Agent\n"
                                              "Can-Retransform-Classes: true\n");
    run_tool("jar", {"-c", "-f", jar, "-m", manifest, "-e", "launcher.Agent", "-C", classes, "launcher"});
    same_as_hotspot({{"-javaagent:" + jar + "=a=b,c", "-cp", folder.path, "launcher.Agent"}});
    same_as_hotspot({{"-jar", jar}});

    const outcome refused = run(subject().launch({{"-jar", jar, "retransform"}}));
    CHECK_THAT(refused.err, Contains("UnsupportedOperationException") && Contains("cannot retransform"));
    const outcome missing = run(subject().launch({echo({"-javaagent:missing.jar"})}));
    CHECK(missing.ending == "exit 1");
    CHECK_THAT(missing.err, Contains("Could not load -javaagent:missing.jar"));
}

TEST_CASE("launcher/crash") {
    for (const std::string good_rounds : {"0", "3000", "30000000"}) {
        const outcome result = run(subject().launch({{"-cp", classes, "launcher.Troubled", "crash", good_rounds}}));
        CHECK(result.ending == "signal " + std::to_string(SIGSEGV));
        CHECK_THAT(result.err, Contains("SIGSEGV, address 0x8") && Contains("The VM is vmkit::vm<dispatch::") &&
                                   Contains("at launcher/Troubled.crash") && Contains("Troubled.main, line"));
    }
}

TEST_CASE("launcher/truncated-mapping") {
    const scratch folder;
    const comparison truncation{{{"-cp", classes, "launcher.Troubled", "truncate", folder.write("mapped", "")}}};
    for (const char* name : {"interpreter", "baseline", "default"}) truncation.check(named(name));
}

TEST_CASE("launcher/deadlock") {
    CHECK_THAT(succeed(subject(), {"-cp", classes, "launcher.Troubled", "deadlock"}).out,
               Contains("launcher.Troubled.main(") &&
                   Contains(R"("right" waits for the monitor of a java.lang.Object, which "left" holds)") &&
                   Contains(R"(ReentrantLock$NonfairSync, which "right" holds)"));
}

TEST_CASE("launcher/out-of-memory-actions") {
    const auto overfill = [](words options) {
        options.insert(options.end(), {"-Xmx32m", "-cp", classes, "launcher.Troubled", "overfill"});
        return run(subject().launch({options}));
    };
    const outcome told = overfill({"-XX:OnOutOfMemoryError=echo one", "-XX:OnOutOfMemoryError=echo two"});
    CHECK_THAT(told.out, Catch::EndsWith("...\none\ntwo\ncaught\ncaught\n"));
    CHECK(overfill({"-XX:OnOutOfMemoryError=kill -9 %p"}).ending == "signal 9");
    const outcome crashed = overfill({"-XX:+CrashOnOutOfMemoryError"});
    CHECK(crashed.ending == "signal 6");
    CHECK(crashed.out == "Aborting due to java.lang.OutOfMemoryError: Java heap space\n");
}

TEST_CASE("launcher/refused-attach") {
    const auto attach = [](const std::string& option) {
        return run(
            subject().launch({{option, "-Djdk.attach.allowAttachSelf=true", "-Dsun.tools.attach.attachTimeout=1500",
                               "-cp", classes, "launcher.Troubled", "attach"}}));
    };
    CHECK_THAT(attach("-XX:+DisableAttachMechanism").err, Contains("AttachNotSupportedException"));
    const outcome attached = attach("-XX:-EnableDynamicAgentLoading");
    CHECK_THAT(attached.err, Contains("AgentLoadException") && Contains("EnableDynamicAgentLoading"));
    const std::string socket = attached.out.substr(0, attached.out.find('\n'));
    CHECK_THAT(socket, Contains(".java_pid"));
    CHECK_FALSE(fs::exists(socket));
}

TEST_CASE("launcher/refused-resources") {
    const scratch folder;
    const outcome result =
        run({{"/usr/bin/prlimit", "--as=8000000000", "--nofile=200", subject().folder + "/java", "-Xmx200m", "-cp",
              classes, "launcher.Troubled", "exhaust", folder.write("file", "")}});
    CHECK(result.ending == "exit 0");
    CHECK_THAT(result.out, Contains("Map failed\nunable to create native thread") && Contains("true\n1000000\n"));
}

TEST_CASE("launcher/hierarchy-limits") {
    for (const auto& [shape, what] : {std::pair{"chain", "superclasses"}, {"lattice", "superinterfaces"}}) {
        const outcome result = run(subject().launch(
            {{"@" VMKIT_JAVA_SOURCE_DIR "/support/asm.options", "-cp", classes, "linking.DeepHierarchies", shape}}));
        CHECK_THAT(result.err, Contains("LinkageError") && Contains(std::string{"more than 2048 "} + what));
    }
}

TEST_CASE("launcher/modules") {
    const scratch folder;
    run_tool("javac",
             {"-d", folder.path + "/echo", folder.write("module-info.java", "module echo {}"), sources + "/Echo.java"});
    same_as_hotspot({{"-p", folder.path, "-m", "echo/launcher.Echo", "argument"}});
    same_as_hotspot(
        {{"--module-path", folder.path, "--add-modules", "java.sql", "--add-reads", "echo=java.sql", "--add-exports",
          "java.base/sun.nio.ch=echo", "--add-opens=java.base/java.lang=echo", "--module", "echo/launcher.Echo"}});
    same_as_hotspot({echo({"--limit-modules", "java.logging"})});
    same_as_hotspot({{"--patch-module", "java.sql=" + folder.path + "/echo", "-m", "java.sql/launcher.Echo"}});
    same_as_hotspot({{"--list-modules"}});
    // HotSpot ends the process here. vmkit returns an error to its host, and the launcher says so on stderr.
    comparison{{{"-m", "missing/launcher.Echo"}}, 1, false}.check(subject());
}

TEST_CASE("launcher/argument-file") {
    const scratch folder;
    const std::string text =
        "# comment\r\n\"-Dgreeting=two words\"\r\n-cp \"" + classes + "\"\r\nlauncher.Echo first\r\n";
    same_as_hotspot({{"@" + folder.write("arguments", text), "second"}});
}

TEST_CASE("launcher/environment") {
    const std::string variable = "JAVA_TOOL_OPTIONS=-ea  -Dgreeting='from the environment' -Xss2m";
    same_as_hotspot({.arguments = echo({}), .environment = {variable}});
    same_as_hotspot({.arguments = echo({"-Dgreeting=command line", "-da"}), .environment = {variable}});
}

TEST_CASE("launcher/missing-main") {
    same_as_hotspot({{"-cp", classes, "no.Such"}}, 1);
    same_as_hotspot({{"-cp", classes, "support.Report"}}, 1);
}

TEST_CASE("launcher/sizes-and-assertions") {
    same_as_hotspot({echo({"-Xms8m", "-Xmx1G", "-Xss1024k", "-Xint", "-esa"})});
    same_as_hotspot({echo({"-enableassertions", "-Xmx67108864"})});
}

TEST_CASE("launcher/bad-options") {
    for (const std::string option : {"-XX:+NoSuchOption", "-Xnosuchoption", "--no-such-option", "-Xmx12q", "-Xss-1"}) {
        const outcome result = run(subject().launch({echo({option})}));
        CAPTURE(option);
        CHECK(result.ending == "exit 1");
        CHECK_THAT(result.err, Contains(option.starts_with("-XX:+") ? option.substr(5) : option));
        CHECK_THAT(result.out, !Contains("arguments:"));
    }
}

TEST_CASE("launcher/ignored-option") {
    const outcome result = succeed(subject(), echo({"-XX:+UseG1GC"}));
    CHECK(result.out == succeed(hotspot(), echo({})).out);
    CHECK_THAT(result.err, Contains("UseG1GC"));
    CHECK(std::count(result.err.begin(), result.err.end(), '\n') == 1);
}

TEST_CASE("launcher/version") { CHECK_THAT(succeed(subject(), {"-version"}).err, Contains("version \"17")); }

TEST_CASE("launcher/verbose-class") {
    const std::string log = succeed(subject(), echo({"-verbose:class"})).out;
    CHECK_THAT(log, Contains("java.lang.Object") && Contains("launcher.Echo"));
    CHECK(log.find("java.lang.Object") < log.find("launcher.Echo"));
    CHECK_THAT(log, !Contains("java.sql.Date"));
}

TEST_CASE("launcher/log-files") {
    const scratch folder;
    const std::string log = folder.write("classes.log", "an earlier run\n");
    const auto text_of = [](const std::string& path) {
        std::string text;
        std::getline(std::ifstream{path}, text, '\0');
        return text;
    };
    CHECK_THAT(succeed(subject(), echo({"-Xlog:class+load:file=" + log})).out, !Contains("class,load"));
    CHECK_THAT(text_of(log), Catch::StartsWith("an earlier run\n") && Contains("[class,load] launcher.Echo"));

    succeed(subject(), echo({"-Xlog:class+load:" + log + ":uptime:filecount=2,filesize=4k"}));
    CHECK(std::distance(fs::directory_iterator{folder.path}, {}) == 3);
    for (const char* suffix : {"", ".0", ".1"}) CHECK(fs::file_size(log + suffix) < 5000);

    const outcome full =
        succeed(subject(), {"-Xlog:gc:stderr", "-Xmx32m", "-cp", classes, "launcher.Troubled", "overfill"});
    CHECK_THAT(full.err, Contains("[gc] GC(0)"));
    CHECK_THAT(run(subject().launch({echo({"-Xloggc:" + log + "/gc.log"})})).err, Contains("gc.log: Not a directory"));
}

TEST_CASE("launcher/final-flags") {
    const words options{"-XX:MaxRAM=1g", "-XX:MaxRAMPercentage=50", "-XX:+PrintFlagsFinal", "-version"};
    for (const vm* machine : {&hotspot(), &subject()}) {
        CHECK_THAT(succeed(*machine, options).out, Contains(" MaxHeapSize" + std::string(30, ' ') + "= 536870912 "));
    }
}

TEST_CASE("launcher/print-compilation") {
    const words hot_program{"-XX:+PrintCompilation", "-cp", classes, "launcher.Spin"};
    CHECK_THAT(succeed(subject(), hot_program).out, Contains("hotMethod") && !Contains("coldMethod"));
    CHECK_THAT(succeed({"xint", subject().folder, {"-Xint"}}, hot_program).out, !Contains("hotMethod"));
    CHECK_THAT(succeed(named("xcomp"), hot_program).out, Contains("coldMethod"));
}

TEST_CASE("launcher/perf-map") {
    const outcome result = succeed(subject(), {"-XX:+PerfMap", "-cp", classes, "launcher.Spin"});
    const fs::path path = "/tmp/perf-" + std::to_string(std::stol(result.out)) + ".map";  // Where perf looks.
    std::ifstream map{path};
    fs::remove(path);
    bool names_hot_method = false;
    for (std::string line; std::getline(map, line);) {
        CHECK_THAT(line, Catch::Matches("(0x)?[0-9a-f]+ (0x)?[0-9a-f]+ .+"));
        names_hot_method |= line.find("hotMethod") != std::string::npos;
    }
    CHECK(names_hot_method);
}

TEST_CASE("launcher/reports-at-exit") {
    const words reports{"-XX:NativeMemoryTracking=summary", "-XX:+PrintNMTStatistics", "-XX:+CITime", "-Xbatch"};
    const std::string out = succeed({"reporting", subject().folder, reports}, {"-cp", classes, "launcher.Exit"}).out;
    for (const std::string part : {"Java Heap", "Metaspace", "Code", "Java Stacks", "Compiler Arenas"}) {
        CHECK_THAT(out, Catch::Matches("[^]*- " + part + " \\([a-z]+=[0-9]+KB, peak=[1-9][0-9]*KB\\)[^]*"));
    }
    CHECK_THAT(out, Contains("remove_allocations"));
    CHECK_THAT(succeed(subject(), echo({"-XX:+PrintNMTStatistics"})).err, Contains("NativeMemoryTracking"));
}

TEST_CASE("launcher/fatal-error") {
    const auto end_by = [](const char* way) {
        return run(
            subject().launch({{"-Djava.library.path=" VMKIT_JAVA_BUILD_DIR, "-cp", classes, "launcher.Fatal", way}}));
    };
    const outcome result = end_by("giving-up");
    CHECK(result.ending == "signal 6");
    CHECK_THAT(result.out + result.err, Contains("the native code gives up"));

    for (const char* way : {"overflow", "overflow-in-thread"}) {
        CHECK_THAT(end_by(way).err, Contains("fatal signal SIGSEGV") && Contains("at launcher/Fatal.recurse"));
    }
}

TEST_CASE("launcher/invocation-interface") {
    const auto host = [](const std::string& library) {
        return run({.arguments = {VMKIT_JAVA_BUILD_DIR "/jni_host", library, "-Djava.class.path=" + classes},
                    .environment = {"JAVA_HOME=" VMKIT_JAVA_HOME}});
    };
    const outcome expected = host(VMKIT_JAVA_HOME "/lib/server/libjvm.so");
    REQUIRE(expected.ending == "exit 0");
    const outcome actual = host(subject().folder + "/libjvm.so");
    INFO(actual.err);
    CHECK(actual.ending == expected.ending);
    CHECK(actual.out == expected.out);
}

}  // namespace
}  // namespace java_tests
