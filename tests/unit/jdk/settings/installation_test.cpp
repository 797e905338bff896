#include <dlfcn.h>

#include <catch2/catch.hpp>
#include <filesystem>
#include <map>
#include <unit/scoped_variable.hpp>
#include <unit/scratch_folder.hpp>
#include <vmkit/jdk/settings/installation.hpp>
#include <vmkit/jdk/settings/system_properties.hpp>

namespace {

using namespace vmkit;
using Catch::Contains;

struct mock_jdk : scratch_folder {
    explicit mock_jdk(const std::string& version) {
        write("release", "JAVA_VERSION_DATE=\"2021-09-14\"\r\nJAVA_VERSION=\"" + version + "\"\r\n");
        write("lib/modules", "");
        write("lib/libjava.so", "");
    }
};

std::map<std::string, std::string> properties_for(const options& settings, std::string_view compiler) {
    std::map<std::string, std::string> found;
    for (const auto& [key, value] : jdk::system_properties(settings, {"/jdk", "17.0.1+2"}, compiler)) {
        REQUIRE(found.emplace(key, value).second);
    }
    return found;
}

}  // namespace

TEST_CASE("the JDK is the option's, then JAVA_HOME's, then the build's") {
    const mock_jdk from_option{"17"};
    const mock_jdk from_variable{"17.0.2"};
    const scoped_variable java_home{"JAVA_HOME", from_variable.path().c_str()};
    CHECK(jdk::find_installation({.java_home = from_option.path() + "/lib/../"}).home == from_option.path());
    CHECK(jdk::find_installation({}).version == "17.0.2");

    const scoped_variable empty{"JAVA_HOME", ""};
    CHECK(jdk::find_installation({}).home == VMKIT_JAVA_HOME);
}

TEST_CASE("a loaded launcher's JDK comes before all others") {
    const mock_jdk other{"17"};
    void* const launcher = dlopen(VMKIT_JAVA_HOME "/lib/libjli.so", RTLD_LAZY | RTLD_GLOBAL);
    REQUIRE(launcher != nullptr);
    CHECK(jdk::find_installation({.java_home = other.path()}).home == VMKIT_JAVA_HOME);
    dlclose(launcher);
}

TEST_CASE("another release is refused by name") {
    const std::string version = GENERATE("1.8.0_392", "21.0.1", "170");
    const mock_jdk other{version};
    CHECK_THROWS_WITH(jdk::find_installation({.java_home = other.path()}),
                      "vmkit needs a JDK 17, but " + other.path() + " (from the java_home option) is JDK " + version);
}

TEST_CASE("a JDK with no release file tells its version through its class library") {
    const scratch_folder folder;
    std::filesystem::create_directory_symlink(VMKIT_JAVA_HOME "/lib", folder.path() + "/lib");
    CHECK_THAT(jdk::find_installation({.java_home = folder.path()}).version, Catch::Matches("17[-+.].+"));
}

TEST_CASE("a missing or partial JDK is refused with the cause") {
    const scratch_folder folder;
    CHECK_THROWS_WITH(jdk::find_installation({.java_home = folder.path() + "/gone"}),
                      Contains("/gone") && Contains("No such file"));
    CHECK_THROWS_WITH(jdk::find_installation({.java_home = folder.path()}), Contains("is not a JDK"));
    folder.write("release", "JAVA_VERSION=\"17.0.1\"\n");
    CHECK_THROWS_WITH(jdk::find_installation({.java_home = folder.path()}), Contains("lib/modules"));
}

TEST_CASE("the VM's properties come from the options and the JDK") {
    const scoped_variable libraries{"LD_LIBRARY_PATH", "/mine"};
    auto found = properties_for(
        {.class_path = {"a.jar", "", "b"}, .boot_class_path_append = {"x", "y"}, .module_patches = {{"m", {"p", "q"}}}},
        "baseline");
    CHECK(found["java.home"] == "/jdk");
    CHECK(found["java.class.path"] == "a.jar::b");
    CHECK(found["sun.boot.library.path"] == "/jdk/lib");
    CHECK(found["java.library.path"].starts_with("/mine:/usr/java/packages/lib:"));
    CHECK(found["java.vm.specification.version"] == "17");
    CHECK(found["jdk.boot.class.path.append"] == "x:y");
    CHECK(found["jdk.module.patch.0"] == "m=p:q");
    CHECK(found["java.vm.info"] == "mixed mode");
    CHECK(found["sun.management.compiler"] == "baseline");
}

TEST_CASE("a VM that compiles nothing names no compiler") {
    CHECK(properties_for({}, "").at("java.vm.info") == "interpreted mode");
    CHECK_FALSE(properties_for({}, "").contains("sun.management.compiler"));
    CHECK_FALSE(properties_for({.execution = execution_mode::interpreted}, "jit").contains("sun.management.compiler"));
}

TEST_CASE("the user's properties override paths but not the VM's identity") {
    auto found = properties_for({.properties = {{"java.library.path", "/first"},
                                                {"java.library.path", "/last"},
                                                {"sun.boot.library.path", "/more"},
                                                {"java.vm.vendor", "me"}}},
                                "");
    CHECK(found["java.library.path"] == "/last");
    CHECK(found["sun.boot.library.path"] == "/jdk/lib:/more");
    CHECK(found["java.vm.vendor"] == "vmkit");
}
