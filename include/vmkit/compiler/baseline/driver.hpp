#pragma once

#include <utility>

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/baseline/inliner.hpp>
#include <vmkit/compiler/compilation.hpp>
#include <vmkit/interpreter/initialization_barrier.hpp>
#include <vmkit/runtime/classes/java_class.hpp>

namespace vmkit::compiler::baseline {

/// Makes one pass over a method and the calls that it inlines. Only the `Emitter` knows the processor.
template <class Emitter>
class driver final : call_inliner {
public:
    driver(const compilation& job, address_range buffer)
        : vm_{job.around.vm}, shape_{job.root}, root_{job.root, shape_}, out_{job, buffer, position_, *this} {}

    machine_code compile() {
        out_.begin_method();
        walk(root_);
        return out_.finish_method();
    }

private:
    void walk(scope& walked) {
        scope* const outer = std::exchange(position_.current, &walked);
        out_.enter_scope();
        for (walked.index = 0; walked.index < walked.shape.graph.size(); ++walked.index) {
            walked.pc = walked.node().pc;
            if (out_.begin_instruction()) compile_instruction(walked.pc);
        }
        out_.leave_scope();
        position_.current = outer;
    }

    void compile_instruction(code::code_pointer pc) {
        if (!code::instruction_at<code::header>(pc).has_operands()) return out_.leave_out_instruction();
        const java_class* const awaited = interpreter::class_awaited_at(vm_, pc);
        if (awaited != nullptr && !awaited->is_initialized()) out_.require_initializer_of(*awaited);
        code::visit_instruction(pc, [this](const auto& instruction) { return instruction.execute(out_.primitives()); });
        out_.end_instruction();
    }

    bool would_inline(const code::call_site& site, const method& callee) override {
        return budget_.allows(*position_, site, callee);
    }

    code::flow inline_call(const code::call_site& site, const method& callee) override {
        scope inlined = budget_.spend_on(*position_, site, callee);
        out_.begin_inlined_call(site, inlined);
        walk(inlined);
        return out_.end_inlined_call();
    }

    const runtime& vm_;
    const survey shape_;
    scope root_;
    scope_cursor position_{&root_};
    inlining_budget budget_{vm_, root_};
    Emitter out_;
};

}  // namespace vmkit::compiler::baseline
