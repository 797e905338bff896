#pragma once

#include <vector>

#include <vmkit/compiler/builder/dispatch.hpp>

namespace vmkit::compiler::builder {

/// The graph builder's `code::machine`. This last layer walks a method, and the methods that it inlines.
class machine final : public dispatch {
public:
    using dispatch::dispatch;

    void build() {
        const compilation& job = graph_.job();
        if (inlining_.traits_of(job.root).needs_own_frame) throw abandoned{"stack walks read its frame"};
        if (job.root.body->size > largest_body) throw abandoned{"it is huge"};
        const outline shape{job.root, job.loop};
        if (!shape.is_compilable) throw abandoned{"it is huge, irreducible or a builtin"};

        scope root{.running = job.root, .shape = shape, .stack_size = job.root.body->frame_size};
        scope_ = &root;
        path_.end = &graph_.add_block(1);
        add_parameters(shape.stretches[0].first);
        walk(root);
    }

private:
    static constexpr std::uint32_t largest_body = 128 * kibibyte;

    /// An argument has its declared type unless the method may have assigned to it before `entry`.
    void add_parameters(std::uint32_t entry) {
        const method& root = scope_->running;
        const code::flow_graph& instructions = scope_->shape.graph;
        std::vector<ir::type> types = types_written_before(root, instructions, entry);
        std::vector<ir::reference_facts> facts(types.size());
        std::size_t column = 0;
        const auto declare = [&](ir::type type, const ir::reference_facts& declared) {
            if (types[column] == ir::type::none) types[column] = type;
            facts[column++] = declared;
        };
        if (!root.is_static()) {
            const java_class& holder = *root.holder;
            declare(ir::type::reference, {true, holder.is_final(), holder.is_interface() ? nullptr : &holder});
        }
        for (const std::string_view type : classfile::parameters{root.descriptor()}) {
            declare(type_of_descriptor(type), oracle_.declared(*root.holder, type));
        }
        for (std::uint32_t index = 0; index < instructions.size() && graph_.job().loop != nullptr; ++index) {
            if (instructions[index].result > 0) facts[scope_->body().column_of(instructions[index].result)] = {};
        }

        path_.registers.resize(types.size());
        for (column = 0; column < types.size(); ++column) {
            const code::reg slot = scope_->body().register_of(column);
            if (types[column] == ir::type::none || !is_live_at(entry, slot)) continue;
            const node pattern{.what = op::parameter, .result = types[column], .number = slot, .facts = facts[column]};
            path_.registers[column] = &append(graph_.make_node(pattern));
        }
    }

    void walk(scope& walked) override {
        scope* const outer = std::exchange(scope_, &walked);
        walked.waiting.resize(walked.shape.stretches.size());
        walked.headers.resize(walked.shape.stretches.size());
        walked.waiting[0].push_back(std::move(path_));
        for (const std::uint32_t number : walked.shape.order) {
            if (walked.waiting[number].empty()) continue;
            walked.within = &walked.shape.stretches[number];
            walked.index = walked.within->first;
            resume(number);
            build_stretch(walked);
        }
        scope_ = outer;
    }

    void build_stretch(scope& walked) {
        for (const stretch& within = *walked.within; path_.end != nullptr; ++walked.index) {
            state_before_ = nullptr;
            if (walked.index > within.last) {
                go_to(walked.index);
            } else if (walked.index == within.last && within.is_cut) {
                leave(reason_for_unresolved());
            } else if (pass_initialization_barrier()) {
                code::visit_instruction(walked.pc(), [this](const auto& instruction) {
                    if constexpr (requires { instruction.pool_index; }) pool_index_ = instruction.pool_index;
                    return instruction.execute(*this);
                });
            }
        }
    }
};

}  // namespace vmkit::compiler::builder
