#pragma once

#include <bit>
#include <string>

#include <vmkit/instructions/concept.hpp>

namespace example {

namespace code = vmkit::code;

using stock_remainder = code::op::binary_constant<code::int32, code::arithmetic::remainder>;

/// `x % 16` with a mask in place of a division, where the two agree. Only the interpreter runs this, so it may look at
/// the values. The compilers keep the stock instruction.
struct masked_remainder : stock_remainder {
    code::flow execute(code::machine auto& m) const {
        const code::int32 dividend = m.read(left);
        const bool can_mask = dividend >= 0 && right > 0 && std::has_single_bit(static_cast<std::uint32_t>(right));
        return can_mask ? m.write(result, dividend & (right - 1)) : stock_remainder::execute(m);
    }
};

/// Instructions for programs that live on `table[hash % 1024]`.
struct quick_buckets {
    using axis = vmkit::instructions::axis;
    static std::string name() { return "example::quick_buckets"; }

    using set = vmkit::instructions::replacing<stock_remainder, masked_remainder>;

    /// A sequence names stock instructions, and runs their counterparts in `set`.
    using sequences =
        vmkit::type_list<vmkit::instructions::sequence<stock_remainder, code::op::get_element<code::int32>>,
                         vmkit::instructions::sequence<stock_remainder, code::op::get_element<code::reference>>>;
};

}  // namespace example
