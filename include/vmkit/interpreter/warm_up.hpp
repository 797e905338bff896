#pragma once

#include <algorithm>
#include <cstdint>

#include <vmkit/runtime/classes/method.hpp>
#include <vmkit/runtime/ports/executor.hpp>

namespace vmkit::interpreter {

/// A method is fused once it is warm, since most never run enough to repay the search. Its `countdown` starts at no
/// more than this, and gets the rest of the executor's `first_countdown` then. If there is no rest, it is about to be
/// compiled, and is not fused.
constexpr std::int32_t warm_up_countdown = 200 * call_weight;

inline std::int32_t countdown_at_first_call(const executor& code) {
    return code.fuser != nullptr ? std::min(code.first_countdown, warm_up_countdown) : code.first_countdown;
}

}  // namespace vmkit::interpreter
