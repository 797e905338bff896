// What a VM takes from its process: the locale, limits, processors, and the signals of tools.

#include <catch2/catch.hpp>

#include "launching.hpp"

namespace java_tests {
namespace {

TEST_CASE("system/locale") {
    const scratch folder;
    const std::string koi8_word = "\xc4\xcf\xcd";
    succeed({{"/usr/bin/localedef", "--inputfile=ru_RU", "--charmap=KOI8-R", folder.path + "/koi8"}});
    for (const std::string locale : {"koi8", "C", "C.UTF-8"}) {
        const std::string word = locale == "koi8" ? koi8_word : "é🍰";
        same_as_hotspot({surroundings("word", {"-Dword=" + word}), {"LOCPATH=" + folder.path, "LC_ALL=" + locale}});
    }

    const std::string link = folder.path + '/' + koi8_word;
    fs::create_directory_symlink(classes, link);
    same_as_hotspot({{"-cp", link, "launcher.Echo"}, {"LOCPATH=" + folder.path, "LC_ALL=koi8"}});
}

TEST_CASE("system/open-files") {
    for (const auto& [flag, limit] :
         {std::pair{"-XX:+MaxFDLimit", "900\n"}, {"-XX:-MaxFDLimit", "100\n"}, {"-ea", "900\n"}}) {
        const words prlimit{"/usr/bin/prlimit", "--nofile=100:900", subject().folder + "/java", flag};
        CHECK(succeed({surroundings("open-files", prlimit)}).out == limit);
    }
}

TEST_CASE("system/processors") { same_as_hotspot({surroundings("processors")}); }

TEST_CASE("system/attach-without-signals") {
    CHECK(succeed(subject(), surroundings("jcmd", {"-Xrs"})).out == "true\n");
    CHECK(succeed(subject(), surroundings("jcmd", {"-Xrs", "-XX:+DisableAttachMechanism"})).out == "false\n");
}

TEST_CASE("system/leftover-trigger") {
    CHECK_THAT(succeed(subject(), surroundings("trigger", {"-XX:+PrintClassHistogram"})).out,
               Catch::StartsWith("true\n") && Catch::Contains("launcher.Surroundings.quitBesideTrigger(") &&
                   Catch::Contains("#instances"));
}

}  // namespace
}  // namespace java_tests
