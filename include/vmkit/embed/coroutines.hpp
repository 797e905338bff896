#pragma once

// C++20 coroutines that await Java, and that Java waits for. See docs/embedding/coroutines.md.

#include <vmkit/embed.hpp>
#include <vmkit/embed/coroutines/async_call.hpp>
#include <vmkit/embed/coroutines/executor.hpp>
#include <vmkit/embed/coroutines/resume_on.hpp>
#include <vmkit/embed/coroutines/run_loop.hpp>
#include <vmkit/embed/coroutines/suspending.hpp>
#include <vmkit/embed/coroutines/task.hpp>
