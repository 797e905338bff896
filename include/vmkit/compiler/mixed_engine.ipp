#pragma once

#include <algorithm>
#include <cstdio>
#include <limits>
#include <unordered_set>

#include <vmkit/code/body.hpp>
#include <vmkit/compiler/mixed_engine.hpp>
#include <vmkit/runtime/java_class.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/stack_walk.hpp>
#include <vmkit/runtime/thread_registry.hpp>

namespace vmkit::compiler {

VMKIT_DECL mixed_engine::mixed_engine(runtime& vm, interpreter::dispatch_loop loop, heap_paths heap,
                                      const compile_rules& rules)
    : engine{loop},
      vm_{vm},
      rules_{rules},
      heap_{std::move(heap)},
      cache_{vm.settings.reserved_code_cache_size, vm.settings.perf_map},
      stubs_{generate_stubs(
          cache_, {*this,
                   [](mixed_engine& owner, thread& self, frame& top, interpreter::arrival how,
                      value returned) noexcept { return owner.interpret(self, top, how, returned); },
                   [](mixed_engine& owner, thread& self, saved_registers& registers,
                      const exit_record& record) noexcept { return owner.take_exit(self, registers, record); }})},
      environment_{vm, heap_, *stubs_.table,
                   vm.settings.use_avx < 2 ? cpu_features{} : cpu_features::of_this_machine()},
      backend_{rules.make_backend(environment_)} {
    vm.interpreter_entry = stubs_.table->interpret_call;
    const bool compiles_at_once = vm.settings.execution == execution_mode::compiled;
    first_countdown = compiles_at_once ? -1 : static_cast<std::int32_t>(rules.calls_before_compiling) * call_weight;
}

VMKIT_DECL void mixed_engine::note_hot(thread& self, method& hot) {
    // From zero, the next turn of an interpreted loop comes to look for machine code.
    std::int32_t countdown = 0;
    if (!hot.is_compiled.load(std::memory_order_acquire)) {
        if (!try_compile(hot, nullptr)) {
            countdown = 16 * call_weight;
        } else if (!hot.is_compiled.load(std::memory_order_relaxed)) {
            return engine::note_hot(self, hot);
        }
    }
    hot.countdown.store(countdown, std::memory_order_relaxed);
}

VMKIT_DECL address mixed_engine::loop_entry(const method& running, code::code_pointer pc) const {
    const compiled_method& current = *running.body->compiled.load(std::memory_order_acquire);
    const auto found = std::ranges::lower_bound(current.loops, pc, {}, &compiler::loop_entry::pc);
    return found != current.loops.end() && found->pc == pc ? current.code.begin + found->offset : 0;
}

VMKIT_DECL void mixed_engine::count_exit(method& exited, address from) {
    compiled_method& current = *exited.body->compiled.load(std::memory_order_acquire);
    if (!current.code.contains(from) || --current.exits_left > 0) return;
    if (try_compile(exited, &current)) current.exits_left = std::numeric_limits<std::int32_t>::max();
}

VMKIT_DECL bool mixed_engine::try_compile(method& hot, const compiled_method* replaced) {
    const std::unique_lock alone{compiling_, std::try_to_lock};
    if (!alone) return false;
    if (hot.body->compiled.load(std::memory_order_relaxed) != replaced || is_excluded(vm_, hot)) return true;

    const auto start = std::chrono::steady_clock::now();
    try {
        if (auto made = compile(hot, replaced == nullptr ? 1 : replaced->generation + 1)) {
            compiled_method& installed = *installed_.emplace_back(std::move(made));
            hot.body->compiled.store(&installed, std::memory_order_release);
            hot.entry.store(installed.code.begin, std::memory_order_release);
            hot.is_compiled.store(true, std::memory_order_release);
            if (replaced != nullptr) recently_replaced_bytes_ += replaced->code.size();
            report(installed);
        }
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the method runs as it did.
    }
    nanoseconds_compiling_ += std::chrono::nanoseconds{std::chrono::steady_clock::now() - start}.count();
    return true;
}

VMKIT_DECL std::unique_ptr<compiled_method> mixed_engine::compile(method& hot, unsigned generation) {
    embedded_state embedded;
    compilation job{environment_, *thread::current(), hot, nullptr, effort::full, *std::pmr::new_delete_resource(),
                    embedded};
    std::optional<machine_code> made = backend_->compile(job);
    const std::optional<address_range> placed = made ? cache_.install(made->bytes) : std::nullopt;
    if (!made || !placed) return nullptr;
    const bool compiles_at_once = vm_.settings.execution == execution_mode::compiled;
    const std::uint32_t exits =
        compiles_at_once ? generation * generation : rules_.exits_before_recompiling(generation);
    return std::unique_ptr<compiled_method>{
        new compiled_method{&hot, *placed, std::move(made->loops), generation, static_cast<std::int32_t>(exits)}};
}

VMKIT_DECL void mixed_engine::report(const compiled_method& installed) {
    ++compilations_;
    if (!vm_.settings.print_compilation && !cache_.writes_perf_map()) return;
    const std::string name =
        installed.compiled->holder->external_name() + "::" + std::string{installed.compiled->name()};
    cache_.add_to_perf_map(installed.code, name);
    if (!vm_.settings.print_compilation) return;
    const std::chrono::duration<double, std::milli> uptime = std::chrono::steady_clock::now() - vm_.started;
    std::printf("%7.0f %5u %s (%zu bytes of code)%s\n", uptime.count(), compilations_, name.c_str(),
                installed.code.size(), installed.generation > 1 ? " recompiled" : "");
    std::fflush(stdout);
}

VMKIT_DECL void mixed_engine::release_if(function_ref<bool(const compiled_method&)> is_dead) {
    std::erase_if(installed_, [&](const std::unique_ptr<compiled_method>& each) {
        if (!is_dead(*each)) return false;
        cache_.release(each->code);
        return true;
    });
}

VMKIT_DECL void mixed_engine::forget_methods(function_ref<bool(const method&)> is_dying) {
    release_if([is_dying](const compiled_method& each) { return is_dying(*each.compiled); });
}

VMKIT_DECL void mixed_engine::reclaim_code() {
    if (recently_replaced_bytes_ < 64 * kibibyte) return;
    recently_replaced_bytes_ = 0;
    std::unordered_set<const method*> active;
    vm_.threads->for_each([&active](thread& each) {
        for (stack_walk walk{each}; walk; ++walk) active.insert(&walk.running());
    });
    release_if([&active](const compiled_method& each) {
        return each.compiled->body->compiled != &each && !active.contains(each.compiled);
    });
}

}  // namespace vmkit::compiler
