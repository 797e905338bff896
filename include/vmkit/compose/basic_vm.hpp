#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <vmkit/code/fusion/fuser.hpp>
#include <vmkit/compiler/mixed_engine.hpp>
#include <vmkit/compose/composition.hpp>
#include <vmkit/embed/jvm.hpp>
#include <vmkit/heap/managed_heap.hpp>
#include <vmkit/interpreter/engine.hpp>
#include <vmkit/interpreter/handlers.hpp>
#include <vmkit/interpreter/machine.hpp>
#include <vmkit/jdk/embedding.hpp>
#include <vmkit/jdk/library17.hpp>

namespace vmkit::compose {

/// A Java virtual machine with one policy for each axis. Users name it as `vmkit::vm<...>`.
template <class Dispatch, class Instructions, class Layout, class Gc, class Loading, class Linking, class Jit,
          class Tiering>
class basic_vm : public embed::jvm {
public:
    static constexpr auto policies = hana::tuple_t<Dispatch, Instructions, Layout, Gc, Loading, Linking, Jit, Tiering>;

    /// The same machine, with these policies in place of those on their axes.
    template <class... Policies>
    using with = composed<std::remove_const_t<decltype(policies)>, Policies...>;

    /// The composition, as a user would write it.
    static std::string describe() {
        return concat("vmkit::vm<", Dispatch::name(), ", ", Instructions::name(), ", ", Layout::name(), ", ",
                      Gc::name(), ", ", Loading::name(), ", ", Linking::name(), ", ", Jit::name(), ", ",
                      Tiering::name(), ">");
    }

    /// Boots the VM, or throws startup_error. The JDK's libraries allow one VM in the life of a process.
    explicit basic_vm(options given = {}) : jvm{assemble(jdk::complete_options(std::move(given)))} {}

    /// Joins the parts, without booting them. They are never destroyed: stopped daemon threads still refer to them.
    static runtime& assemble(options settings) {
        Loading::configure(settings);
        return (new parts{std::move(settings)})->shared;
    }

private:
    using heap_type = heap::managed_heap<Layout, Gc>;
    using sequences = instructions::sequences_of<Instructions>;
    using handlers =
        interpreter::handlers<typename Instructions::set, interpreter::machine<heap_type, Jit::compiles>, sequences>;

    struct parts {
        explicit parts(options settings) : shared{std::move(settings)} {
            shared.heap = &objects;
            shared.jdk = &classes;
            shared.class_linked = &Linking::class_linked;
            engine = make_engine();
            if constexpr (sequences::size != 0) engine->fuser = &code::fuser_of<sequences>;
            shared.code = engine.get();
        }

        std::unique_ptr<executor> make_engine() {
            const interpreter::dispatch_loop loop = &Dispatch::template run<handlers>;
            if constexpr (Jit::compiles) {
                if (shared.settings.execution != execution_mode::interpreted &&
                    shared.settings.tiered_stop_at_level > 0) {
                    return std::make_unique<compiler::mixed_engine>(shared, loop, compiler::record_heap_paths(objects),
                                                                    rules());
                }
            }
            return std::make_unique<interpreter::engine>(loop);
        }

        static compiler::compile_rules rules() {
            std::vector<compiler::tier> tiers = jit::tiers_of<Jit>();
            for (unsigned i = 0; i < tiers.size(); ++i)
                tiers[i].calls_before_compiling = Tiering::calls_before_compiling(i);
            return {std::move(tiers), &Tiering::exits_before_recompiling, Tiering::waits};
        }

        runtime shared;
        heap_type objects{*shared.host, shared.settings};
        jdk::library17 classes{shared};
        std::unique_ptr<executor> engine;
    };
};

}  // namespace vmkit::compose
