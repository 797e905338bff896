#pragma once

#include <algorithm>

#include <vmkit/compiler/broker/mixed_engine.hpp>
#include <vmkit/compiler/profile/method_record.hpp>
#include <vmkit/compiler/profile/profile_cells.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::compiler {

namespace detail {

inline compile_rules with_options(compile_rules rules, const options& settings) {
    constexpr unsigned level_of_all_tiers = 4;
    if (settings.tiered_stop_at_level < level_of_all_tiers) rules.tiers.resize(1);
    rules.waits |= !settings.background_compilation;
    if (settings.execution == execution_mode::compiled) {
        constexpr std::uint32_t calls_to_profile = 8;
        for (tier& each : rules.tiers) each.calls_before_compiling = calls_to_profile;
        rules.tiers.front().calls_before_compiling = 0;
        rules.exits_before_recompiling = [](unsigned compilations) { return compilations * compilations; };
        rules.waits = true;
        rules.promotes = nullptr;
    }
    return rules;
}

inline bool any_speculates(const std::vector<tier>& tiers) {
    return std::ranges::any_of(tiers, [](const tier& each) { return each.traits.speculates; });
}

inline void forget_dying_receivers(java_class& type) {
    for (const method& each : type.methods) {
        if (profile_cells* const cells = profile_cells::find(each)) cells->forget_dying_classes();
    }
}

}  // namespace detail

VMKIT_DECL mixed_engine::mixed_engine(runtime& vm, interpreter::dispatch_loop loop, heap_paths heap,
                                      compile_rules rules)
    : engine{loop},
      vm_{vm},
      rules_{detail::with_options(std::move(rules), vm.settings)},
      heap_{std::move(heap)},
      table_{vm},
      log_{vm, rules_.tiers, table_.cache()},
      optimized_{detail::any_speculates(rules_.tiers) ? new optimized_code{vm, *this} : nullptr},
      stubs_{generate_stubs(
          table_.cache(), {*this,
                           [](mixed_engine& owner, thread& self, frame& top, interpreter::arrival how,
                              value returned) noexcept { return owner.interpret(self, top, how, returned); },
                           [](mixed_engine& owner, thread& self, saved_registers& registers,
                              const exit_record& record) noexcept { return owner.take_exit(self, registers, record); },
                           optimized_.get()})},
      environment_{vm,
                   heap_,
                   *stubs_.table,
                   rules_.inlining,
                   cpu_features::allowed_by(vm.settings.use_avx),
                   vm.settings.print_pass_times ? &times_ : nullptr},
      broker_{vm, rules_.tiers, *this} {
    vm.interpreter_entry = stubs_.table->interpret_call;
    speculating = optimized_.get();
    // The call that translates a method has come too early to be counted.
    first_countdown = countdown_for(0) - call_weight;
}

VMKIT_DECL value mixed_engine::resume(thread& self, frame& top, value result, machine_position where) {
    if (where.pc != 0 && self.exception == nullptr) return stubs_.resume(self, top, result, {}, where);
    return stubs_.resume(self, top, {}, finish_builtin(self, top, result), {});
}

VMKIT_DECL bool mixed_engine::compile_now(thread& self, method& wanted) {
    if (is_excluded(vm_, wanted)) return false;
    const method_record& record = method_record::of(wanted);
    for (int level = static_cast<int>(rules_.tiers.size()) - 1; level >= 0; --level) {
        if ((record.declined >> level & 1) == 0) broker_.submit(self, {&wanted, nullptr, level}, true);
        const compiled_method* const best = code_table::best_for(wanted, nullptr);
        if (best != nullptr && best->tier >= level) return true;
    }
    return false;
}

VMKIT_DECL bool mixed_engine::revert(method& unwanted) {
    method_record* const record = method_record::find(unwanted);
    if (record == nullptr) return false;
    broker_.forget([&unwanted](const method& queued) { return &queued == &unwanted; });
    bool had_code = false;
    while (compiled_method* const code = unwanted.body->compiled) {
        if (retire(*code)) log_.note_invalidated(*code, "reverted");
        had_code = true;
    }
    record->counting_tier = interpreted;
    unwanted.countdown = countdown_for(0);
    return had_code;
}

VMKIT_DECL void mixed_engine::forget_methods(function_ref<bool(const method&)> is_dying) {
    broker_.forget(is_dying);
    table_.forget(is_dying);
    if (rules_.tiers.size() > 1)
        vm_.classes->for_each_class([](java_class& type) { detail::forget_dying_receivers(type); });
}

VMKIT_DECL void mixed_engine::reclaim_code() {
    table_.reclaim();
    if (optimized_) optimized_->reclaim();
}

VMKIT_DECL void mixed_engine::shut_down() {
    if (is_shut_down_.exchange(true)) return;
    broker_.shut_down();
    if (optimized_) optimized_->shut_down();
    if (!vm_.settings.print_pass_times) return;
    print_to(stdout, vm_.settings.hooks,
             formatted("{}All compilers took {} ms\n", times_.report(), compilation_time()));
}

}  // namespace vmkit::compiler
