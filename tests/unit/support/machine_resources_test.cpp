#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <catch2/catch.hpp>
#include <thread>
#include <vmkit/support/machine_resources.hpp>

TEST_CASE("usable processors follow the affinity mask") {
    unsigned processors = 0;
    std::thread{[&processors] {
        cpu_set_t only_this{};
        CPU_SET(sched_getcpu(), &only_this);
        if (sched_setaffinity(0, sizeof only_this, &only_this) == 0) processors = vmkit::usable_processors(true);
    }}.join();
    CHECK(processors == 1);
}

TEST_CASE("the soft limit on open files rises to the hard one") {
    rlimit before{};
    REQUIRE(getrlimit(RLIMIT_NOFILE, &before) == 0);
    rlimit files{.rlim_cur = 100, .rlim_max = before.rlim_max};
    REQUIRE(setrlimit(RLIMIT_NOFILE, &files) == 0);
    CHECK(vmkit::raise_open_file_limit());
    REQUIRE(getrlimit(RLIMIT_NOFILE, &files) == 0);
    CHECK(files.rlim_cur == before.rlim_max);
}

TEST_CASE("usable memory is some of the machine's") {
    CHECK(vmkit::usable_memory(true) > 0);
    CHECK(vmkit::usable_memory(true) <= vmkit::usable_memory(false));
    CHECK(vmkit::usable_memory(false) == static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)));
}
