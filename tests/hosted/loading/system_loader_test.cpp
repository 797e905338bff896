#include <cstdlib>
#include <filesystem>

#include <catch2/catch.hpp>

#include <vmkit/support/startup_error.hpp>

#include "made_loader.hpp"

namespace loading_tests {

TEST_CASE("a VM names the jar that it cannot open", "[.alone]") {
    CHECK_THROWS_MATCHES(boot_planned_vm({}, parent_first<jar<"no such.jar">>{}.plan()), startup_error,
                         Catch::Message("Error occurred during initialization of VM\n"
                                        "Cannot open the jar \"no such.jar\": No such file or directory"));
}

TEST_CASE("the system loader has its sources and no others", "[.alone]") {
    const scratch_folder folder;
    const std::string unlisted = write_folder(folder, "unlisted", {class_named("OnClassPath")});
    const parent_first policy{memory{class_named("p/A"), {"r", "text"}}, directory<VMKIT_TEST_CLASSES>{}};
    const auto vm = boot_planned_vm({.class_path = {unlisted}}, policy.plan());

    CHECK(ask_probe("isDefiner", nullptr, "Probe") == "true");
    CHECK(ask_probe("definer", nullptr, "OnClassPath") == missing("OnClassPath"));
    CHECK(ask_probe("texts", nullptr, "r") == "[text]");
    CHECK(ask_probe("afterClosing", nullptr, "r") == "text");
    CHECK(ask_probe("isDefiner", nullptr, "p.A") == "true");
    CHECK(made_loader{parent_first{memory{}}}("definer", "p.A") == missing("p.A"));
}

TEST_CASE("in an ASCII locale a jar with an accent opens and a directory says why not", "[.alone]") {
    ::setenv("LC_ALL", "C", 1);
    const auto vm = boot_vm();
    const scratch_folder folder;
    const std::string path = folder.path() + "/é.jar";
    std::filesystem::copy_file(VMKIT_JAVA_HOME "/lib/jrt-fs.jar", path);

    CHECK_THAT(made_loader{parent_first{jar{path}}}("text", "META-INF/MANIFEST.MF"),
               Catch::StartsWith("Manifest-Version"));
    CHECK_THROWS_WITH(made_loader{parent_first{directory{folder.path()}}}, Catch::EndsWith("use a UTF-8 one"));
}

}  // namespace loading_tests
