#include <memory>
#include <stdexcept>
#include <thread>

#include <catch2/catch.hpp>

#include <vmkit/loading/sources.hpp>
#include <vmkit/testing/source_contract.hpp>

#include "../../../examples/sources/greeters.hpp"
#include "contract_vm.hpp"
#include "contracts/nameless.hpp"
#include "unit/scratch_folder.hpp"

using namespace vmkit;
using testing::check_source;

namespace {

using answer = std::optional<loading::bytes>;

template <class Read>
struct source_of {
    Read reads;

    static std::string name() { return "mine"; }
    answer read(std::string_view path) const { return reads(path); }
};

template <class Read>
std::string broken_by(Read reads) {
    return check_source(source_of<Read>{reads}, {"a"}).text();
}

struct changed_by_copying {
    changed_by_copying() = default;
    changed_by_copying(const changed_by_copying& other) : copies{other.copies + 1} {}

    answer operator()(std::string_view path) const {
        return path == "a" ? answer{loading::bytes(copies)} : std::nullopt;
    }

    std::size_t copies = 0;
};

}  // namespace

TEST_CASE("lawful sources keep the contract") {
    require_contract_vm();
    const scratch_folder folder;
    folder.write("p/a b.txt", "text");
    const loading::memory files{{"a", "one"}, {"b/é", loading::bytes{}}};
    const auto twice = [](std::string_view, const loading::bytes& content) {
        return loading::bytes(2, content.size());
    };

    CHECK(check_source(files, {"a", "b/é"}).text() == "");
    CHECK(check_source(loading::directory{folder.path()}, {"p/a b.txt"}).text() == "");
    CHECK(check_source(loading::jar{VMKIT_JAVA_HOME "/lib/jrt-fs.jar"}, {"META-INF/MANIFEST.MF"}).text() == "");
    CHECK(check_source(loading::transformed{loading::directory{folder.path()}, twice}, {"p/a b.txt"}).text() == "");
    CHECK(check_source(loading::filtered{files, [](std::string_view path) { return path == "a"; }}, {"a"}).text() ==
          "");
    CHECK(check_source(example::greeters{}, {"hello/Ada.class"}).text() == "");
}

TEST_CASE("the contract catches the other sources") {
    require_contract_vm();
    const auto if_a = [](std::string_view path, std::uint8_t byte) { return path == "a" ? answer{{byte}} : answer{}; };

    CHECK(broken_by([](std::string_view) { return answer{}; }) == "it gives the files that it has\n");
    CHECK(broken_by([](std::string_view) { return answer{loading::bytes{}}; }) ==
          "it gives nothing for a file that it lacks\n");
    CHECK(broken_by([&, calls = std::make_shared<int>()](std::string_view path) { return if_a(path, ++*calls); }) ==
          "it gives the same answer each time, from a copy too\n");
    CHECK(broken_by([&, owner = std::this_thread::get_id()](std::string_view path) {
              return if_a(path, owner == std::this_thread::get_id());
          }) == "it gives the same answer to several threads\n");
    CHECK(broken_by(changed_by_copying{}) == "it gives the same answer each time, from a copy too\n");
    CHECK(check_source(nameless<loading::memory>{}, {}).text() == "it has a name\n");

    const auto by_thread = [owner = std::this_thread::get_id()](std::string_view, const loading::bytes&) {
        return loading::bytes{owner == std::this_thread::get_id()};
    };
    const loading::jar tools{VMKIT_JAVA_HOME "/lib/jrt-fs.jar"};
    CHECK(check_source(loading::transformed{tools, by_thread}, {"META-INF/MANIFEST.MF"}).text() ==
          "it gives the same answer to several threads\n");
    CHECK_THAT(broken_by([](std::string_view) -> answer { throw std::out_of_range{"no such key"}; }),
               Catch::StartsWith("it throws only if it cannot tell") && Catch::Contains("no such key"));
}
