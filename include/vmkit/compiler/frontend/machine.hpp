#pragma once

#include <span>
#include <vector>

#include <vmkit/compiler/frontend/branches.hpp>
#include <vmkit/compiler/frontend/handle_calls.hpp>
#include <vmkit/compiler/frontend/operators.hpp>

namespace vmkit::compiler::frontend {

/// A value for an instruction's meaning to pass around.
template <class T>
struct typed {
    node* held;
    /// The register that it was read from, if any.
    code::reg source = code::no_register;

    operator node&() const { return *held; }
};

/// The `code::machine` that adds one instruction to the graph.
class machine {
public:
    using int32 = code::int32;
    using reference = code::reference;
    using call_site = code::call_site;

    machine(graph_cursor& at, inliner& inlining, std::uint16_t pool_index)
        : at_{at}, inlining_{inlining}, pool_index_{pool_index} {}

    // Registers and arithmetic.

    template <class T>
    typed<T> read(code::in<T> source) {
        node* held = &at_.read(source.slot);
        if (!std::same_as<T, code::any> && held->result != type_for<T>) {
            held = &at_.add({.what = op::reinterpret, .result = type_for<T>}, {held});
        }
        return {held, source.slot};
    }

    template <class T>
    flow write(code::out<T> result, node& written) {
        at_.register_at(result.slot) = &written;
        return flow::next;
    }

    template <class T>
    typed<T> constant(T number) {
        if constexpr (std::same_as<T, code::any>) {
            const ir::type declared = type_of_descriptor(result_descriptor(at_.current().running, pool_index_));
            return {&at_.graph.constant(declared, static_cast<std::uint64_t>(number))};
        } else {
            return {&at_.graph.constant(type_for<T>, value{number}.bits())};
        }
    }

    template <class Operator, class... T>
    auto apply(Operator what, typed<T>... operands) {
        using result = decltype(Operator::apply(T{}...));
        node pattern = pattern_for(what);
        pattern.result = type_for<result>;
        if constexpr (code::arithmetic::is_division<Operator> && std::integral<result>) {
            return typed<result>{&divide(pattern, operands...)};
        } else {
            return typed<result>{&at_.add(pattern, {operands.held...})};
        }
    }

    // Checks.

    bool check_non_null(node& checked) { return null_check(at_, checked) != nullptr; }
    bool check_divisor(node& divisor) { return keep_checked(divisor_check(at_, divisor)); }
    bool check_index(node& array, node& index) { return keep_checked(range_check(at_, array, index)); }
    bool check_array_store(node& array, node& stored) { return guard_array_store(at_, array, stored); }

    /// The register takes the refined value, so that whatever relies on the cast depends on it.
    bool check_cast(typed<reference> checked, const java_class* wanted) {
        node* const cast = cast_check(at_, checked, wanted);
        if (cast != nullptr) at_.register_at(checked.source) = cast;
        return cast != nullptr;
    }

    // Memory.

    struct field_place {
        node& holder;
        std::uint32_t offset;
    };
    struct element_place {
        node& array;
        node& index;
    };
    struct raw_place {
        node& base;
        node& offset;
    };

    field_place field(node& holder, std::uint32_t offset) { return {at_.best_known(holder), offset}; }
    element_place element(auto, node& array, node&) { return {at_.best_known(array), *checked_}; }
    static raw_place raw(node& base, node& offset) { return {base, offset}; }

    template <class Stored>
    typed<code::widened<Stored>> load(code::stored_as<Stored>, field_place from) {
        return {&load_named_field(at_, from.holder, named_field(false))};
    }

    template <class Stored>
    typed<code::widened<Stored>> load(code::stored_as<Stored>, element_place from) {
        return {&load_element(at_, from.array, from.index, storage_for<Stored>)};
    }

    template <class Stored>
    typed<code::widened<Stored>> load(code::stored_as<Stored>, raw_place from, memory_order order) {
        return {&load_raw(at_, from.base, from.offset, storage_for<Stored>, order)};
    }

    template <class Stored>
    typed<code::widened<Stored>> load_static(code::stored_as<Stored>, low_ptr<reference> mirror, std::uint32_t, bool) {
        return {&load_named_field(at_, load_cell(mirror), named_field(true))};
    }

    template <class Stored>
    void store(code::stored_as<Stored>, field_place to, node& stored, memory_order order) {
        node& narrowed = std::same_as<Stored, bool> ? masked(stored, at_.int_constant(1)) : stored;
        remember_if_final(at_, store_field(at_, to.holder, to.offset, storage_for<Stored>, narrowed, order),
                          pool_index_);
    }

    template <class Stored>
    void store(code::stored_as<Stored>, element_place to, node& stored) {
        store_element(at_, to.array, to.index, storage_for<Stored>, stored);
    }

    template <class Stored>
    void store(code::stored_as<Stored>, raw_place to, node& stored, memory_order order) {
        store_raw(at_, to.base, to.offset, storage_for<Stored>, stored, order);
    }

    template <class T>
    typed<T> compare_exchange(raw_place place, typed<T> expected, typed<T> desired) {
        const node pattern{.what = op::compare_exchange,
                           .result = type_for<T>,
                           .stored = storage_for<T>,
                           .order = memory_order::sequential};
        return {&at_.add(pattern, {&place.base, &place.offset, expected.held, desired.held})};
    }

    void fence(memory_order order) { at_.add({.what = op::fence, .order = order}); }
    void spin_wait() { at_.add({.what = op::spin_wait, .order = memory_order::opaque}); }
    typed<reference> load_cell(low_ptr<reference> cell) { return {&at_.program.constant_in(*cell)}; }
    typed<int32> length_of(node& array) { return {&load_length(at_, array)}; }

    typed<int32> narrow_if_boolean_array(node& array, node& stored) {
        if (stored.is(op::constant) && (stored.number & ~1) == 0) return {&stored};
        return {&masked(stored, byte_of_class(array, offset_of(&java_class::byte_store_mask)))};
    }

    // Objects.

    flow allocate_instance(code::out<reference> result, const java_class* type, allocation_site site) {
        return write(result, new_instance(at_, *type, site));
    }

    flow allocate_array(code::out<reference> result, const java_class* type, node& length, allocation_site site) {
        return write_unless_ended(result, new_array(at_, *type, length, site));
    }

    flow register_if_finalizable(node& instance) {
        node& has_finalizer = byte_of_class(instance, offset_of(&java_class::has_finalizer));
        const node* const passed = guard(at_, {.reason = deopt_reason::slow_path}, has_finalizer, &at_.int_constant(0));
        return passed != nullptr ? flow::next : flow::leave;
    }

    flow test_instance(code::out<int32> result, node& tested, const java_class* wanted) {
        if (wanted != nullptr) return write(result, frontend::test_instance(at_, tested, *wanted));
        return guard_still_null(at_, tested) != nullptr ? write(result, at_.int_constant(0)) : flow::leave;
    }

    typed<reference> mirror_of(node& instance) { return {&load_mirror(at_, instance)}; }
    typed<reference> current_thread() {
        return {&at_.add({.what = op::current_thread, .result = ir::type::reference})};
    }
    flow lock(node& target) { return perform(op::lock, {&at_.best_known(target)}); }
    flow unlock(node& target) { return perform(op::unlock, {&at_.best_known(target)}); }

    /// The instructions that the interpreter leaves to the runtime all have nodes.
    flow perform_in_runtime() {
        const code::code_pointer pc = at_.current().pc();
        switch (code::instruction_at<code::header>(pc).opcode()) {
        case code::opcode_of<remainder_of<float>>: return remainder(code::instruction_at<remainder_of<float>>(pc));
        case code::opcode_of<remainder_of<double>>: return remainder(code::instruction_at<remainder_of<double>>(pc));
        default: return allocate_multi_array(code::instruction_at<code::op::new_multi_array>(pc));
        }
    }

    // Control.

    flow jump(code::destination to) { return go_to(at_, at_.current().index_of(to)); }

    flow branch(code::condition test, node& left, node& right, code::destination to) {
        return build_branch(at_, make_branch(at_.graph, test, left, right), at_.current().index_of(to));
    }

    flow jump_by_table(node& key, std::span<const code::op::switch_case> cases, code::destination otherwise) {
        return build_switch(at_, key, cases, otherwise);
    }

    flow jump_by_search(node& key, std::span<const code::op::switch_case> cases, code::destination otherwise) {
        return build_switch(at_, key, cases, otherwise);
    }

    flow start_iteration() { return perform(op::poll, {}); }
    flow return_from(code::in<code::any> source) { return return_from_scope(at_, read(source).held); }
    flow return_from() { return return_from_scope(at_, nullptr); }
    flow raise(node& exception) { return build_throw(at_, state_before(at_), at_.best_known(exception)); }

    /// Only handlers have this instruction, and the graph enters them after it.
    [[noreturn]] static typed<reference> take_exception() {
        throw abandoned{"a handler is reached without an exception"};
    }

    // Calls.

    flow call_direct(const call_site& site) {
        return call_known(at_, inlining_, {at_, site}, *pointer_at<const method>(site.target));
    }

    flow call_by_vtable(const call_site& site) {
        const method& resolved =
            at_.program.method_at(at_.current().running, site.pool_index, invoke_kind::virtual_call);
        return virtual_call{at_, inlining_, {at_, site}, &resolved, 0}.build(true);
    }

    flow call_by_selector(const call_site& site) {
        return virtual_call{at_, inlining_, {at_, site}, nullptr, site.target}.build(true);
    }

    flow call_handle(const call_site& site) { return invoke_basic(at_, inlining_, {at_, site}); }
    flow call_member(const call_site& site) { return link_to_direct(at_, inlining_, {at_, site}); }
    flow call_virtual_member(const call_site& site) { return link_to_virtual(at_, inlining_, {at_, site}); }

    template <class T>
    [[noreturn]] static flow call_builtin(code::out<T>, address) {
        throw abandoned{"it is a builtin"};
    }

private:
    template <class T>
    using remainder_of = code::op::binary<T, code::arithmetic::remainder>;

    const vmkit::field& named_field(bool is_static) {
        return at_.program.field_at(at_.current().running, pool_index_, is_static);
    }

    bool keep_checked(node* checked) {
        checked_ = checked;
        return checked != nullptr;
    }

    /// A division depends on the check of its divisor, unless that is a constant.
    node& divide(const node& pattern, node& left, node& right) {
        return at_.add(pattern, {&left, right.is(op::constant) ? &right : checked_});
    }

    node& masked(node& number, node& mask) {
        return at_.add({.what = op::bit_and, .result = ir::type::int32}, {&number, &mask});
    }

    node& byte_of_class(node& instance, std::int64_t offset) {
        return load_metadata(at_, load_class(at_, instance), offset, ir::storage::int8);
    }

    flow perform(op what, std::initializer_list<node*> inputs) {
        add_with_state(at_, {.what = what}, inputs);
        return flow::next;
    }

    flow write_unless_ended(code::out<reference> result, node* written) {
        return written != nullptr ? write(result, *written) : flow::leave;
    }

    template <class T>
    flow remainder(const remainder_of<T>& instruction) {
        return write(instruction.result,
                     apply(code::arithmetic::remainder{}, read(instruction.left), read(instruction.right)));
    }

    flow allocate_multi_array(const code::op::new_multi_array& instruction) {
        std::vector<node*> lengths;
        for (const code::in<int32> length : instruction.lengths()) lengths.push_back(read(length).held);
        return write_unless_ended(instruction.result,
                                  new_multi_array(at_, *instruction.type, lengths, instruction.site));
    }

    graph_cursor& at_;
    inliner& inlining_;
    std::uint16_t pool_index_;
    /// The index or the divisor, as its check has refined it.
    node* checked_ = nullptr;
};

}  // namespace vmkit::compiler::frontend
