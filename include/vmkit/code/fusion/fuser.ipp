#pragma once

#include <algorithm>
#include <span>

#include <vmkit/code/fusion/fuser.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::code {

namespace detail {

/// Zero where an instruction states its own.
template <class... Ops>
constexpr std::array<std::uint8_t, sizeof...(Ops)> fixed_sizes(type_list<Ops...>) {
    return {(has_variable_size<Ops> ? 0 : sizeof(Ops))...};
}

inline std::size_t size_at(code_pointer pc, std::uint8_t opcode) {
    static constexpr auto sizes = fixed_sizes(instruction_set{});
    if (sizes[opcode] != 0) return sizes[opcode];
    switch (opcode) {
    case opcode_of<op::switch_on<true>>: return instruction_at<op::switch_on<true>>(pc).size();
    case opcode_of<op::switch_on<false>>: return instruction_at<op::switch_on<false>>(pc).size();
    case opcode_of<op::new_multi_array>: return instruction_at<op::new_multi_array>(pc).size();
    default: return instruction_at<call_site>(pc).size();
    }
}

/// The start of an instruction that is at least `count` before the one at `pc`, or of the method. Code can be read only
/// forwards, but each origin is at the start of an instruction.
inline code_pointer boundary_before(const body& code, code_pointer pc, unsigned count) {
    const std::span<const origin_entry> entries{code.origin_table.get(), code.origin_count};
    const auto reached = std::partition_point(
        entries.begin(), entries.end(), [&](const origin_entry& entry) { return entry.offset < code.offset_of(pc); });
    return code.start + (reached - entries.begin() < count ? 0 : (reached - count)->offset);
}

}  // namespace detail

/// The last few instructions of a walk through a method.
class fuser::trail {
public:
    explicit trail(code_pointer start) : next_{start} {}

    code_pointer next() const { return next_; }

    /// Returns whether the instruction that it passed is resolved.
    bool advance() {
        // One read serves both questions, since another thread may resolve the instruction, and change its opcode.
        const header head{instruction_at<header>(next_).load()};
        const std::uint8_t opcode = head.opcode();
        const bool is_resolved = head.is_resolved();
        opcodes_ = is_resolved ? opcodes_ << 8U | opcode : no_opcodes;
        starts_[count_++ % most_parts] = next_;
        next_ += detail::size_at(next_, opcode);
        return is_resolved;
    }

    std::uint8_t last_opcode() const { return static_cast<std::uint8_t>(opcodes_); }
    bool ends_in(const pattern& wanted) const { return (opcodes_ & wanted.mask) == wanted.opcodes; }
    header& start_of_last(unsigned count) const {
        return instruction_at<header>(starts_[(count_ - count) % most_parts]);
    }

private:
    static constexpr std::uint64_t no_opcodes = ~std::uint64_t{0};

    std::uint64_t opcodes_ = no_opcodes;
    std::array<code_pointer, most_parts> starts_{};
    unsigned count_ = 0;
    code_pointer next_;
};

// Of the sequences with one start the longest ends last, and so replaces the others.
VMKIT_DECL void fuser::fuse_ends(const trail& passed, unsigned shortest) const {
    const group candidates = ending_in_[passed.last_opcode()];
    for (unsigned index = candidates.begin; index != candidates.end; ++index) {
        const pattern& each = patterns_[index];
        if (passed.ends_in(each) && each.length >= shortest) passed.start_of_last(each.length).fuse(each.number);
    }
}

VMKIT_DECL void fuser::fuse_method(const body& code) const {
    for (trail passed{code.start}; passed.next() != code.start + code.size;) {
        if (passed.advance()) fuse_ends(passed, 1);
    }
}

VMKIT_DECL void fuser::fuse_around(const body& code, code_pointer pc) const {
    if (!instruction_at<header>(pc).is_resolved()) return;
    trail passed{detail::boundary_before(code, pc, longest_ - 1)};
    while (passed.next() != pc) passed.advance();
    for (unsigned length = 1; length <= longest_ && passed.next() != code.start + code.size; ++length) {
        if (!passed.advance()) return;
        fuse_ends(passed, length);
    }
}

}  // namespace vmkit::code
