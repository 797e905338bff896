#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/code_cache.hpp>
#include <vmkit/compiler/stubs.hpp>
#include <vmkit/interpreter/engine.hpp>

namespace vmkit::compiler {

/// A method's machine code, installed.
struct compiled_method {
    method* compiled;
    address_range code;
    std::vector<loop_entry> loops;
    /// 1 for the method's first.
    unsigned generation;
    /// Exits that a new compilation would avoid.
    std::atomic<std::int32_t> exits_left;
};

/// The jit and tiering policies, as values.
struct compile_rules {
    std::unique_ptr<backend> (*make_backend)(const environment&);
    std::uint32_t calls_before_compiling;
    std::uint32_t (*exits_before_recompiling)(unsigned compilations);
};

/// The interpreter with a compiler beside it. The thread that finds a method hot compiles it, unless another thread is
/// compiling: then it goes on interpreting, and asks again soon.
class mixed_engine final : public interpreter::engine {
public:
    /// Sets the runtime's `interpreter_entry`. Throws startup_error.
    mixed_engine(runtime& vm, interpreter::dispatch_loop loop, heap_paths heap, const compile_rules& rules);

    value run(thread& self, frame& callee) override { return stubs_.enter(self, callee); }
    void forget_methods(function_ref<bool(const method&)> is_dying) override;
    void reclaim_code() override;
    std::int64_t compilation_time() const override { return nanoseconds_compiling_ / 1'000'000; }

private:
    void note_hot(thread& self, method& hot) override;
    address loop_entry(const method& running, code::code_pointer pc) const override;

    exit_outcome take_exit(thread& self, saved_registers& registers, const exit_record& record) noexcept;
    void count_exit(method& exited, address from);

    /// Returns false if another thread is compiling.
    bool try_compile(method& hot, const compiled_method* replaced);
    std::unique_ptr<compiled_method> compile(method& hot, unsigned generation);
    void report(const compiled_method& installed);
    void release_if(function_ref<bool(const compiled_method&)> is_dead);

    runtime& vm_;
    const compile_rules rules_;
    const heap_paths heap_;
    code_cache cache_;
    const stubs stubs_;
    const environment environment_;

    /// Guards all below. Only running threads take it and they do not poll, so it is free while the world is stopped.
    std::mutex compiling_;
    std::unique_ptr<backend> backend_;
    /// Replaced code too, until no frame can return to it.
    std::vector<std::unique_ptr<compiled_method>> installed_;
    std::size_t recently_replaced_bytes_ = 0;
    unsigned compilations_ = 0;
    std::atomic<std::int64_t> nanoseconds_compiling_{0};
};

}  // namespace vmkit::compiler
