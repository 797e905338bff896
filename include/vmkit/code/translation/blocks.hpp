#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include <vmkit/classfile/attributes.hpp>
#include <vmkit/code/translation/operand_stack.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::code::translation {

struct block_key {
    std::uint16_t copy = 0;
    std::uint16_t bci = 0;
    /// False for the one instruction that takes an exception and goes on to `bci`.
    bool is_ordinary = true;

    auto operator<=>(const block_key&) const = default;
};

struct block {
    destination label;
    std::vector<stack_entry> stack;
};

/// The blocks that translation has reached, and those still to do. A `jsr` subroutine is translated anew for each
/// chain of calls that leads to it, so that its `ret` is a plain jump and each register has one type.
class blocks {
public:
    /// Bytecodes translated, over all copies. Only subroutines nested many deep come near it.
    static constexpr std::size_t size_limit = 1'000'000;

    blocks(assembler& code, classfile::table<classfile::exception_handler> handlers)
        : code_{code}, handlers_{handlers} {}

    destination reach(block_key key, const std::vector<stack_entry>& stack) {
        const auto [found, is_new] = reached_.try_emplace(key);
        if (is_new) {
            found->second = {code_.new_label(), stack};
            waiting_.push_back(key);
            std::ranges::push_heap(waiting_, std::ranges::greater{});
        }
        return found->second.label;
    }

    /// The earliest in the bytecode, so that most blocks fall into the next.
    std::optional<block_key> take_next() {
        if (waiting_.empty()) return std::nullopt;
        std::ranges::pop_heap(waiting_, std::ranges::greater{});
        const block_key next = waiting_.back();
        waiting_.pop_back();
        return next;
    }

    const block& operator[](block_key key) const { return reached_.at(key); }

    /// Reaches the handlers of a block that has been translated.
    void finish_block(block_key start, std::uint16_t last_bci) {
        translated_ += last_bci - start.bci + 1;
        if (translated_ > size_limit) refuse();
        for (std::size_t index = 0; index < handlers_.size(); ++index) {
            const classfile::exception_handler each = handlers_[index];
            if (each.start_pc > last_bci || each.end_pc <= start.bci) continue;
            const block_key catcher{copy_of_handler(start.copy, each), each.handler_pc, false};
            used_handlers_.try_emplace({start.copy, index}, reach(catcher, {}));
        }
    }

    void add_handlers() {
        for (const auto& [use, label] : used_handlers_) {
            const classfile::exception_handler each = handlers_[use.second];
            const auto last_bci = static_cast<std::uint16_t>(each.end_pc - 1);
            code_.add_handler({0, each.start_pc, last_bci, use.first, each.catch_type_index}, label);
        }
    }

    std::size_t copy_count() const { return copies_.size() + 1; }

    /// The copy that a `jsr` enters.
    std::uint16_t call_subroutine(origin call, std::uint16_t subroutine, std::uint16_t return_bci) {
        std::uint16_t parent = call.copy;
        // Verified code has no recursion, so an earlier call of this subroutine was left by a jump.
        for (std::uint16_t outer = call.copy; outer != 0; outer = copy(outer).parent) {
            if (copy(outer).subroutine == subroutine) parent = copy(outer).parent;
        }
        const auto [found, is_new] = copy_by_call_.try_emplace({parent, call.bci}, copies_.size() + 1);
        if (is_new) copies_.push_back({parent, subroutine, call.bci, return_bci, no_register});
        if (copy_count() == origin::outside_handlers) refuse();
        return static_cast<std::uint16_t>(found->second);
    }

    void store_return_address(std::uint16_t entered, reg variable) { copy(entered).link = variable; }

    /// Where a `ret` goes, which may be out of several subroutines at once.
    block_key return_from_subroutine(std::uint16_t from, reg variable) {
        while (from != 0 && copy(from).link != variable) from = copy(from).parent;
        if (from == 0) throw classfile::error{classfile::error_kind::verify, "A ret is outside its subroutine"};
        return {copy(from).parent, copy(from).return_bci};
    }

private:
    struct subroutine_copy {
        std::uint16_t parent;
        std::uint16_t subroutine;
        std::uint16_t call_bci;
        std::uint16_t return_bci;
        /// The variable that holds the return address.
        reg link;
    };

    subroutine_copy& copy(std::uint16_t number) { return copies_[number - 1]; }

    /// A handler that also covers the `jsr` is outside the subroutine.
    std::uint16_t copy_of_handler(std::uint16_t thrower, const classfile::exception_handler& catcher) {
        while (thrower != 0 && catcher.start_pc <= copy(thrower).call_bci && copy(thrower).call_bci < catcher.end_pc) {
            thrower = copy(thrower).parent;
        }
        return thrower;
    }

    [[noreturn]] static void refuse() {
        throw classfile::error{classfile::error_kind::class_format,
                               formatted("A method's jsr subroutines expand to more than {} bytes", size_limit)};
    }

    assembler& code_;
    classfile::table<classfile::exception_handler> handlers_;
    std::map<block_key, block> reached_;
    std::vector<block_key> waiting_;
    std::map<std::pair<std::uint16_t, std::size_t>, destination> used_handlers_;
    std::vector<subroutine_copy> copies_;
    std::map<std::pair<std::uint16_t, std::uint16_t>, std::size_t> copy_by_call_;
    std::size_t translated_ = 0;
};

}  // namespace vmkit::code::translation
