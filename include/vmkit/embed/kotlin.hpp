#pragma once

// Kotlin's suspend functions, awaited and implemented in C++. See docs/embedding/coroutines.md.

#include <vmkit/embed/coroutines.hpp>
#include <vmkit/embed/coroutines/kotlin/async_call.hpp>
#include <vmkit/embed/coroutines/kotlin/suspending.hpp>
