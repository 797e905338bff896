#include <stop_token>
#include <string>

#include <catch2/catch.hpp>

#include "support.hpp"

namespace limit_tests {

TEST_CASE("a deadline cancels the library's long computations") {
    embed::jvm& vm = shared_vm();
    const embed::class_ref library = vm.find_class("Library");
    for (const char* const name :
         {"match", "replace", "scan", "filter", "power", "scale", "sum", "draw", "search", "copy"}) {
        CAPTURE(name);
        for (const auto time : {10ms, 100ms}) {
            CHECK(stop_of(vm, within(time), [&] { library.call<void>(name); }) == embed::stop_reason::deadline);
        }
    }
    const embed::ref<> text = vm.to_java(std::string(80, 'a'));
    CHECK(stop_of(vm, within(20ms), [&] { text.call("matches", "(.*a){40}b"); }));
    CHECK(text.call<bool>("matches", "(.*a){4}"));
}

TEST_CASE("a sort is cancelled only where it loses no element") {
    embed::jvm& vm = shared_vm();
    const embed::class_ref library = vm.find_class("Library");
    const auto cancel = [&](const char* name) {
        const std::stop_source source;
        library.bind("requestStop", [source] { std::stop_source{source}.request_stop(); });
        return stop_of(vm, {.stop_token = source.get_token()}, [&] { library.call<void>(name); });
    };
    CHECK(cancel("sortNumbers"));
    CHECK(library.call<bool>("numbersAreUnsortedButWhole"));
    CHECK(cancel("sortDecimals"));
    CHECK(library.call<bool>("decimalsAreSorted"));
}

}  // namespace limit_tests
