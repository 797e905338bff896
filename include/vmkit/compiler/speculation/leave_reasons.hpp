#pragma once

#include <string_view>

#include <vmkit/runtime/site_kinds.hpp>

namespace vmkit::compiler {

/// For people: why optimised code was left.
constexpr std::string_view describe(leave_reason reason) {
    switch (reason) {
    case leave_reason::exception: return "an instruction throws";
    case leave_reason::slow_path: return "an instruction needs the runtime";
    case leave_reason::unresolved: return "it reached code that had never run";
    case leave_reason::untaken_path: return "a branch went a new way";
    case leave_reason::other_class: return "it met another class";
    case leave_reason::loop_check: return "a check before a loop failed";
    case leave_reason::declined: return "a leaf function declined";
    case leave_reason::changed_final: return "a final field was changed";
    case leave_reason::initialization: return "its thread is not initialising a class that it uses";
    }
    return {};
}

}  // namespace vmkit::compiler
