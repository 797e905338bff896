#pragma once

#include <fpu_control.h>
#include <xmmintrin.h>

#include <cfenv>

/// Java's arithmetic rounds to nearest, keeps subnormals and never traps. Native code may have its thread in any other
/// mode, and a new thread inherits its creator's.
namespace vmkit::float_mode {

/// The bits of MXCSR that choose the mode. The rest are sticky flags, which record what has happened.
constexpr unsigned control_bits = 0xFFC0;
constexpr unsigned of_java = _MM_MASK_MASK;

/// Nearly all arithmetic sets the inexact flag, so leaving that set spares the processor a change.
inline void set_javas() { _mm_setcsr(of_java | _MM_EXCEPT_INEXACT); }

/// Surrounds Java code, or work on its behalf, that native code has called. The caller gets its own mode back, and
/// keeps the flags that it had, which a `native_scope` within would clear.
class java_scope {
public:
    java_scope() {
        if ((callers_ & control_bits) != of_java) [[unlikely]] {
            set_javas();
        }
    }
    java_scope(const java_scope&) = delete;
    java_scope& operator=(const java_scope&) = delete;
    ~java_scope() {
        if ((callers_ & ~unsigned{_MM_EXCEPT_INEXACT}) != of_java) [[unlikely]] {
            _mm_setcsr(callers_);
        }
    }

private:
    const unsigned callers_ = _mm_getcsr();
};

/// Surrounds native code that Java has called. Setting the mode costs a tenth of asking whether it has changed.
class native_scope {
public:
    native_scope() = default;
    native_scope(const native_scope&) = delete;
    native_scope& operator=(const native_scope&) = delete;
    ~native_scope() { set_javas(); }
};

/// `function(argument)`, computed with 11 more bits and then rounded. The x87 unit does that, and has a mode of its
/// own, which the scopes above leave alone.
[[gnu::noinline]] inline double in_extended_precision(long double function(long double), double argument) {
    fpu_control_t control = 0;
    _FPU_GETCW(control);
    if (control == _FPU_DEFAULT) return static_cast<double>(function(argument));

    std::fenv_t callers;
    std::fegetenv(&callers);
    std::fesetenv(FE_DFL_ENV);
    const volatile auto result = static_cast<double>(function(argument));  // Rounded before the mode goes back.
    std::fesetenv(&callers);
    return result;
}

}  // namespace vmkit::float_mode
