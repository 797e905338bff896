#include <catch2/catch.hpp>

#include <vmkit/loading/standard.hpp>
#include <vmkit/testing/loading_contract.hpp>

using namespace vmkit;

namespace {

struct plug_ins_first : loading::standard {
    static void configure(options& settings) {
        settings.class_path.insert(settings.class_path.begin(), "plug-ins.jar");
        settings.properties.push_back({"java.system.class.loader", "PlugInLoader"});
    }
};

struct own_class_path : loading::standard {
    static void configure(options& settings) { settings.class_path = {"mine.jar"}; }
};

struct own_properties : loading::standard {
    static void configure(options& settings) { settings.properties = {{"java.system.class.loader", "Mine"}}; }
};

}  // namespace

TEMPLATE_TEST_CASE("a lawful loading policy keeps the contract", "", loading::standard, plug_ins_first) {
    CHECK(testing::check_loading<TestType>().text() == "");
}

TEST_CASE("the contract catches a loading policy that drops what the user gave") {
    CHECK(testing::check_loading<own_class_path>().text() == "it keeps the user's class path\n");
    CHECK(testing::check_loading<own_properties>().text() == "it keeps the user's properties\n");
}
