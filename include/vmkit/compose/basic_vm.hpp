#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <vmkit/code/fusion/fuser.hpp>
#include <vmkit/compiler/broker/mixed_engine.hpp>
#include <vmkit/compose/composition.hpp>
#include <vmkit/compose/fast_paths.hpp>
#include <vmkit/compose/lock_paths.hpp>
#include <vmkit/embed/jvm.hpp>
#include <vmkit/heap/managed_heap.hpp>
#include <vmkit/interpreter/engine.hpp>
#include <vmkit/interpreter/handlers.hpp>
#include <vmkit/interpreter/machine.hpp>
#include <vmkit/jdk/embedding.hpp>
#include <vmkit/jdk/kit_loader/kit_loader.hpp>
#include <vmkit/jdk/releases/library17.hpp>
#include <vmkit/observe/execution/instruction_watch.hpp>
#include <vmkit/observe/execution/method_watch.hpp>
#include <vmkit/observe/sampling/allocation_sampler.hpp>
#include <vmkit/observe/sampling/samplers.hpp>

namespace vmkit::compose {

/// As an alias, it would spell every instruction and sequence in the symbol of each handler.
template <class Instructions, class Machine>
struct handlers_of
    : interpreter::handlers<typename Instructions::set, Machine, instructions::sequences_of<Instructions>> {};

/// A Java virtual machine with one policy for each axis. Users name it as `vmkit::vm<...>`.
template <class Dispatch, class Instructions, class Layout, class Gc, class Locking, class Loading, class Linking,
          class Jit, class Inlining, class Tiering, class Audience>
class basic_vm : public embed::jvm {
public:
    static constexpr auto policies =
        hana::tuple_t<Dispatch, Instructions, Layout, Gc, Locking, Loading, Linking, Jit, Inlining, Tiering, Audience>;

    /// The same machine, with these policies in place of those on their axes. Observers are added to its own.
    template <class... Policies>
    using with = composed<std::remove_const_t<decltype(policies)>, Policies...>;

    /// The composition, as a user would write it.
    static std::string describe() {
        return formatted("vmkit::vm<{}, {}, {}, {}, {}, {}, {}, {}, {}, {}{}>", Dispatch::name(), Instructions::name(),
                         Layout::name(), Gc::name(), Locking::name(), Loading::name(), Linking::name(), Jit::name(),
                         Inlining::name(), Tiering::name(), Audience::names());
    }

    /// Boots the VM, or throws startup_error. The JDK's libraries allow one VM in the life of a process.
    explicit basic_vm(options given = {}) : basic_vm{make_parts(completed(std::move(given))), booted{}} {}

    /// Joins the parts, without booting them.
    static runtime& assemble(options settings) { return make_parts(std::move(settings)).shared; }

    /// The VM's own instance of one of its observers. It outlives the VM, so it can be read after `vm_end`.
    template <class Observer>
        requires(Audience::template contains<Observer>)
    Observer& observer() const {
        return parts_.observers.template get<Observer>();
    }

private:
    static constexpr bool hears_allocations = Audience::template hears_any<events::allocation>;
    static constexpr bool hears_instructions = Audience::template hears_any<events::instruction>;
    static constexpr bool hears_entries = Audience::template hears_any<events::method_entry>;
    static constexpr bool hears_exits = Audience::template hears_any<events::method_exit>;
    static constexpr bool hears_methods = hears_entries || hears_exits;

    using heap_type = heap::managed_heap<Layout, Gc>;
    using locks_type = managed_locks<typename Locking::template locks<Layout>>;
    using sequences = instructions::sequences_of<Instructions>;
    using machine = interpreter::machine<heap_type, locks_type, Jit::compiles, sequences::size != 0>;
    using own_handlers = handlers_of<Instructions, machine>;
    /// An observer hears the parts of a fused instruction, so its VM fuses nothing.
    using plain_handlers =
        interpreter::handlers<typename Instructions::set, interpreter::machine<heap_type, locks_type, false>>;
    using handlers = std::conditional_t<hears_instructions, observe::instruction_watch<plain_handlers>, own_handlers>;

    struct parts {
        explicit parts(options settings) : shared{std::move(settings)} {
            class_place_of_vm = Layout::format.class_place();
            shared.heap = &objects;
            shared.locks = &locks;
            shared.jdk = &classes;
            shared.class_linked = &Linking::class_linked;
            if constexpr (loading::plans_loader<Loading>()) jdk::plan_system_loader(shared, Loading{}.plan());
            engine = make_engine();
            if constexpr (sequences::size != 0 && !hears_instructions) engine->fuser = &code::fuser_of<sequences>;
            shared.code = engine.get();
            observers.listen(*shared.listeners);
            if constexpr (hears_allocations) objects.withhold_tlabs();
            if constexpr (hears_methods) observe::set_method_entry_trap(shared);
            if constexpr (Audience::template hears_any<events::vm_start>) {
                shared.listeners->tell(events::vm_start{shared.settings, describe(), shared.started});
            }
            start_samplers();
        }

        /// Comes last, since nothing may fail once a thread uses the parts.
        void start_samplers() {
            if constexpr (Audience::template hears_any<events::allocation_sample>) {
                if constexpr (!observe::has_sampled_fast_path<typename heap_type::collector_type> && !hears_allocations)
                    objects.withhold_tlabs();
                observe::start_allocation_sampler(shared);
            }
            if constexpr (Audience::template hears_any<events::stack_sample>) observe::start_stack_sampler(shared);
        }

        std::unique_ptr<executor> make_engine() {
            constexpr interpreter::dispatch_loop loop = &Dispatch::template run<handlers>;
            if constexpr (hears_methods) return std::make_unique<interpreter::engine>(&observe::method_watch<loop>);
            if constexpr (Jit::compiles) {
                if (shared.settings.execution != execution_mode::interpreted &&
                    shared.settings.tiered_stop_at_level > 0) {
                    compiler::heap_paths paths = paths_for_compilers(objects, shared);
                    paths.locks = lock_paths_for_compilers<Locking>(locks, objects, shared);
                    return std::make_unique<compiler::mixed_engine>(shared, loop, std::move(paths), rules());
                }
            }
            return std::make_unique<interpreter::engine>(loop);
        }

        static compiler::compile_rules rules() {
            std::vector<compiler::tier> tiers = jit::tiers_of<Jit>();
            for (unsigned i = 0; i < tiers.size(); ++i)
                tiers[i].calls_before_compiling = Tiering::calls_before_compiling(i);
            compiler::compile_rules chosen{
                std::move(tiers), &Tiering::exits_before_recompiling, Tiering::waits, nullptr, {&Inlining::decide}};
            if constexpr (inlining::chooses_among_calls<Inlining>) chosen.inlining.choose = &Inlining::choose;
            if constexpr (tiering::decides_by_method<Tiering>)
                chosen.promotes = [](const tiering::hot_method& hot) { return Tiering::promotes(hot); };
            return chosen;
        }

        runtime shared;
        heap_type objects{*shared.host, shared.settings};
        locks_type locks;
        jdk::library17 classes{shared};
        std::unique_ptr<executor> engine;
        Audience observers;
    };

    static options completed(options given) {
        options settings = jdk::complete_options(std::move(given));
        if (!settings.composition.empty())
            throw startup_error{"-XX:Composition picks among the VMs of a libjvm.so, but this program makes its own"};
        return settings;
    }

    /// They are never destroyed: stopped daemon threads still refer to them.
    static parts& make_parts(options settings) {
        Loading::configure(settings);
        if constexpr (hears_instructions || hears_methods) settings.execution = execution_mode::interpreted;
        return *new parts{std::move(settings)};
    }

    struct booted {};
    basic_vm(parts& joined, booted) : jvm{joined.shared}, parts_{joined} {}

    parts& parts_;
};

}  // namespace vmkit::compose
