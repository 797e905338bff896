#pragma once

namespace vmkit {

/// What a thread remembers while one of its calls is ending early.
struct stop_state {};

}  // namespace vmkit
