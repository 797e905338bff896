// A host that passes each line of its input through a Java plug-in, and reloads that whenever its jar changes.
//
//     cp shout.jar live.jar && ./plugin_host live.jar
//     cp mirror.jar live.jar                              # meanwhile, in another terminal

#include <chrono>
#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>

#include <vmkit/vm.hpp>

namespace embed = vmkit::embed;

/// The least time there is, while the file is missing.
std::filesystem::file_time_type time_of_change(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::last_write_time(path, ignored);
}

void reload(embed::plugin& filter) {
    try {
        const std::string leak = filter.reload().leak();
        std::cerr << (leak.empty() ? "Reloaded\n" : "Reloaded, but the old version is kept alive by " + leak + '\n');
    } catch (const embed::plugin_error& failure) {
        std::cerr << failure.what() << '\n';  // The old version goes on. A jar that was half written changes again.
    }
}

void filter_input(const std::string& jar) {
    using namespace std::chrono_literals;
    const vmkit::vm<> vm;
    auto loaded = time_of_change(jar);
    embed::plugin filter{vm, jar, {.grace_period = 5s}};
    const auto apply = filter.function<std::string(std::string)>("Filter", "apply");

    const std::jthread watcher{[&](const std::stop_token& done) {
        for (; !done.stop_requested(); std::this_thread::sleep_for(100ms)) {
            const auto changed = time_of_change(jar);
            if (std::exchange(loaded, changed) != changed) reload(filter);
        }
    }};

    for (std::string line; std::getline(std::cin, line);) {
        try {
            std::cout << apply(line) << '\n' << std::flush;
        } catch (const embed::error& failure) {
            std::cerr << failure.what() << '\n';
        }
    }
}

int main(int argc, char** argv) {
    try {
        if (argc != 2) throw std::invalid_argument{"Usage: plugin_host JAR"};
        filter_input(argv[1]);
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
