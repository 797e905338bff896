#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <set>
#include <utility>

namespace vmkit {

class call_limit;

/// Cancels calls at their deadlines, from one thread that starts with the first of them. It is never destroyed.
class deadline_timer {
public:
    using time_point = std::chrono::steady_clock::time_point;

    /// Throws std::system_error if the thread cannot be started.
    void add(time_point when, call_limit& limit);
    /// Afterwards the timer does not touch the limit.
    void remove(time_point when, call_limit& limit) noexcept;

private:
    [[noreturn]] void run();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::set<std::pair<time_point, call_limit*>> waiting_;
    /// It stays when its call ends, so a run of calls with like deadlines wakes the thread once for each period.
    time_point next_wakeup_ = time_point::max();
    bool is_started_ = false;
};

}  // namespace vmkit
