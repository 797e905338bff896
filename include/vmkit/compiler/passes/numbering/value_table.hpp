#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes::numbering {

using namespace ir;

/// The values computed so far in a preorder walk of the dominator tree. Inputs are compared by their `origin`, except
/// those of phis, whose users may rest on their checks.
class value_table {
public:
    explicit value_table(std::size_t most_values) : slots_(std::bit_ceil(2 * most_values + 1)) {}

    /// An equal node that dominates `value`, or else `value`, which is remembered.
    node& find_or_add(node& value) {
        std::size_t index = hash_of(value);
        for (;; ++index) {
            node*& slot = slots_[index & (slots_.size() - 1)];
            if (slot != nullptr && !are_equal(*slot, value)) continue;
            // The walk never comes back beneath a block that it has left.
            if (slot == nullptr || !dominates(*slot->owner, *value.owner)) slot = &value;
            return *slot;
        }
    }

private:
    static const node& operand(const node& user, std::size_t index) {
        return user.is(op::phi) ? user.input(index) : user.input(index).origin();
    }

    static std::size_t hash_of(const node& value) {
        constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
        std::uint64_t hash = static_cast<std::uint64_t>(value.what) + 128 * static_cast<std::uint64_t>(value.number);
        hash += value.is(op::phi) ? address_of(value.owner) : address_of(value.subject);
        for (std::size_t index = 0; index < value.inputs.size(); ++index) {
            hash = hash * golden_ratio + operand(value, index).id;
        }
        return hash * golden_ratio >> 32;
    }

    static bool are_equal(const node& one, const node& other) {
        if (one.what != other.what || one.result != other.result || one.stored != other.stored ||
            one.question != other.question || one.is_negated != other.is_negated || one.number != other.number ||
            one.subject != other.subject || one.inputs.size() != other.inputs.size()) {
            return false;
        }
        for (std::size_t index = 0; index < one.inputs.size(); ++index) {
            if (&operand(one, index) != &operand(other, index)) return false;
        }
        return !one.is(op::phi) || one.owner == other.owner;
    }

    std::vector<node*> slots_;
};

}  // namespace vmkit::compiler::passes::numbering
