#pragma once

#include <algorithm>
#include <bit>

#include <boost/container/small_vector.hpp>

#include <vmkit/compiler/x64/word_emitter.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::x64 {

namespace detail {

class word_emitter {
public:
    word_emitter(assembler& code, const stub_table& stubs, const word_call& call)
        : code_{code}, stubs_{stubs}, call_{call}, steps_{call.program.steps}, words_(steps_.size()) {
        free_ = call.scratch;
        if (call.result) free_ |= 1U << call.result->getIdx();
        for (const word_value& parameter : call.parameters) {
            if (!parameter.sum) continue;
            for (const Xbyak::Reg& used : {parameter.sum->getBase(), parameter.sum->getIndex()}) {
                if (used.getBit() != 0) free_ &= ~(1U << used.getIdx());
            }
        }
        if (call.result) shared_with_parameter_ = ~free_ & 1U << call.result->getIdx();
    }

    std::uint32_t run() {
        for (now_ = 0; now_ < static_cast<int>(steps_.size()); ++now_) {
            emit(steps_[now_]);
            free_ |= std::exchange(borrowed_, 0);
            for (const int used : {steps_[now_].left, steps_[now_].right, steps_[now_].expected, now_}) {
                if (used != word_program::no_word && steps_[used].last_use <= now_) {
                    free_ |= std::exchange(words_[used].owned, 0);
                }
            }
        }
        if (call_.result) compute(*call_.result, words_[call_.program.result]);
        return taken_ & call_.scratch;
    }

private:
    using operation = word_program::operation;

    struct word : word_value {
        word() = default;
        word(const word_value& computed, std::uint32_t registers = 0) : word_value{computed}, owned{registers} {}

        /// The register that is freed with it, as a mask.
        std::uint32_t owned = 0;
        /// `sum` is the address of the word, which the next step reads from there.
        bool is_in_memory = false;

        bool is_register() const {
            return sum && !is_in_memory && sum->getIndex().getBit() == 0 && sum->getDisp() == 0;
        }
        Reg64 as_register() const { return Reg64{sum->getBase().getIdx()}; }
        bool is_immediate() const { return !sum && assembler::fits_immediate(constant); }
        std::uint32_t immediate() const { return static_cast<std::uint32_t>(constant); }
    };

    void emit(const word_program::step& step) {
        switch (step.what) {
        case operation::parameter: words_[now_] = call_.parameters.begin()[step.number]; return;
        case operation::constant: words_[now_] = word_value{step.number}; return;
        case operation::load: return load(step);
        case operation::store: return store(address_in(words_[step.left]), words_[step.right], step.number);
        case operation::compare_and_swap: return compare_and_swap(step);
        case operation::fetch_add: return fetch_add(step);
        case operation::fence: return code_.fence(static_cast<code::memory_order>(step.number));
        case operation::heap_word: return read_heap_word(step);
        case operation::set_heap_word: return store(heap_word(step), words_[step.right], 8);
        case operation::begin_if: return begin_if(step);
        case operation::end_if: return end_if(step);
        case operation::check: return check(compare(step));
        case operation::call: return call_barrier(step);
        case operation::call_for_word: call_barrier(step); return code_.mov(define(), code_.qword[code_.rsp - 8]);
        default: return calculate(step);
        }
    }

    static RegExp heap_word(const word_program::step& step) {
        return assembler::of_thread(&thread::heap_words) + 8 * step.number;
    }

    void read_heap_word(const word_program::step& step) {
        word in_thread{heap_word(step)};
        in_thread.is_in_memory = true;
        if (step.last_use == now_ + 1) {
            words_[now_] = in_thread;
        } else {
            compute(define(), in_thread);
        }
    }

    void load(const word_program::step& step) {
        const RegExp from = address_in(words_[step.left]);
        if (are_parameters_dead()) free_ |= std::exchange(shared_with_parameter_, 0);
        const Reg64 to = define();
        if (step.number == 1) code_.movzx(to.cvt32(), code_.byte[from]);
        if (step.number == 4) code_.mov(to.cvt32(), code_.dword[from]);
        if (step.number == 8) code_.mov(to, code_.qword[from]);
    }

    /// After this step.
    bool are_parameters_dead() const {
        return std::ranges::none_of(steps_, [&](const word_program::step& each) {
            return each.what == operation::parameter && each.last_use > now_;
        });
    }

    void store(const RegExp& to, const word& stored, std::uint64_t size) {
        const Xbyak::AddressFrame width{static_cast<std::uint32_t>(8 * size)};
        if (stored.is_immediate()) return code_.mov(width[to], size == 1 ? stored.constant & 0xFF : stored.constant);
        code_.mov(width[to], register_with(stored).changeBit(static_cast<int>(8 * size)));
    }

    /// `cmpxchg` works on rax. If that holds something else, it trades places with this step's word meanwhile.
    void compare_and_swap(const word_program::step& step) {
        const RegExp at = address_in(words_[step.left]);
        const Reg64 desired = register_with(words_[step.right]);
        const word expected = words_[step.expected];
        const int last_use = steps_[step.expected].last_use;
        const bool is_last_use =
            last_use == now_ || (last_use < std::ssize(steps_) && call_.program.swap_tested_by(last_use) == now_);
        const Reg64 seen =
            expected.owned != 0 && is_last_use ? inherit(now_, step.expected) : define(1U << register_name::RAX);
        compute(seen, expected);

        const Reg64 rax = code_.rax;
        const auto traded = [&](const Xbyak::Reg& used) {
            return used.getIdx() == rax.getIdx() ? seen : used.getIdx() == seen.getIdx() ? rax : Reg64{used.getIdx()};
        };
        RegExp traded_at{at.getDisp()};
        if (at.getBase().getBit() != 0) traded_at = traded_at + traded(at.getBase());
        if (at.getIndex().getBit() != 0) traded_at = traded_at + traded(at.getIndex()) * at.getScale();

        if (seen != rax) code_.xchg(rax, seen);
        code_.lock();
        code_.cmpxchg(code_.ptr[traded_at], traded(desired).changeBit(static_cast<int>(8 * step.number)));
        if (seen != rax) code_.xchg(rax, seen);
    }

    void fetch_add(const word_program::step& step) {
        const int bits = static_cast<int>(8 * step.number);
        const Xbyak::Address at = Xbyak::AddressFrame{static_cast<std::uint32_t>(bits)}[address_in(words_[step.left])];
        const word amount = words_[step.right];
        if (step.last_use == word_program::no_word && amount.is_immediate()) {
            code_.lock();
            return code_.add(at, amount.immediate());
        }
        const Reg64 before = define();
        compute(before, amount);
        code_.lock();
        code_.xadd(at, before.changeBit(bits));
    }

    void calculate(const word_program::step& step) {
        const word left = words_[step.left];
        const word right = words_[step.right];
        if (!left.sum && !right.sum) {
            words_[now_] = word_value{folded(step.what, left.constant, right.constant)};
            return;
        }
        const bool reuses_left = left.owned != 0 && steps_[step.left].last_use == now_;
        const Reg64 to = reuses_left ? inherit(now_, step.left) : define();
        if (step.what == operation::add && left.is_register() && right.is_immediate()) {
            return code_.lea(to, code_.ptr[left.as_register() + right.constant]);
        }
        if (step.what == operation::add && !reuses_left && left.is_register() && right.is_register()) {
            return code_.lea(to, code_.ptr[left.as_register() + right.as_register()]);
        }
        compute(to, left);
        switch (step.what) {
        case operation::add: return with(right, [&](const auto& operand) { code_.add(to, operand); });
        case operation::subtract: return with(right, [&](const auto& operand) { code_.sub(to, operand); });
        case operation::bit_and: return with(right, [&](const auto& operand) { code_.and_(to, operand); });
        case operation::bit_or: return with(right, [&](const auto& operand) { code_.or_(to, operand); });
        case operation::bit_xor: return with(right, [&](const auto& operand) { code_.xor_(to, operand); });
        case operation::shift_left: return code_.shl(to, static_cast<int>(right.constant));
        default: return code_.shr(to, static_cast<int>(right.constant));
        }
    }

    static std::uint64_t folded(operation what, std::uint64_t left, std::uint64_t right) {
        switch (what) {
        case operation::add: return left + right;
        case operation::subtract: return left - right;
        case operation::bit_and: return left & right;
        case operation::bit_or: return left | right;
        case operation::bit_xor: return left ^ right;
        case operation::shift_left: return left << right;
        default: return left >> right;
        }
    }

    word_program::comparison compare(const word_program::step& step) {
        const bool flags_are_set = call_.program.swap_tested_by(now_) != word_program::no_word;
        if (flags_are_set) return step.compared_by();
        const Reg64 left = register_with(words_[step.left]);
        with(words_[step.right], [&](const auto& operand) { code_.cmp(left, operand); });
        return step.compared_by();
    }

    void begin_if(const word_program::step& step) {
        const word_program::comparison holds = compare(step);
        free_ |= std::exchange(borrowed_, 0);
        prepare_replacement(call_.program.matching_end_if(now_));
        call_.branches != nullptr ? call_.branches->begin_if(holds) : jump_unless(holds, skips_.emplace_back());
    }

    /// The word of a `replace_if` has its register, with the original in it, before the branch. Leaves the flags alone.
    void prepare_replacement(int end) {
        const int original = steps_[end].right;
        if (original == word_program::no_word) return;
        if (words_[original].owned != 0 && steps_[original].last_use == end) {
            inherit(end, original);
        } else {
            const Reg64 copy = take_register();
            words_[end] = {copy, 1U << copy.getIdx()};
            compute(copy, words_[original]);
        }
    }

    void end_if(const word_program::step& step) {
        if (step.left != word_program::no_word) compute(words_[now_].as_register(), words_[step.left]);
        if (call_.branches != nullptr) return call_.branches->end_if();
        code_.L(skips_.back());
        skips_.pop_back();
    }

    void check(word_program::comparison holds) {
        call_.branches != nullptr ? call_.branches->give_up_unless(holds) : jump_unless(holds, *call_.give_up);
    }

    void jump_unless(word_program::comparison holds, const Xbyak::Label& target) {
        constexpr auto far = assembler::T_NEAR;
        switch (holds) {
        case word_program::comparison::equal: return code_.jne(target, far);
        case word_program::comparison::not_equal: return code_.je(target, far);
        case word_program::comparison::below: return code_.jae(target, far);
        case word_program::comparison::not_below: return code_.jb(target, far);
        case word_program::comparison::above: return code_.jbe(target, far);
        case word_program::comparison::not_above: return code_.ja(target, far);
        }
    }

    void call_barrier(const word_program::step& step) {
        for (const word& pushed : {words_[step.right], words_[step.left], word{step.number}}) {
            code_.push(register_with(pushed));
            free_ |= std::exchange(borrowed_, 0);
        }
        code_.call(code_.ptr[code_.absolute(&stubs_.call_barrier)]);
    }

    /// Calls `use` with the word as an instruction's second operand.
    void with(const word& operand, auto use) {
        if (operand.is_immediate()) return use(operand.immediate());
        if (operand.is_in_memory) return use(code_.qword[*operand.sum]);
        use(register_with(operand));
    }

    void compute(const Reg64& to, const word& from) {
        if (!from.sum) return code_.mov(to, from.constant);
        if (from.is_in_memory) return code_.mov(to, code_.qword[*from.sum]);
        if (from.is_register()) return code_.move(to, from.as_register());
        code_.lea(to, code_.ptr[*from.sum]);
    }

    RegExp address_in(const word& where) {
        return where.sum && !where.is_in_memory ? *where.sum : register_with(where);
    }

    /// Good until the end of this step.
    Reg64 register_with(const word& wanted) {
        if (wanted.is_register()) return wanted.as_register();
        const Reg64 borrowed = take_register();
        borrowed_ |= 1U << borrowed.getIdx();
        compute(borrowed, wanted);
        return borrowed;
    }

    /// A register for the word of this step.
    Reg64 define(std::uint32_t preferred = 0) {
        const Reg64 taken = take_register(preferred);
        words_[now_] = {taken, 1U << taken.getIdx()};
        return taken;
    }

    /// Hands the register of a word that is about to die to another.
    Reg64 inherit(int heir, int dying) {
        const Reg64 kept = words_[dying].as_register();
        words_[heir] = {kept, std::exchange(words_[dying].owned, 0)};
        return kept;
    }

    /// The result's register comes first, since the first word is usually the one that becomes the result.
    Reg64 take_register(std::uint32_t preferred = 0) {
        if (free_ == 0) throw Xbyak::Error{Xbyak::ERR_BAD_COMBINATION};
        if ((free_ & preferred) == 0 && call_.result) preferred = 1U << call_.result->getIdx();
        const int index = std::countr_zero((free_ & preferred) != 0 ? preferred : free_);
        free_ &= ~(1U << index);
        taken_ |= 1U << index;
        return Reg64{index};
    }

    assembler& code_;
    const stub_table& stubs_;
    const word_call& call_;
    const std::vector<word_program::step>& steps_;
    boost::container::small_vector<word, 24> words_;
    boost::container::small_vector<Xbyak::Label, 4> skips_;
    int now_ = 0;
    std::uint32_t free_ = 0;
    std::uint32_t borrowed_ = 0;
    std::uint32_t taken_ = 0;
    /// The result's register, while a parameter is in it.
    std::uint32_t shared_with_parameter_ = 0;
};

}  // namespace detail

VMKIT_DECL std::uint32_t emit_word_program(assembler& code, const stub_table& stubs, const word_call& call) {
    return detail::word_emitter{code, stubs, call}.run();
}

}  // namespace vmkit::compiler::x64
