#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <vmkit/compiler/backend.hpp>
#include <vmkit/jdk/compile_control.hpp>
#include <vmkit/jit/concept.hpp>
#include <vmkit/runtime/options.hpp>

namespace jit_tests {

/// A background compiler that does what the test says.
struct scripted {
    using axis = vmkit::jit::axis;
    static std::string name() { return "scripted"; }
    static constexpr bool compiles = true;
    static constexpr vmkit::compiler::backend_traits traits{.speculates = false};
    static std::unique_ptr<vmkit::compiler::backend> make_backend(const vmkit::compiler::environment&);

    /// Set before the VM starts. It compiles as the example backend does.
    static inline std::function<void(vmkit::compiler::compilation&)> before_each = [](auto&) {};
    /// Makes the code return at once.
    static inline std::atomic<bool> miscompiles{false};
};

enum class composition {
    /// With `tiering::off`, as are the next three.
    baseline_on_request,
    optimizing_on_request,
    example_on_request,
    scripted_on_request,
    /// Baseline, then `scripted`, with `tiering::mixed<2, 10>`.
    scripted_when_hot,
    /// Baseline, then optimizing, with `tiering::mixed<2, 10>`.
    optimizing_when_hot,
    /// Counting baseline code from the second call on, and nothing more.
    always_counting,
    /// As `optimizing_when_hot`, but the optimiser takes a method after ten calls for each byte of its bytecode, and
    /// inlines nothing.
    own_decisions,
    /// As `optimizing_when_hot`, but the inlining policy keeps only the calls that have no parent.
    own_choices,
};

/// A VM with Subjects.java on its boot class path. The compositions share one unit, since they share an interpreter.
class machine {
public:
    explicit machine(composition chosen, std::vector<std::string> arguments = {});

    /// Calls a method of Subjects that takes and gives an int, and returns the last result.
    std::int32_t call(std::string_view name, std::int32_t argument, int times = 1) const;
    vmkit::method& subject(std::string_view name) const;
    void collect() const;

    /// What the VM has printed, with -XX:+PrintCompilation.
    std::string log() const;
    /// Its lines that have `text`.
    int lines_with(std::string_view text) const;

    void shut_down() { vm_.reset(); }

    std::function<bool(const vmkit::jdk::method_name&)> compile;
    std::function<bool(const vmkit::jdk::method_name&)> revert;

private:
    template <class... Policies>
    void boot(vmkit::options settings);

    std::shared_ptr<void> vm_;
};

}  // namespace jit_tests
