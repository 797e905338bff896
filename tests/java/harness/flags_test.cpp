// HotSpot's flags, as HotSpot itself lists them.

#include <catch2/catch.hpp>

#include <algorithm>
#include <sstream>

#include "launching.hpp"

namespace java_tests {
namespace {

/// Each flag that HotSpot lists with these options, with the value that it has there.
words flags_of_hotspot(words options) {
    options.insert(options.end(), {"-Xmx256m", "-XX:+PrintFlagsFinal", "-version"});
    std::istringstream listing{succeed(hotspot(), options).out};
    words flags;
    for (std::string line; std::getline(listing, line);) {
        std::string type;
        std::string name;
        std::string equals;
        std::string setting;
        if (!(std::istringstream{line} >> type >> name >> equals >> setting)) continue;
        if (type == "bool") {
            flags.push_back((setting == "true" ? "-XX:+" : "-XX:-") + name);
        } else {
            flags.push_back("-XX:" + name + '=' + (setting.starts_with('{') ? "" : setting));
        }
    }
    return flags;
}

TEST_CASE("flags/all-of-hotspots") {
    for (const words& keys : {words{}, words{"-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions"}}) {
        const words flags = flags_of_hotspot(keys);
        REQUIRE(flags.size() > 500);
        words arguments = flags;
        arguments.emplace_back("-version");
        std::istringstream lines{succeed({"unlocked", subject().folder, keys}, arguments).err};

        // A flag draws at most one line, in its turn. The rest is what -version prints.
        auto next = flags.begin();
        for (std::string line; std::getline(lines, line) && !line.starts_with("openjdk version");) {
            CAPTURE(line);
            next = std::find_if(next, flags.end(), [&](const std::string& flag) {
                return line.starts_with("vmkit warning: ignoring " + flag + ": ");
            });
            REQUIRE(next++ != flags.end());
        }
    }
}

TEST_CASE("flags/same-verdicts") {
    for (const std::string flag :
         {"-XX:+SafepointALot", "-XX:hashCode=1", "-XX:+UseConcMarkSweepGC", "-XX:+TraceBytecodes", "-XX:G1Size=1",
          "-XX:UseG1GC", "-XX:GCTimeRatio=1.5", "-XX:Flags=missing", "-XX:VMOptionsFile=missing",
          "-XX:+TraceSuspendWaitFailures", "-XX:DefaultMaxRAMFraction=8", "-XX:ErrorFile:=log",
          "-XX:CompileCommand=log", "-Xinternalversion", "-Xlog:help", "-Xlog:async", "-Xfuture", "-native"}) {
        CAPTURE(flag);
        CHECK(run(subject().launch({{flag, "-version"}})).ending == run(hotspot().launch({{flag, "-version"}})).ending);
    }
}

TEST_CASE("flags/files") {
    const scratch folder;
    const std::string settings = folder.write("settings", "# One frame\r\nMaxJavaStackTraceDepth=1\r\n");
    const std::string options = folder.write("options", "-ea\r\n'-XX:Flags=" + settings + "'\r\n-Dword=\"a b\"\r\n");
    for (const char* topic : {"trace", "word"})
        same_as_hotspot({surroundings(topic, {"-XX:VMOptionsFile=" + options})});
}

TEST_CASE("flags/message-stream") {
    const auto printed = [](const std::string& stream) {
        return succeed(subject(),
                       {"-XX:+DisplayVMOutputTo" + stream, "-XX:+UseG1GC", "-XX:+PrintCommandLineFlags", "-version"});
    };
    CHECK_THAT(printed("Stdout").out, Catch::Contains("ignoring -XX:+UseG1GC") && Catch::Contains("-XX:MaxHeapSize="));
    CHECK(printed("Stderr").out.empty());
}

TEST_CASE("flags/chosen") {
    CHECK(succeed(subject(), {"-XX:MaxRAM=1g", "-Xss2m", "-XX:+PrintCommandLineFlags", "-version"}).out ==
          "-XX:MaxHeapSize=268435456 -XX:ThreadStackSize=2048\n");
}

TEST_CASE("flags/initial-heap") {
    const auto listing = [](const std::string& flag) {
        return succeed(subject(), {"-XX:MaxRAM=1g", flag, "-XX:+PrintFlagsFinal", "-version"}).out;
    };
    const std::string initial_size = " InitialHeapSize" + std::string(26, ' ') + "= ";
    CHECK_THAT(listing("-XX:InitialRAMFraction=8"), Catch::Contains(initial_size + "134217728 "));
    CHECK_THAT(listing("-XX:InitialRAMPercentage=90"), Catch::Contains(initial_size + "268435456 "));
}

TEST_CASE("flags/passes") {
    const auto passes_run = [](words options) {
        options.insert(options.end(), {"-XX:+CITime", "-Xbatch", "-cp", classes, "launcher.Exit"});
        return succeed(subject(), options).out;
    };
    const std::string all = passes_run({"-XX:-DoEscapeAnalysis", "-XX:+DoEscapeAnalysis"});
    const std::string fewer =
        passes_run({"-XX:-DoEscapeAnalysis", "-XX:-EliminateLocks", "-XX:-RangeCheckElimination", "-XX:-UseSuperWord"});
    for (const char* pass : {"remove_allocations", "remove_locks", "remove_range_checks", "vectorize_loops"}) {
        CHECK_THAT(all, Catch::Contains(pass));
        CHECK_THAT(fewer, !Catch::Contains(pass) && Catch::Contains("simplify"));
    }
}

TEST_CASE("flags/stack-traces") {
    same_as_hotspot({surroundings("trace", {"-XX:-StackTraceInThrowable"})});
    same_as_hotspot({surroundings("trace", {"-XX:+UnlockDiagnosticVMOptions", "-XX:+ShowHiddenFrames"})});
}

}  // namespace
}  // namespace java_tests
