// Commits a data race and a signed overflow, and exits with 0. A sanitizer that is really on makes it fail.
#include <atomic>
#include <limits>
#include <thread>

int main() {
    volatile int number = 0;
    std::atomic<bool> is_written{false};
    const std::jthread writer{[&] {
        number = std::numeric_limits<int>::max();
        is_written.store(true, std::memory_order_relaxed);
    }};
    while (!is_written.load(std::memory_order_relaxed)) std::this_thread::yield();
    number = number + 1;
}
