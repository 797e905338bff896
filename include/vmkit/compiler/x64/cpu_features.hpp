#pragma once

namespace vmkit::compiler {

/// What the VM may use beyond SSE2. None implies another: a hypervisor or an emulator can hide any one of them.
struct cpu_features {
    bool sse41 = false;
    bool popcnt = false;
    bool lzcnt = false;
    bool bmi1 = false;
    bool bmi2 = false;
    bool fma = false;
    bool pclmul = false;
    /// With all that C++ compiled for them may use.
    bool avx2 = false;
    bool sha = false;

    static cpu_features of_this_machine() {
        const auto has = [](auto... supported) { return (static_cast<bool>(supported) && ...); };
        const bool has_sse41 =
            has(__builtin_cpu_supports("sse3"), __builtin_cpu_supports("ssse3"), __builtin_cpu_supports("sse4.1"));
        const bool has_popcnt = has(__builtin_cpu_supports("popcnt"));
        return {.sse41 = has_sse41,
                .popcnt = has_popcnt,
                .lzcnt = has(__builtin_cpu_supports("lzcnt")),
                .bmi1 = has(__builtin_cpu_supports("bmi")),
                .bmi2 = has(__builtin_cpu_supports("bmi2")),
                .fma = has(__builtin_cpu_supports("fma")),
                .pclmul = has(__builtin_cpu_supports("pclmul")),
                .avx2 = has(__builtin_cpu_supports("avx2"), __builtin_cpu_supports("sse4.2"), has_sse41, has_popcnt),
                .sha = has(__builtin_cpu_supports("sha"), has_sse41)};
    }

    /// Under -XX:UseAVX.
    static cpu_features allowed_by(unsigned use_avx) { return use_avx < 2 ? cpu_features{} : of_this_machine(); }
};

}  // namespace vmkit::compiler
