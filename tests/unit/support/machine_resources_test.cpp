#include <sched.h>
#include <unistd.h>

#include <catch2/catch.hpp>
#include <thread>
#include <unit/scratch_folder.hpp>
#include <vmkit/support/machine_resources.hpp>

TEST_CASE("the tightest cgroup 2 limit on the way to the top holds") {
    const scratch_folder root;
    root.write("proc/self/cgroup", "0::/service/worker\n");
    root.write("sys/fs/cgroup/service/memory.max", "1048576\n");
    root.write("sys/fs/cgroup/service/cpu.max", "400000 100000\n");
    root.write("sys/fs/cgroup/service/worker/memory.max", "max\n");
    root.write("sys/fs/cgroup/service/worker/cpu.max", "150000 100000\n");

    const auto limits = vmkit::read_cgroup_limits(root.path());
    CHECK(limits.memory == 1048576U);
    CHECK(limits.processors == 2U);
}

TEST_CASE("a cgroup 1 container finds its limits at the top of each hierarchy") {
    const scratch_folder root;
    root.write("proc/self/cgroup", "5:memory:/docker/abc\n4:cpu,cpuacct:/docker/abc\n1:name=systemd:/docker/abc\n");
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "268435456\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");

    const auto limits = vmkit::read_cgroup_limits(root.path());
    CHECK(limits.memory == 268435456U);
    CHECK(limits.processors == 1U);
}

TEST_CASE("unlimited and absent cgroups set no limit") {
    const scratch_folder root;
    if (GENERATE(false, true)) {
        root.write("proc/self/cgroup", "3:cpu:/\n0::/\n");
        root.write("sys/fs/cgroup/memory.max", "max\n");
        root.write("sys/fs/cgroup/cpu.max", "max 100000\n");
        root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
        root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    }
    const auto limits = vmkit::read_cgroup_limits(root.path());
    CHECK_FALSE(limits.memory.has_value());
    CHECK_FALSE(limits.processors.has_value());
}

TEST_CASE("usable processors follow the affinity mask") {
    unsigned processors = 0;
    std::thread{[&processors] {
        cpu_set_t only_this{};
        CPU_SET(sched_getcpu(), &only_this);
        if (sched_setaffinity(0, sizeof only_this, &only_this) == 0) processors = vmkit::usable_processors();
    }}.join();
    CHECK(processors == 1);
}

TEST_CASE("usable memory is some of the machine's") {
    CHECK(vmkit::usable_memory() > 0);
    CHECK(vmkit::usable_memory() <= static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)));
}
