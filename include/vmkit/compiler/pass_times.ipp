#pragma once

#include <algorithm>

#include <vmkit/compiler/pass_times.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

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
        const std::chrono::duration<double, std::milli> taken = each.taken;
        table += formatted("{:10.2f}{:10}  {}\n", taken.count(), each.runs, each.name);
    }
    return table;
}

}  // namespace vmkit::compiler
