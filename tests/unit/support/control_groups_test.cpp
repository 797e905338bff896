#include <catch2/catch.hpp>
#include <string>
#include <unit/scratch_folder.hpp>
#include <vmkit/support/control_groups.hpp>

namespace {

/// The root of a mock file system.
struct mock_machine : scratch_folder {
    std::string mounts = "22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n";

    /// With no `controllers` it is of version 2.
    void mount(const std::string& group, const std::string& folder, const std::string& controllers = "") {
        mounts += "30 22 0:26 " + group + ' ' + folder + " rw,nosuid shared:9 - " +
                  (controllers.empty() ? "cgroup2 none rw,nsdelegate" : "cgroup none rw," + controllers) + '\n';
        write("proc/self/mountinfo", mounts);
    }

    vmkit::control_groups groups(const std::string& membership) const {
        write("proc/self/cgroup", membership);
        return vmkit::control_groups{path()};
    }
};

}  // namespace

TEST_CASE_METHOD(mock_machine, "the tightest cgroup 2 limit on the way to the top holds, as it changes") {
    mount("/", "/sys/fs/cgroup");
    write("sys/fs/cgroup/service/memory.max", "1048576\n");
    write("sys/fs/cgroup/service/cpu.max", "400000 100000\n");
    write("sys/fs/cgroup/service/worker/memory.max", "max\n");
    write("sys/fs/cgroup/service/worker/cpu.max", "150000 100000\n");
    const auto own = groups("0::/service/worker\n");
    CHECK(own.memory_limit() == 1048576U);
    CHECK(own.processor_limit() == 2U);

    write("sys/fs/cgroup/service/worker/cpu.max", "max 100000\n");
    CHECK(own.processor_limit() == 4U);
}

TEST_CASE_METHOD(mock_machine, "a group is found wherever its hierarchy is mounted, and from whichever group down") {
    mount("/pod-b", "/neighbour");
    mount("/pod", "/my\\040groups");
    write("neighbour/memory.max", "1\n");
    write("my groups/memory.max", "9000\n");
    write("my groups/a:b/memory.max", "5000\n");
    CHECK(groups("0::/pod/a:b\n").memory_limit() == 5000U);
    CHECK(groups("0::/pod\n").memory_limit() == 9000U);
    CHECK(groups("0::/pod-b\n").memory_limit() == 1U);
}

TEST_CASE_METHOD(mock_machine, "cgroup 1 has a mount for each list of controllers") {
    mount("/", "/groups/unified");
    mount("/docker/abc", "/groups/cpuset", "cpuset");
    mount("/docker/abc", "/groups/cpu,cpuacct", "cpu,cpuacct");
    mount("/docker/abc", "/groups/memory", "memory");
    write("groups/memory/memory.limit_in_bytes", "268435456\n");
    write("groups/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    write("groups/cpu,cpuacct/cpu.cfs_period_us", "100000\n");

    // In a cgroup namespace that began after the mounts, the group has another name.
    const std::string group = GENERATE("/docker/abc", "/");
    const auto own =
        groups("5:memory:" + group + "\n4:cpu,cpuacct:" + group + "\n3:cpuset:/\n1:name=systemd:/\n0::/\n");
    CHECK(own.memory_limit() == 268435456U);
    CHECK(own.processor_limit() == 1U);
}

TEST_CASE_METHOD(mock_machine, "cgroup 1 tells the memory limit of an ancestor that is out of sight") {
    mount("/task/box", "/memory", "memory");
    write("memory/memory.limit_in_bytes", "9223372036854771712\n");
    write("memory/memory.stat", "rss 7\nhierarchical_memory_limit 4096\nhierarchical_memsw_limit 8\n");
    CHECK(groups("2:memory:/task/box\n").memory_limit() == 4096U);
}

TEST_CASE_METHOD(mock_machine, "unlimited and unmounted cgroups set no limit") {
    if (GENERATE(false, true)) {
        mount("/", "/unified");
        mount("/", "/cpu", "cpu");
    }
    write("unified/memory.max", "max\n");
    write("unified/cpu.max", "max 100000\n");
    write("cpu/cpu.cfs_quota_us", "-1\n");
    write("cpu/cpu.cfs_period_us", "100000\n");
    const auto own = groups("3:cpu:/\n0::/\n");
    CHECK_FALSE(own.memory_limit().has_value());
    CHECK_FALSE(own.processor_limit().has_value());
}
