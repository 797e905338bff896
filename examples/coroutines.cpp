// Java that seems to block, but waits for a C++ coroutine and holds no thread meanwhile.

#include <cstdio>
#include <exception>
#include <string>

#include <vmkit/embed/coroutines.hpp>
#include <vmkit/vm.hpp>

namespace embed = vmkit::embed;

embed::task<int> serve_customer(embed::run_loop& loop, embed::class_ref shop) {
    co_return co_await embed::async_call<int>(loop, shop, "total", "tea", "scones", "jam");
}

void open_shop(embed::jvm& vm) {
    embed::run_loop loop;
    const embed::class_ref shop = vm.find_class("Shop");

    // It lets the loop's other work go first, where a real one would await a socket or a timer.
    const auto price = [&loop](std::string item) -> embed::task<int> {
        std::printf("Java waits for the price of %s, and the thread is free.\n", item.c_str());
        co_await embed::resume_on(loop);
        co_return static_cast<int>(item.size());
    };
    shop.bind("price", embed::suspending(price));

    std::printf("The total is %d.\n", loop.run(serve_customer(loop, shop)));
}

int main() {
    try {
        vmkit::vm<> vm{{.class_path = {VMKIT_EXAMPLES_JAR}}};
        open_shop(vm);
        return 0;
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
