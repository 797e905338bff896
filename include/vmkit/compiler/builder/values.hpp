#pragma once

#include <vmkit/code/machine.hpp>
#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/builder/oracle.hpp>
#include <vmkit/compiler/builder/outline.hpp>
#include <vmkit/compiler/builder/path.hpp>

namespace vmkit::compiler::builder {

using code::flow;
using code::int32;
using code::int64;
using code::memory_order;
using code::reference;
using ir::condition;
using ir::op;

/// The method being compiled, or a call that is being inlined into it.
struct scope {
    /// A failed check on its way to a handler.
    struct fault {
        const scope* catching;
        const code::handler* catcher;
        path way{};
    };

    const method& running;
    const outline& shape;
    const scope* caller = nullptr;
    ir::frame_state* caller_state = nullptr;
    unsigned depth = 0;
    /// What the interpreter's frames would take, up to and with this one.
    std::size_t stack_size = 0;

    const stretch* within = nullptr;
    std::uint32_t index = 0;
    /// By stretch: the paths that have reached it and wait to go on.
    std::vector<std::vector<path>> waiting{};
    /// By stretch: the start of a loop, whose registers are its phis.
    std::vector<path> headers{};
    /// Each has one register: the result, or null.
    std::vector<path> returned{};
    /// Each has one register: an exception that none of its handlers catches.
    std::vector<path> thrown{};
    /// Those that a caller catches.
    std::vector<fault> faulted{};

    const code::body& body() const { return shape.graph.code(); }
    code::code_pointer pc() const { return shape.graph[index].pc; }
};

/// A value for an instruction's meaning to pass around.
template <class T>
struct typed {
    node* held;
    /// The register that it was read from, if any.
    code::reg source = code::no_register;

    operator node&() const { return *held; }
    node* operator->() const { return held; }
};

/// The first layer of the graph builder's machine: registers, arithmetic, frame states and guards.
class values {
public:
    explicit values(ir::graph& built) : graph_{built}, around_{built.job().around}, oracle_{built} {}

    template <class T>
    typed<T> read(code::in<T> source) {
        node* held = &path_.best_known(*register_at(source.slot));
        if (!std::same_as<T, code::any> && held->result != type_for<T>) {
            held = &add({.what = op::reinterpret, .result = type_for<T>}, {held});
        }
        return {held, source.slot};
    }

    template <class T>
    flow write(code::out<T> result, node& written) {
        register_at(result.slot) = &written;
        return flow::next;
    }

    template <class T>
    typed<T> constant(T number) {
        if constexpr (std::same_as<T, code::any>) {
            const ir::type declared = type_of_descriptor(result_descriptor(scope_->running, pool_index_));
            return {&graph_.constant(declared, static_cast<std::uint64_t>(number))};
        } else {
            return {&graph_.constant(type_for<T>, value{number}.bits())};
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
            return typed<result>{&add(pattern, {operands.held...})};
        }
    }

    bool check_divisor(node& divisor) {
        checked_divisor_ = guard({.question = condition::equal, .is_negated = true}, divisor, &zero_like(divisor));
        return checked_divisor_ != nullptr;
    }

    bool check_non_null(node& checked) { return non_null(checked) != nullptr; }

protected:
    node*& register_at(code::reg slot) { return path_.registers[scope_->body().column_of(slot)]; }
    node& zero_like(const node& other) { return graph_.constant(other.result, 0); }
    node& int_constant(std::int64_t number) {
        return graph_.constant(ir::type::int32, static_cast<std::uint32_t>(number));
    }
    node& address_constant(const void* low) { return int_constant(static_cast<std::int64_t>(address_of(low))); }
    bool has_failed(leave_reason guess) const { return scope_->shape.profile.has_failed(scope_->pc(), guess); }

    /// A method that keeps surprising its code, as an interpreter's does, gets code that guesses nothing.
    bool may_guess(leave_reason guess) const {
        constexpr unsigned rounds_of_guessing = 5;
        return graph_.job().round < rounds_of_guessing && !has_failed(guess);
    }

    node& append(node& added) {
        if (!path_.final_fields.empty() && effects_of(added).writes_memory) path_.note_write(added);
        return confluence::append(*path_.end, added);
    }

    /// The node, or what it folds to.
    [[gnu::noinline]] node& add(const node& pattern, std::initializer_list<node*> inputs = {}) {
        node& made = graph_.make_node(pattern, inputs);
        node* const folded = ir::fold(graph_, made);
        return folded != nullptr ? *folded : append(made);
    }

    node& add_with_state(node pattern, std::initializer_list<node*> inputs = {}) {
        pattern.state = &state_before();
        return append(graph_.make_node(pattern, inputs));
    }

    /// Gives `left`, refined. If the condition cannot hold the path ends, and the result is null.
    [[gnu::noinline]] node* guard(node pattern, node& left, node* right = nullptr) {
        pattern.what = op::guard;
        node* const checked = &path_.best_known(left);
        return guard(right != nullptr ? graph_.make_node(pattern, {checked, right})
                                      : graph_.make_node(pattern, {checked}));
    }

    node* guard(node& made) {
        const std::optional<bool> known = ir::decide(made);
        if (known == true) return made.inputs[0];
        if (known == false) {
            leave(made.reason);
            return nullptr;
        }
        made.result = made.input(0).result;
        made.state = &state_before();
        if (made.result == ir::type::reference) {
            made.facts = ir::facts_after(made, true);
            path_.learn(made);
        }
        return &append(made);
    }

    node* non_null(node& checked) {
        node& known = path_.best_known(checked);
        if (known.facts.is_non_null) return &known;
        return guard({.question = condition::equal, .is_negated = true}, known, &zero_like(known));
    }

    /// The interpreter takes over, before the current instruction.
    flow leave(leave_reason reason) {
        add_with_state({.what = op::exit, .reason = reason});
        return end_path();
    }

    flow end_path() {
        path_.end = nullptr;
        return flow::moved;
    }

    ir::frame_state& state_before() {
        if (state_before_ == nullptr) {
            state_before_ = &capture(scope_->pc(), [this](code::reg slot) { return is_live_at(scope_->index, slot); });
        }
        return *state_before_;
    }

    /// The callee has the arguments, and a handler may need a variable that the result is about to replace.
    ir::frame_state& state_in_call(const code::call_site& site) {
        const bool has_handlers = scope_->body().handler_count != 0;
        return capture(pointer_at<std::byte>(address_of(&site.result())), [&](code::reg slot) {
            if (has_handlers && !scope_->body().is_temporary(slot)) return is_live_at(scope_->index, slot);
            return slot != site.result() && is_live_at(scope_->index + 1, slot);
        });
    }

    bool is_live_at(std::uint32_t index, code::reg slot) const {
        return scope_->shape.live.is_live_before(index, slot);
    }

    ir::graph& graph_;
    const environment& around_;
    oracle oracle_;
    scope* scope_ = nullptr;
    path path_;

    // Of the current instruction.
    ir::frame_state* state_before_ = nullptr;
    std::uint16_t pool_index_ = 0;

private:
    static node pattern_for(code::arithmetic::add) { return {.what = op::add}; }
    static node pattern_for(code::arithmetic::subtract) { return {.what = op::subtract}; }
    static node pattern_for(code::arithmetic::multiply) { return {.what = op::multiply}; }
    static node pattern_for(code::arithmetic::divide) { return {.what = op::divide}; }
    static node pattern_for(code::arithmetic::remainder) { return {.what = op::remainder}; }
    static node pattern_for(code::arithmetic::bit_and) { return {.what = op::bit_and}; }
    static node pattern_for(code::arithmetic::bit_or) { return {.what = op::bit_or}; }
    static node pattern_for(code::arithmetic::bit_xor) { return {.what = op::bit_xor}; }
    static node pattern_for(code::arithmetic::shift_left) { return {.what = op::shift_left}; }
    static node pattern_for(code::arithmetic::shift_right) { return {.what = op::shift_right}; }
    static node pattern_for(code::arithmetic::unsigned_shift_right) { return {.what = op::unsigned_shift_right}; }
    static node pattern_for(code::arithmetic::negate) { return {.what = op::negate}; }
    static node pattern_for(code::arithmetic::square_root) { return {.what = op::square_root}; }

    template <int Unordered>
    static node pattern_for(code::arithmetic::compare<Unordered>) {
        return {.what = op::compare, .number = Unordered};
    }

    template <class To>
    static node pattern_for(code::arithmetic::convert<To>) {
        return sizeof(To) < 4 ? node{.what = op::narrow, .stored = storage_for<To>} : node{.what = op::convert};
    }

    /// A division depends on the check of its divisor, unless that is a constant.
    node& divide(const node& pattern, node& left, node& right) {
        return add(pattern, {&left, right.is(op::constant) ? &right : checked_divisor_});
    }

    ir::frame_state& capture(code::code_pointer pc, auto is_needed) {
        captured_.clear();
        for (std::size_t column = 0; column < path_.registers.size(); ++column) {
            const code::reg slot = scope_->body().register_of(column);
            node* const held = path_.registers[column];
            if (held != nullptr && is_needed(slot)) captured_.push_back({slot, &held->origin()});
        }
        const std::span<ir::frame_state::entry> entries = graph_.make_array<ir::frame_state::entry>(captured_.size());
        std::ranges::copy(captured_, entries.begin());
        return graph_.make<ir::frame_state>(&scope_->running, pc, scope_->caller_state, entries);
    }

    node* checked_divisor_ = nullptr;
    std::vector<ir::frame_state::entry> captured_;
};

}  // namespace vmkit::compiler::builder
