#pragma once

#include <catch2/catch.hpp>
#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include <vmkit/embed.hpp>

#include "hosted_vm.hpp"

namespace embed_tests {

namespace embed = vmkit::embed;
using Catch::Contains;
using embed::class_ref;
using embed::ref;

inline class_ref java(std::string_view name) { return shared_vm().find_class(name); }

/// The same class file in a loader of its own.
inline class_ref isolated(std::string_view name) { return shared_vm().find_class(name, java("Isolated").construct()); }

inline void collect() { java("java.lang.System").call("gc"); }

/// Collects until `condition` holds, and returns whether it came to that.
bool eventually(auto condition) {
    for (int attempt = 0; attempt != 500 && !condition(); ++attempt) {
        collect();
        std::this_thread::sleep_for(std::chrono::milliseconds{attempt});
    }
    return condition();
}

/// The exception that `action` must throw.
template <class Error>
Error thrown_by(auto action) {
    try {
        action();
    } catch (const Error& caught) {
        return caught;
    }
    throw std::logic_error{"Nothing was thrown"};
}

template <class Error>
std::string message_from(auto action) {
    return thrown_by<Error>(action).what();
}

}  // namespace embed_tests
