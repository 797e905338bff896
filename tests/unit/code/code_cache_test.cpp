#include <sys/wait.h>
#include <unistd.h>

#include <vector>

#include <catch2/catch.hpp>

#include <vmkit/compiler/broker/code_cache.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/plain_text.hpp>

using namespace vmkit;
using compiler::code_cache;

namespace {

/// `mov eax, answer; ret`, padded to `size` bytes.
std::vector<std::uint8_t> returning(std::uint8_t answer, std::size_t size = 6) {
    std::vector<std::uint8_t> bytes{0xb8, answer, 0, 0, 0, 0xc3};
    bytes.resize(size);
    return bytes;
}

int run(address_range code) { return reinterpret_cast<int (*)()>(code.begin)(); }

}  // namespace

TEST_CASE("installed code is aligned, lies below 2 GiB, and still runs after much more has come") {
    code_cache cache{0, false};
    std::vector<address_range> installed;
    for (std::uint8_t answer = 0; answer < 100; ++answer) installed.push_back(*cache.install(returning(answer, 5001)));
    for (int answer = 0; answer < 100; ++answer) {
        CHECK(installed[answer].begin % 32 == 0);
        CHECK(installed[answer].end <= 2 * gibibyte);
        CHECK(run(installed[answer]) == answer);
    }
}

TEST_CASE("a full code cache refuses, and reuses what is released") {
    code_cache cache{page_size, false};
    const address_range first = *cache.install(returning(1, page_size / 2));
    const address_range second = *cache.install(returning(2, page_size / 2));
    CHECK_FALSE(cache.install(returning(3)));
    CHECK(run(first) == 1);

    cache.release(first);
    cache.release(second);
    CHECK(run(cache.install(returning(4, page_size)).value()) == 4);
}

TEST_CASE("no mapping is both writable and executable") {
    code_cache cache{page_size, false};
    CHECK(run(*cache.install(returning(1))) == 1);
    const std::vector<std::string> mappings = plain_text::read_lines("/proc/self/maps");
    REQUIRE_FALSE(mappings.empty());
    for (const std::string& mapping : mappings) CHECK_THAT(mapping, !Catch::Contains(" rwx"));
}

TEST_CASE("after a fork, parent and child each have code of their own") {
    code_cache cache{page_size, false};
    const address_range shared = *cache.install(returning(1));
    const pid_t child = ::fork();
    if (child == 0) {
        const int before = run(shared);
        cache.release(shared);
        ::_exit(10 * before + run(*cache.install(returning(2))));
    }
    cache.release(shared);
    const address_range own = *cache.install(returning(3));
    int status = 0;
    REQUIRE(::waitpid(child, &status, 0) == child);
    CHECK(WEXITSTATUS(status) == 12);
    CHECK(run(own) == 3);
}

TEST_CASE("with a perf map, no address gets a second name") {
    code_cache cache{page_size, true};
    ::unlink(formatted("/tmp/perf-{}.map", ::getpid()).c_str());
    const address_range first = *cache.install(returning(1));
    cache.release(first);
    CHECK(cache.install(returning(2))->begin >= first.end);
}

TEST_CASE("the perf map has one line for each piece of code") {
    const std::string path = formatted("/tmp/perf-{}.map", ::getpid());
    code_cache cache{page_size, true};
    cache.add_to_perf_map({0x1000, 0x1020}, "A.two\nlines");
    cache.add_to_perf_map({0xabc0, 0xac00}, "B.run()V");
    CHECK(plain_text::read_lines(path) == std::vector<std::string>{"1000 20 A.two lines", "abc0 40 B.run()V"});
    ::unlink(path.c_str());
}
