#pragma once

#include <string_view>

#include <vmkit/runtime/frames/site_kinds.hpp>

namespace vmkit::compiler {

constexpr bool is_wrong_path(deopt_reason reason) {
    return reason == deopt_reason::unresolved || reason == deopt_reason::untaken_path;
}

constexpr bool is_wrong_value(deopt_reason reason) {
    return reason == deopt_reason::other_class || reason == deopt_reason::changed_final;
}

/// For people: why optimised code deoptimised.
constexpr std::string_view describe(deopt_reason reason) {
    switch (reason) {
    case deopt_reason::exception: return "an instruction throws";
    case deopt_reason::slow_path: return "an instruction needs the runtime";
    case deopt_reason::unresolved: return "it reached code that had never run";
    case deopt_reason::untaken_path: return "a branch went a new way";
    case deopt_reason::other_class: return "it met another class";
    case deopt_reason::loop_check: return "a check before a loop failed";
    case deopt_reason::declined: return "a leaf function declined";
    case deopt_reason::changed_final: return "a final field was changed";
    case deopt_reason::initialization: return "its thread is not initialising a class that it uses";
    }
    return {};
}

}  // namespace vmkit::compiler
