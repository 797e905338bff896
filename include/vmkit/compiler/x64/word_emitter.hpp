#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/x64/conventions.hpp>

namespace vmkit::compiler::x64 {

/// A word, as far as it has been computed: a constant, or whatever `lea` could make of some registers.
struct word_value {
    std::optional<RegExp> sum;
    std::uint64_t constant = 0;

    word_value() = default;
    word_value(const RegExp& registers) : sum{registers} {}
    word_value(const Reg64& whole) : sum{whole} {}
    word_value(std::uint64_t number) : constant{number} {}
};

/// Emits a program's jumps, for a compiler that places code itself. Each follows a `cmp`.
class word_branches {
public:
    virtual void give_up_unless(word_program::comparison holds) = 0;
    virtual void begin_if(word_program::comparison holds) = 0;
    virtual void end_if() = 0;

protected:
    ~word_branches() = default;
};

constexpr std::uint32_t default_word_scratch = [] {
    std::uint32_t mask = 0;
    for (const int index : scratch_registers) mask |= 1U << index;
    return mask;
}();

/// Inlines a recorded fast path.
struct word_call {
    const word_program& program;
    /// Their registers keep their values.
    std::initializer_list<word_value> parameters;
    /// A parameter may use it too, if the program only loads a reference.
    std::optional<Reg64> result{};
    /// Where a `check` goes when it fails.
    const Xbyak::Label* give_up = nullptr;
    /// One bit for each register that it may change.
    std::uint32_t scratch = default_word_scratch;
    /// If given, it takes the place of `give_up`.
    word_branches* branches = nullptr;
};

/// Uses the scratch registers that no parameter does, and returns which. Throws Xbyak::Error if the program needs more.
std::uint32_t emit_word_program(assembler& code, const stub_table& stubs, const word_call& call);

}  // namespace vmkit::compiler::x64
