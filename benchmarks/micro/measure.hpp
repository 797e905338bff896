#pragma once

#include <functional>
#include <string>

namespace micro {

/// Does `count` operations, and returns `count` only if their results were right.
using batch = std::function<int(int count)>;

/// Readies `count` operations, off the clock.
using preparation = std::function<void(int count)>;

/// Runs a Catch2 benchmark named "NAME xCOUNT" on batches of that size. One wrong batch fails the test case.
void measure(const std::string& name, int count, const batch& run, const preparation& prepare = {});

}  // namespace micro
