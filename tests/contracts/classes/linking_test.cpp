#include <catch2/catch.hpp>

#include <vmkit/linking/lazy.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/resolution.hpp>
#include <vmkit/testing/linking_contract.hpp>

#include "test_vm.hpp"

using namespace vmkit;

namespace {

/// Resolves every class that a pool names.
template <bool Initializes, bool Catches>
struct resolving : linking::lazy {
    static void class_linked(thread& self, java_class& linked) {
        const classfile::constant_pool& pool = linked.file->pool;
        for (std::size_t index = 1; index < pool.size(); ++index) {
            if (pool.tag(index) != classfile::constant_tag::class_) continue;
            try {
                java_class& named = resolve_class(self, linked, index);
                if (Initializes && &named != &linked) initialize_class(self, named);
            } catch (const java_exception&) {
                if (!Catches) throw;
                take_exception(self);
            }
        }
    }
};

using careful = resolving<false, true>;
using initializing = resolving<true, true>;
using throwing = resolving<false, false>;

}  // namespace

TEST_CASE("the contract passes lawful linking policies, and catches the others") {
    CHECK(testing::check_linking<linking::lazy>().text() == "it is checked on a thread of a running VM\n");

    const test_vm vm{{}};
    CHECK(testing::check_linking<linking::lazy>().text() == "");
    CHECK(testing::check_linking<careful>().text() == "");
    CHECK(testing::check_linking<initializing>().text() == "it initialises no class\n");
    CHECK(testing::check_linking<throwing>().text() == "it throws nothing, and leaves no exception pending\n");
}
