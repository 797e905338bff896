#include <future>

#include <catch2/catch.hpp>

#include <vmkit/linking/eager.hpp>
#include <vmkit/linking/lazy.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/testing/linking_contract.hpp>

#include "contract_vm.hpp"
#include "contracts/nameless.hpp"

using namespace vmkit;

namespace {

/// Hands each entry of one kind to `Action`, and ignores what that throws.
template <classfile::constant_tag Tag, auto Action>
struct for_each_entry : linking::lazy {
    static void class_linked(thread& self, java_class& linked) {
        for (std::size_t index = 1; index < linked.file->pool.size(); ++index) {
            try {
                if (linked.file->pool.tag(index) == Tag) Action(self, linked, index);
            } catch (const java_exception&) {
                take_exception(self);
            }
        }
    }
};

void initialize_named(thread& self, java_class& linked, std::uint16_t index) {
    initialize_class(self, require_class_for(self, linked, linked.file->pool.class_name(index)));
}

using initializing = for_each_entry<classfile::constant_tag::class_, initialize_named>;
using recording = for_each_entry<classfile::constant_tag::class_, resolve_class>;
using bootstrapping = for_each_entry<classfile::constant_tag::dynamic, resolve_constant>;

struct throwing : linking::lazy {
    static void class_linked(thread& self, java_class& linked) { require_class_for(self, linked, "Nowhere"); }
};

}  // namespace

TEMPLATE_TEST_CASE("a lawful linking policy keeps the contract", "", linking::lazy, linking::eager) {
    require_contract_vm();
    CHECK(testing::check_linking<TestType>().text() == "");
}

TEST_CASE("the contract catches the other linking policies") {
    require_contract_vm();
    CHECK(testing::check_linking<nameless<linking::lazy>>().text() == "it has a name\n");
    CHECK(testing::check_linking<initializing>().text() == "it initialises no class\n");
    CHECK(testing::check_linking<recording>().text() == "it records no failure\n");
    CHECK(testing::check_linking<bootstrapping>().text() == "it runs no bootstrap method\n");
    CHECK(testing::check_linking<throwing>().text() == "it throws nothing, and leaves no exception pending\n");
}

TEST_CASE("the linking contract says when it has no VM") {
    const testing::report elsewhere = std::async(std::launch::async, testing::check_linking<linking::lazy>).get();
    CHECK(elsewhere.text() == "it is checked on a thread of a running VM\n");
}

TEST_CASE("an early resolver resolves the members that exist, and no others") {
    require_contract_vm();
    thread& self = *thread::current();
    const running_scope running{self};
    const testing::linking_probe probe{self};
    linking::early_resolver early{self, *probe.user};

    std::string resolved;
    const classfile::constant_pool& pool = probe.user->file->pool;
    for (std::size_t index = 0; index <= pool.size(); ++index) {
        if (!early.resolve(index) || pool.tag(index) == classfile::constant_tag::class_) continue;
        resolved += formatted("{} ", pool.member_ref(index).name);
    }
    CHECK(resolved == "number run link ");
    CHECK(probe.used->state == class_state::loaded);
}
