// The JDK home beside a libjvm.so: nothing that starts from it runs another VM.

#include <catch2/catch.hpp>

#include "launching.hpp"

namespace java_tests {
namespace {

std::string home() { return subject().folder + "/home"; }

/// What -version prints.
auto names_vmkit() { return Catch::Contains("vmkit 64-Bit VM"); }

TEST_CASE("home/vm-types") {
    const scratch folder;
    for (const std::string type : {"-server", "-client"}) {
        CHECK_THAT(succeed(subject(), {type, "-version"}).err, names_vmkit());
        CHECK_THAT(succeed(subject(), {'@' + folder.write("arguments", type), "-version"}).err, names_vmkit());
        CHECK_THAT(succeed(subject().launch({{"-version"}, {"JDK_JAVA_OPTIONS=" + type}})).err, names_vmkit());
    }
}

TEST_CASE("home/tools") {
    for (const fs::directory_entry& tool : fs::directory_iterator{VMKIT_JAVA_HOME "/bin"}) {
        const std::string name = tool.path().filename();
        CHECK_THAT(succeed({{home() + "/bin/" + name, name == "java" ? "-version" : "-J-version"}}).err, names_vmkit());
    }
}

TEST_CASE("home/children") {
    CHECK_THAT(succeed(subject(), surroundings("server-child")).out, names_vmkit());
    const vm by_flag{"altjvm", hotspot().folder, {"-XXaltjvm=" + subject().folder}};
    CHECK_THAT(succeed(by_flag, surroundings("server-child")).out, names_vmkit());

    const scratch homeless;
    fs::copy(subject().folder + "/libjvm.so", homeless.path);
    CHECK_THAT(succeed({"bare", hotspot().folder, {"-XXaltjvm=" + homeless.path}}, surroundings("child")).out,
               names_vmkit());
    CHECK_THAT(succeed(subject().launch({{"-version"}, {"JDK_ALTERNATE_VM=" + homeless.path}})).err,
               Catch::Contains("JDK_ALTERNATE_VM has replaced"));
}

TEST_CASE("home/moved") {
    const scratch folder;
    fs::copy(subject().folder, folder.path, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    CHECK(fs::canonical(folder.path + "/home/lib/server/libjvm.so") == folder.path + "/libjvm.so");
    for (const std::string locale : {"C.UTF-8", "C"}) {
        const command what = vm{"moved", folder.path}.launch({surroundings("server-child"), {"LC_ALL=" + locale}});
        CHECK_THAT(succeed(what).out, names_vmkit());
    }
}

TEST_CASE("home/jlink") {
    const scratch folder;
    const vm image{"image", folder.path + "/image/bin"};
    succeed({{home() + "/bin/jlink", "--add-modules", "java.management", "--add-options=-Dword=ab", "--output",
              folder.path + "/image"}});
    CHECK_THAT(succeed(image, surroundings("server-child")).out, names_vmkit());
    CHECK_THAT(succeed(image, surroundings("word")).out, Catch::StartsWith("[97, 98]\n"));
}

}  // namespace
}  // namespace java_tests
