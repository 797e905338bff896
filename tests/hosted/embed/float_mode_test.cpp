#include <xmmintrin.h>

#include <bit>
#include <cstdint>
#include <limits>

#include "fixtures.hpp"

namespace embed_tests {
namespace {

constexpr double least_normal = std::numeric_limits<double>::min();
constexpr auto half_of_it = std::bit_cast<std::int64_t>(least_normal / 2);

}  // namespace

TEST_CASE("Java keeps subnormals for a caller that flushes them, and the caller keeps its mode") {
    const class_ref halver = java("Halver");
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
    const auto half = halver.call<std::int64_t>("halveAfter", nullptr, least_normal);
    const unsigned mode_after = _MM_GET_FLUSH_ZERO_MODE();
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_OFF);
    CHECK(half == half_of_it);
    CHECK(mode_after == _MM_FLUSH_ZERO_ON);
}

TEST_CASE("the floating-point mode that a bound function sets ends with it") {
    const auto start_flushing = [] { _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON); };
    CHECK(java("Halver").call<std::int64_t>("halveAfter", start_flushing, least_normal) == half_of_it);
}

TEST_CASE("the caller keeps its exception flags, although Java calls native code") {
    const class_ref halver = java("Halver");
    constexpr unsigned raised = _MM_EXCEPT_OVERFLOW | _MM_EXCEPT_DIV_ZERO;
    _MM_SET_EXCEPTION_STATE(raised);
    halver.call<std::int64_t>("halveAfter", [] {}, 1.0);
    const unsigned flags_after = _MM_GET_EXCEPTION_STATE();
    _MM_SET_EXCEPTION_STATE(0);
    CHECK((flags_after & raised) == raised);
}

}  // namespace embed_tests
