#include <catch2/catch.hpp>

#include <vmkit/loading/child_first.hpp>
#include <vmkit/loading/parent_first.hpp>
#include <vmkit/loading/standard.hpp>
#include <vmkit/testing/loading_contract.hpp>

#include "contract_vm.hpp"
#include "contracts/nameless.hpp"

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

struct fickle : loading::standard {
    loading::loader_plan plan() const {
        return {.order_of = [turn = 0](std::string_view) mutable { return static_cast<loading::order>(++turn % 2); }};
    }
};

struct orderless : loading::standard {
    loading::loader_plan plan() const { return {.order_of = nullptr}; }
};

/// Answers for every class, with bytes that are none.
struct greedy_source {
    static std::string name() { return "greedy"; }
    std::optional<loading::bytes> read(std::string_view) const { return loading::bytes{}; }
};

using from_jar = loading::child_first<loading::jar<VMKIT_JAVA_HOME "/lib/jrt-fs.jar">, loading::class_path>;

}  // namespace

TEMPLATE_TEST_CASE("a lawful loading policy keeps the contract", "", loading::standard, plug_ins_first) {
    CHECK(testing::check_loading<TestType>().text() == "");
}

TEST_CASE("the contract catches a loading policy that drops what the user gave") {
    CHECK(testing::check_loading<own_class_path>().text() == "it keeps the user's class path\n");
    CHECK(testing::check_loading<own_properties>().text() == "it keeps the user's properties\n");
}

TEMPLATE_TEST_CASE("a lawful planner keeps both contracts", "", loading::parent_first<>, loading::child_first<>,
                   from_jar) {
    require_contract_vm();
    CHECK(testing::check_loading<TestType>().text() == "");
    CHECK(testing::check_planner(TestType{}).text() == "");
}

TEST_CASE("the contracts catch the other planners") {
    require_contract_vm();
    CHECK(testing::check_loading<nameless<loading::parent_first<>>>().text() == "it has a name\n");
    CHECK(testing::check_loading<orderless>().text() == "its plan has an order\n");
    CHECK(testing::check_loading<fickle>().text() == "its order is the same each time\n");
    CHECK_THAT(testing::check_planner(loading::parent_first<loading::jar<"absent.jar">>{}).text(),
               Catch::StartsWith("its places open (Cannot open the jar \"absent.jar\""));
    CHECK(testing::check_planner(loading::child_first{greedy_source{}}).text() ==
          "its loader sees the parent's classes\n"
          "siblings define distinct classes, and their parent sees neither\n"
          "its loader asks first whom the plan says\n");
}

TEST_CASE("a policy is named as it is written") {
    CHECK(loading::parent_first<>::name() == "loading::parent_first<>");
    CHECK(loading::child_first<loading::jar<"a.jar">, loading::memory>::name() ==
          "loading::child_first<loading::jar<\"a.jar\">, loading::memory>");
}
