// Preloaded, this takes every free address below 4 GiB, as a host with a large `brk` heap does.
#include <sys/mman.h>

#include <cerrno>
#include <cstdlib>

#include <vmkit/support/address.hpp>

namespace {

[[gnu::constructor]] void take_low_addresses() {
    constexpr std::size_t step = 16 * vmkit::mebibyte;
    constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
    for (vmkit::address where = step; where < 4 * vmkit::gibibyte; where += step) {
        const void* const taken = ::mmap(vmkit::pointer_at<void>(where), step, PROT_NONE, flags, -1, 0);
        if (taken == MAP_FAILED && errno != EEXIST) std::abort();
    }
}

}  // namespace
