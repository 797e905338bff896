#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/compiler/x64/baseline/join_table.hpp>

namespace vmkit::compiler::x64::one_pass {

/// The primitives that return, from the method itself or from an inlined call, which has no frame to leave.
class returns {
public:
    returns(assembler& out, const scope_cursor& position, register_cache& registers, join_table& joins)
        : code_{out}, scope_{position}, registers_{registers}, joins_{joins} {}

    /// Where the returns of an inlined call go.
    struct continuation {
        const code::call_site& site;
        join& after;
        /// There are several, so the result comes in rax.
        bool merges;
    };

    flow return_from(code::in<code::any> source) { return return_value(registers_.read(source)); }
    flow return_from() { return return_value(std::nullopt); }

    void open_call(const code::call_site& site, const scope& callee) {
        pass_arguments(site, callee);
        inlined_.push_back({site, joins_.new_join(), callee.shape.returns > 1});
    }

    continuation close_call() {
        const continuation closed = inlined_.back();
        inlined_.pop_back();
        return closed;
    }

private:
    void pass_arguments(const code::call_site& site, const scope& callee) {
        unsigned index = 0;
        const auto pass = [&](basic_type type) {
            const operand argument = registers_.read(site.arguments()[index]);
            registers_.release_registers();
            if (registers_.location_of(argument).where == residence::memory) registers_.gpr(argument);
            registers_.assign(callee, code::argument_register(index++), argument, type == basic_type::reference);
        };
        if (!callee.running.is_static()) pass(basic_type::reference);
        for (const std::string_view type : classfile::parameters{callee.running.descriptor()}) {
            pass(classfile::basic_type_of(type));
        }
    }

    [[gnu::noinline]] flow return_value(const std::optional<operand>& result) {
        if (scope_->caller == nullptr) {
            if (result) registers_.copy_to(rax, *result);
            code_.leave();
            code_.ret();
            return joins_.end_of_path();
        }
        const auto& [site, after, merges] = inlined_.back();
        if (result && site.result() != code::no_register) {
            if (merges) {
                registers_.copy_to(rax, *result);
            } else {
                if (registers_.location_of(*result).where == residence::memory) registers_.gpr(*result);
                registers_.assign(*scope_->caller, site.result(), *result, site.returns_reference);
            }
        }
        registers_.state.erase_if([this](const binding& each) { return each.slot <= scope_->highest_slot(); });
        registers_.state.frames_built = std::min(registers_.state.frames_built, scope_->depth - 1);
        joins_.arrive(after, registers_.state, merges);
        joins_.continue_at(after);
        return flow::moved;
    }

    assembler& code_;
    const scope_cursor& scope_;
    register_cache& registers_;
    join_table& joins_;
    std::vector<continuation> inlined_;
};

}  // namespace vmkit::compiler::x64::one_pass
