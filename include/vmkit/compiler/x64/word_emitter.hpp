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

/// Inlines a recorded fast path.
struct word_call {
    const word_program& program;
    /// Their registers keep their values.
    std::initializer_list<word_value> parameters;
    /// No parameter uses it.
    std::optional<Reg64> result{};
    /// Where a `check` goes when it fails.
    const Xbyak::Label* give_up = nullptr;
};

/// Uses the scratch registers that no parameter does. Throws Xbyak::Error if the program needs more.
void emit_word_program(assembler& code, const stub_table& stubs, const word_call& call);

}  // namespace vmkit::compiler::x64
