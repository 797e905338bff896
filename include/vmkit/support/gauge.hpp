#pragma once

#include <atomic>
#include <cstddef>

namespace vmkit {

/// An amount, and the most that it has been.
struct gauge_reading {
    std::size_t now = 0;
    std::size_t peak = 0;
};

/// Keeps a `gauge_reading` that any thread may change.
class gauge {
public:
    void add(std::size_t amount) {
        const std::size_t reached = now_ += amount;
        std::size_t peak = peak_.load();
        while (peak < reached && !peak_.compare_exchange_weak(peak, reached)) {
        }
    }
    void subtract(std::size_t amount) { now_ -= amount; }

    std::size_t now() const { return now_.load(); }
    gauge_reading read() const { return {now_.load(), peak_.load()}; }

private:
    std::atomic<std::size_t> now_{0};
    std::atomic<std::size_t> peak_{0};
};

}  // namespace vmkit
