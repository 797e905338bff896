#pragma once

#include <cstdio>
#include <stdexcept>

#include <vmkit/compiler/broker/compile_commands.hpp>
#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/frontend/graph_builder.hpp>
#include <vmkit/compiler/regalloc/checker.hpp>
#include <vmkit/compiler/x64/code_generator.hpp>
#include <vmkit/compiler/x64/disassembler.hpp>
#include <vmkit/jit/optimizing.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/fatal.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::jit {

namespace detail {

class optimizer final : public compiler::backend {
public:
    optimizer(std::span<const compiler::pipeline_step> steps, const compiler::regalloc::allocation_rule& allocator)
        : steps_{steps}, allocator_{allocator} {}

    std::optional<compiler::machine_code> compile(compiler::compilation& job) override {
        compiler::ir::graph graph{job, job.arena};
        compiler::build_graph(graph);
        compiler::run_pipeline(graph, steps_);
        compiler::machine_code made = generate(graph);
        if (job.around.vm.settings.print_assembly && compiler::is_printed(job.around.vm, job.root))
            print(job.root, made);
        return made;
    }

private:
    compiler::machine_code generate(compiler::ir::graph& graph) const {
        const compiler::compilation& job = graph.job();
        compiler::regalloc::allocation_rule allocator = allocator_;
        allocator.is_trusted &= !job.around.vm.settings.verify_ir;
        try {
            return compiler::x64::generate_code(graph, allocator);
        } catch (const compiler::regalloc::broken_allocation& broken) {
            fatal(formatted("in {}.{}, {}", job.root.holder->external_name(), job.root.name(), broken.what()));
        }
    }

    static void print(const method& compiled, const compiler::machine_code& made) {
        std::string listing;
        try {
            listing = compiler::x64::disassemble(made.bytes.first(made.sites_offset), 0);
        } catch (const std::runtime_error& missing) {
            listing = formatted("{}\n", missing.what());
        }
        std::fputs(formatted("{}::{}\n{}", compiled.holder->external_name(), compiled.name(), listing).c_str(), stdout);
        std::fflush(stdout);
    }

    std::span<const compiler::pipeline_step> steps_;
    compiler::regalloc::allocation_rule allocator_;
};

}  // namespace detail

VMKIT_DECL std::unique_ptr<compiler::backend> make_optimizer(std::span<const compiler::pipeline_step> steps,
                                                             const compiler::regalloc::allocation_rule& allocator) {
    return std::make_unique<detail::optimizer>(steps, allocator);
}

}  // namespace vmkit::jit
