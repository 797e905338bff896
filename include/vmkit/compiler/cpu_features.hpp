#pragma once

namespace vmkit::compiler {

/// What compiled code may use beyond SSE2.
struct cpu_features {
    bool sse41 = false;
    bool popcnt = false;
    bool lzcnt = false;
    bool bmi1 = false;
    bool bmi2 = false;
    bool fma = false;
    bool avx2 = false;

    static cpu_features of_this_machine() {
        const auto has = [](int supported) { return supported != 0; };
        const bool is_haswell = has(__builtin_cpu_supports("bmi2")) && has(__builtin_cpu_supports("avx2"));
        return {.sse41 = has(__builtin_cpu_supports("sse4.1")),
                .popcnt = has(__builtin_cpu_supports("popcnt")),
                .lzcnt = is_haswell,  // No processor has those two without it.
                .bmi1 = has(__builtin_cpu_supports("bmi")),
                .bmi2 = has(__builtin_cpu_supports("bmi2")),
                .fma = has(__builtin_cpu_supports("fma")),
                .avx2 = has(__builtin_cpu_supports("avx2"))};
    }
};

}  // namespace vmkit::compiler
