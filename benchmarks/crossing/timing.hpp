#pragma once

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <limits>
#include <stdexcept>

namespace crossing {

inline constexpr const char* sample_text = "twelve chars";

inline double thread_nanoseconds() {
    timespec now{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e9 * static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec);
}

/// Prints the nanoseconds per call in the fastest of many rounds. `make_calls(count)` returns how many went right.
void time_rounds(const char* name, auto make_calls) {
    constexpr int rounds = 30;
    constexpr int calls = 100'000;
    constexpr double least_nanoseconds = 2e8;  // For the compilers to finish in.
    double fastest = std::numeric_limits<double>::max();
    const double first_start = thread_nanoseconds();
    for (int round = 0; round < rounds || thread_nanoseconds() - first_start < least_nanoseconds; ++round) {
        const double start = thread_nanoseconds();
        if (make_calls(calls) != calls) throw std::runtime_error{"A call gave a wrong result"};
        fastest = std::min(fastest, thread_nanoseconds() - start);
    }
    std::printf("%s\t%.2f\n", name, fastest / calls);
}

/// Makes a round of one call, which takes a number and returns the next.
auto repeating(auto step) {
    return [step](int count) {
        int total = 0;
        for (int call = 0; call < count; ++call) total = step(total);
        return total;
    };
}

void time_steps(const char* name, auto step) { time_rounds(name, repeating(step)); }

}  // namespace crossing
