#pragma once

#include <algorithm>
#include <cstdio>

#include <vmkit/compiler/pass_times.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler {

VMKIT_DECL void pass_times::add(std::string_view name, std::chrono::nanoseconds taken) {
    const std::lock_guard held{mutex_};
    auto found = std::find_if(totals_.begin(), totals_.end(), [&](const total& each) { return each.name == name; });
    if (found == totals_.end()) found = totals_.insert(found, {name});
    found->taken += taken;
    ++found->runs;
}

VMKIT_DECL std::string pass_times::report() const {
    const std::lock_guard held{mutex_};
    std::string table = "        ms      runs  pass\n";
    for (const total& each : totals_) {
        char figures[64];
        std::snprintf(figures, sizeof figures, "%10.2f%10lu  ",
                      std::chrono::duration<double, std::milli>{each.taken}.count(), each.runs);
        table.append(figures).append(each.name) += '\n';
    }
    return table;
}

}  // namespace vmkit::compiler
