#pragma once

#include <vmkit/compiler/builder/memory.hpp>

namespace vmkit::compiler::builder {

/// The third layer: allocation, type tests and locks.
class objects : public memory {
public:
    using memory::memory;

    flow allocate_instance(code::out<reference> result, const java_class* type) {
        return write(result, new_instance(*type));
    }

    flow allocate_array(code::out<reference> result, const java_class* type, node& length) {
        node* const array = new_array(*type, length);
        return array != nullptr ? write(result, *array) : flow::leave;
    }

    flow register_if_finalizable(node& instance) {
        node& has_finalizer = metadata(class_of(instance), offset_of(&java_class::has_finalizer), ir::storage::int8);
        const node* const passed = guard({.reason = leave_reason::slow_path}, has_finalizer, &int_constant(0));
        return passed != nullptr ? flow::next : flow::leave;
    }

    /// The register takes the refined value, so that whatever relies on the cast depends on it.
    bool check_cast(typed<reference> checked, const java_class* wanted) {
        node* const cast = wanted != nullptr ? cast_to(checked, *wanted) : expect_null(checked);
        if (cast != nullptr) register_at(checked.source) = cast;
        return cast != nullptr;
    }

    flow test_instance(code::out<int32> result, node& tested, const java_class* wanted) {
        if (wanted != nullptr) return write(result, is_instance(tested, *wanted));
        return expect_null(tested) != nullptr ? write(result, int_constant(0)) : flow::leave;
    }

    bool check_array_store(node& array, node& stored) {
        const ir::reference_facts known = path_.best_known(array).facts;
        if (stored.is_null() || is_element_of(stored.origin(), array.origin())) return true;
        if (known.is_exact && known.bound->is_array()) return cast_to(stored, *known.bound->component) != nullptr;
        node& component = metadata(class_of(array), offset_of(&java_class::component));
        return guard({.question = condition::fits_class}, stored, &component) != nullptr;
    }

    typed<reference> mirror_of(node& instance) {
        if (instance.facts.is_exact) return load_cell(instance.facts.bound->mirror_cell);
        const node pattern{
            .what = op::load_cell, .result = ir::type::reference, .facts = {true, true, around_.vm.core.class_class}};
        return {&add(pattern, {&metadata(class_of(instance), offset_of(&java_class::mirror_cell))})};
    }

    typed<reference> current_thread() { return {&add({.what = op::current_thread, .result = ir::type::reference})}; }

    /// Only handlers have this instruction, and the graph enters them after it.
    [[noreturn]] static typed<reference> take_exception() {
        throw abandoned{"a handler is reached without an exception"};
    }

    flow lock(node& target) { return change_lock(op::lock, target); }
    flow unlock(node& target) { return change_lock(op::unlock, target); }

    flow perform_in_runtime() {
        const code::code_pointer pc = scope_->pc();
        switch (code::instruction_at<code::header>(pc).opcode()) {
        case code::opcode_of<remainder_of<float>>: return remainder(code::instruction_at<remainder_of<float>>(pc));
        case code::opcode_of<remainder_of<double>>: return remainder(code::instruction_at<remainder_of<double>>(pc));
        default: return new_multi_array(code::instruction_at<code::op::new_multi_array>(pc));
        }
    }

protected:
    static node allocation(op what, const java_class& type) {
        return {.what = what, .result = ir::type::reference, .subject = &type, .facts = {true, true, &type}};
    }

    node& new_instance(const java_class& type) { return add_with_state(allocation(op::allocate_instance, type)); }

    /// These two give null if the path has ended.
    node* new_array(const java_class& type, node& length) {
        node* const checked = guard({.question = condition::less, .is_negated = true}, length, &int_constant(0));
        return checked != nullptr ? &add_with_state(allocation(op::allocate_array, type), {checked}) : nullptr;
    }

    node* cast_to(node& checked, const java_class& wanted) {
        if (&wanted == around_.vm.core.object_class) return &checked;
        return guard({.question = condition::is_instance_or_null, .subject = &wanted}, checked);
    }

    node& is_instance(node& tested, const java_class& wanted) {
        return add(
            {.what = op::test, .result = ir::type::int32, .question = condition::is_instance, .subject = &wanted},
            {&tested});
    }

    /// For an instruction whose class may still be initialising. Returns whether the path goes on.
    bool pass_initialization_barrier() {
        const java_class* const awaited = oracle_.class_awaited_at(scope_->pc());
        if (awaited == nullptr || awaited->is_initialized()) return true;
        if (awaited->state == class_state::failed) {
            leave(leave_reason::exception);
            return false;
        }
        node& is_initializer = add({.what = op::is_initializer, .result = ir::type::int32, .subject = awaited});
        guard({.is_negated = true, .reason = leave_reason::initialization}, is_initializer, &int_constant(0));
        return true;
    }

    /// An instruction that cannot be resolved stays so for any new compilation.
    leave_reason reason_for_unresolved() const {
        return has_failed(leave_reason::unresolved) ? leave_reason::slow_path : leave_reason::unresolved;
    }

private:
    template <class T>
    using remainder_of = code::op::binary<T, code::arithmetic::remainder>;

    static bool is_element_of(const node& element, const node& array) {
        return element.is(op::load_element) && &element.input(0).origin() == &array;
    }

    node* expect_null(node& tested) { return guard({.reason = reason_for_unresolved()}, tested, &zero_like(tested)); }

    flow change_lock(op what, node& target) {
        add_with_state({.what = what}, {&path_.best_known(target)});
        return flow::next;
    }

    template <class T>
    flow remainder(const remainder_of<T>& instruction) {
        return write(instruction.result,
                     apply(code::arithmetic::remainder{}, read(instruction.left), read(instruction.right)));
    }

    static constexpr std::int64_t most_inline_arrays = 17;

    /// How many arrays these dimensions make, or some number above `most_inline_arrays` if that is not known.
    static std::int64_t count_arrays(std::span<node* const> lengths) {
        if (lengths.size() == 1) return 1;
        const node& outer = *lengths.front();
        if (!outer.is(op::constant) || outer.signed_value() <= 0) return most_inline_arrays + 1;
        return std::min(1 + outer.signed_value() * count_arrays(lengths.subspan(1)), most_inline_arrays + 1);
    }

    node& new_arrays(const java_class& type, std::span<node* const> lengths) {
        node& array = add_with_state(allocation(op::allocate_array, type), {lengths.front()});
        for (std::int64_t index = 0; lengths.size() > 1 && index < lengths.front()->signed_value(); ++index) {
            node& row = new_arrays(*type.component, lengths.subspan(1));
            add({.what = op::store_element, .stored = ir::storage::reference}, {&array, &int_constant(index), &row});
        }
        return array;
    }

    flow new_multi_array(const code::op::new_multi_array& instruction) {
        std::vector<node*> lengths;
        for (const code::in<int32> length : instruction.lengths()) lengths.push_back(read(length).held);
        if (count_arrays(lengths) <= most_inline_arrays) {
            node*& innermost = lengths.back();
            innermost = guard({.question = condition::less, .is_negated = true}, *innermost, &int_constant(0));
            return innermost != nullptr ? write(instruction.result, new_arrays(*instruction.type, lengths))
                                        : flow::leave;
        }
        node pattern = allocation(op::allocate_multi_array, *instruction.type);
        pattern.state = &state_before();
        return write(instruction.result, append(graph_.make_node(pattern, lengths)));
    }
};

}  // namespace vmkit::compiler::builder
