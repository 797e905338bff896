#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include <vmkit/compiler/broker/broker.hpp>
#include <vmkit/compiler/broker/code_table.hpp>
#include <vmkit/compiler/broker/compile_log.hpp>
#include <vmkit/compiler/deopt/optimized_code.hpp>
#include <vmkit/compiler/pass_times.hpp>
#include <vmkit/compiler/x64/stubs.hpp>
#include <vmkit/interpreter/engine.hpp>

namespace vmkit::compiler {

struct method_record;

/// The interpreter with tiers of compilers beside it.
///
/// The interpreter counts in `method::countdown`, and counting code in `method_record::countdown`. When one runs out,
/// the engine winds it up again and asks the broker for the next tier, and the method goes on as it was.
class mixed_engine final : public interpreter::engine, code_listener, broker::client {
public:
    /// Sets the runtime's `interpreter_entry`. Throws startup_error.
    mixed_engine(runtime& vm, interpreter::dispatch_loop loop, heap_paths heap, compile_rules rules);

    value run(thread& self, frame& callee) override { return stubs_.enter(self, callee); }
    value resume(thread& self, frame& top, value result, machine_position where) override;
    bool compile_now(thread& self, method& wanted) override;
    bool revert(method& unwanted) override;
    void forget_methods(function_ref<bool(const method&)> is_dying) override;
    void reclaim_code() override;
    std::int64_t compilation_time() const override { return nanoseconds_compiling_ / 1'000'000; }
    compiler_memory memory() override { return {table_.cache().usage(), broker_.arena_memory()}; }
    void shut_down() override;

private:
    /// As a tier.
    static constexpr int interpreted = -1;

    // exits.ipp
    exit_outcome take_exit(thread& self, saved_registers& registers, const exit_record& record) noexcept;

    // promotion.ipp: when a method moves up.
    void note_hot(thread& self, method& hot) override;
    address note_hot_loop(thread& self, method& hot, code::code_pointer loop) override;
    /// Hears of a poll in machine code. Returns whether the frame is to move to better code, through the interpreter.
    bool note_counted_loop(thread& self, method& hot, code::code_pointer loop);
    void promote(thread& self, method& hot, code::code_pointer loop, int from);
    bool policy_promotes(const compile_request& request);
    std::optional<int> next_tier(const method& hot, code::code_pointer loop, int from) const;
    void start_counting(const compiled_method& installed) const;
    std::int32_t countdown_for(int next) const;

    // demotion.ipp: when code is made again, or invalidated.
    void count_exit(thread& self, method& exited, address from);
    void count_failed_speculation(thread& self, compiled_method& code, deopt_reason reason) override;
    void invalidate(compiled_method& code) override;
    void release(compiled_method& code) override { table_.release(code); }
    void step_down(const code_identity& invalidated);
    void decline(const code_identity& declined);
    bool retire(compiled_method& code);

    // compiling.ipp: one request, from the backend to the table.
    void compile(thread& self, workbench& bench, const compile_request& request) noexcept override;
    void compile_with_falling_effort(thread& self, workbench& bench, const code_identity& wanted);
    void attempt(thread& self, workbench& bench, const code_identity& wanted, effort level);
    void note_queued(const compile_request& request) override;
    bool install(compiled_method& placed, embedded_state& embedded);

    runtime& vm_;
    const compile_rules rules_;
    const heap_paths heap_;
    code_table table_;
    compile_log log_;
    /// Null if no tier speculates.
    const std::unique_ptr<optimized_code> optimized_;
    const stubs stubs_;
    pass_times times_;
    const environment environment_;
    broker broker_;
    std::atomic<std::int64_t> nanoseconds_compiling_{0};
    std::atomic<bool> is_shut_down_{false};
};

}  // namespace vmkit::compiler
