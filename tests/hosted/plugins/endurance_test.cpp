#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/runtime.hpp>

#include "fixtures.hpp"

namespace plugin_tests {

struct footprint {
    explicit footprint(const vmkit::runtime& vm)
        : classes{vm.classes->loaded_count() - vm.classes->unloaded_count()},
          metadata{vm.classes->metaspace_usage().used},
          code{vm.code->memory().code.now},
          files(std::distance(std::filesystem::directory_iterator{"/proc/self/fd"}, {})) {
        std::size_t pages = 0;
        std::ifstream{"/proc/self/statm"} >> pages >> pages;
        resident = pages * ::sysconf(_SC_PAGESIZE);
    }

    std::size_t classes;
    std::size_t metadata;
    std::size_t code;
    std::size_t files;
    std::size_t resident = 0;
};

/// Calls until it is stopped, and counts the answers that are wrong, missing or from an earlier version.
class caller {
public:
    explicit caller(const embed::plugin_function<long(int)>& work)
        : thread_{[this, work](const std::stop_token& done) {
              while (!done.stop_requested()) call(work);
          }} {}

    std::atomic<long> newest_version{0};
    std::atomic<long> answered{0};
    std::atomic<long> lost{0};

private:
    void call(const embed::plugin_function<long(int)>& work) {
        try {
            const long answer = work(1000);
            const long its_version = answer >> 32;
            const bool is_right =
                (answer & 0xFFFFFFFF) == 499'500 && newest_version.exchange(its_version) <= its_version;
            if (++(is_right ? answered : lost) % 16 == 0) std::this_thread::yield();
        } catch (const embed::error&) {
            ++lost;
        }
    }

    std::jthread thread_;
};

TEST_CASE("reloads under calls from four threads lose no call and leave memory flat", "[.alone]") {
    const char* const asked = std::getenv("VMKIT_RELOADS");
    const int reloads = asked != nullptr ? std::atoi(asked) : 1000;
    const auto vm = boot_vm();
    const scratch_folder folder;
    int number = 1;
    folder.write("rules.jar", jar_of(*vm, number));
    plugin rules{*vm, folder.path() + "/rules.jar"};
    const auto work = rules.function<long(int)>("rules.Rules", "work");
    const caller callers[] = {caller{work}, caller{work}, caller{work}, caller{work}};

    const auto has_machine_code = [&] {
        const embed::entry inside{vm->state()};
        const vmkit::method& hot = *rules.find_class("rules.Rules").get(inside).declared_method("work", "(I)J");
        return hot.is_compiled.load();
    };
    const auto reload = [&](int count) {
        retired_version old;
        for (int round = 0; round != count; ++round) {
            folder.write("rules.jar", jar_of(*vm, ++number));
            old = rules.reload();
            REQUIRE(eventually(has_machine_code));
        }
        REQUIRE(goes(old));
        return footprint{vm->state()};
    };

    // The first reloads warm the VM up.
    const footprint before = reload(reloads / 4);
    const std::size_t unloaded_before = vm->state().classes->unloaded_count();
    footprint after = before;
    for (int quarter = 0; quarter != 4; ++quarter) {
        after = reload(reloads / 4);
        std::printf("%d reloads: %zu KiB resident, %zu classes, %zu KiB of code\n", number - 1, after.resident / 1024,
                    after.classes, after.code / 1024);
    }

    for (const caller& each : callers) {
        CHECK(eventually([&] { return each.newest_version == number; }));
        CHECK(each.answered > 0);
        CHECK(each.lost == 0);
    }
    CHECK(vm->state().classes->unloaded_count() - unloaded_before >= static_cast<std::size_t>(reloads) - 4);
    CHECK(after.classes <= before.classes + 10);
    CHECK(after.code <= before.code + 256 * vmkit::kibibyte);  // The JDK's own methods get hot too.
    CHECK(after.files <= before.files);
    CHECK(after.metadata <= before.metadata + 256 * vmkit::kibibyte);
    CHECK(after.resident <= before.resident + 4 * vmkit::mebibyte);
}

}  // namespace plugin_tests
