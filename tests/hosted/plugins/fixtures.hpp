#pragma once

#include <atomic>
#include <catch2/catch.hpp>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <future>
#include <iterator>
#include <string>
#include <thread>
#include <vector>

#include <vmkit/embed.hpp>
#include <vmkit/loading/child_first.hpp>

#include "../../unit/scratch_folder.hpp"
#include "hosted_vm.hpp"

namespace plugin_tests {

namespace embed = vmkit::embed;
namespace loading = vmkit::loading;
using namespace std::chrono_literals;
using Catch::Contains;
using Catch::StartsWith;
using embed::plugin;
using embed::plugin_error;
using embed::ref;
using embed::retired_version;
using embed::stale_error;

/// The plug-in's classes, and the text from which they take their version.
inline std::vector<loading::memory::file> files_of(const std::string& version) {
    std::vector<loading::memory::file> files{{"version.txt", version}};
    for (const auto& each : std::filesystem::directory_iterator{VMKIT_TEST_CLASSES "/../plugin/rules"}) {
        std::ifstream in{each.path()};
        files.emplace_back("rules/" + each.path().filename().string(),
                           std::string{std::istreambuf_iterator<char>{in}, {}});
    }
    return files;
}

inline loading::memory source_of(const std::string& version) {
    loading::memory source;
    for (const loading::memory::file& each : files_of(version)) source.add(each);
    return source;
}

inline auto version(int number) { return loading::child_first{source_of(std::to_string(number))}; }

/// The content of a jar.
inline std::string jar_of(const embed::jvm& vm, int number) {
    std::vector<loading::bytes> contents;
    std::vector<std::string> names;
    for (const loading::memory::file& each : files_of(std::to_string(number))) {
        contents.push_back(each.content);
        names.push_back(each.path);
    }
    const auto packed = vm.find_class("api.Host").call<loading::bytes>("pack", contents, names);
    return {packed.begin(), packed.end()};
}

inline plugin load_rules(embed::plugin_settings settings = {}) {
    settings.name = "rules";
    settings.shared_packages = {"api"};
    return {shared_vm(), version(1), std::move(settings)};
}

/// A set-up that binds `Rules.ask`.
inline auto answering(auto answer) {
    return [answer](const embed::plugin_version& next) { next.find_class("rules.Rules").bind("ask", answer); };
}

inline void collect() { shared_vm().find_class("java.lang.System").call("gc"); }

bool eventually(auto condition) {
    for (int attempt = 0; attempt != 200; ++attempt) {
        if (condition()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds{attempt});
    }
    return false;
}

/// A compiler may still be at work on one of its methods.
inline bool goes(const retired_version& old) {
    return eventually([&] { return old.is_reclaimed(); });
}

auto in_background(auto action) { return std::async(std::launch::async, action); }

template <class T>
bool is_waiting(const std::future<T>& result) {
    return result.wait_for(100ms) == std::future_status::timeout;
}

/// Keeps a call within a bound function.
class hold {
public:
    void stay() {
        is_reached_ = true;
        is_reached_.notify_all();
        is_released_.wait(false);
    }
    void await_caller() const { is_reached_.wait(false); }
    void release() {
        is_released_ = true;
        is_released_.notify_all();
    }

private:
    std::atomic<bool> is_reached_{false};
    std::atomic<bool> is_released_{false};
};

}  // namespace plugin_tests
