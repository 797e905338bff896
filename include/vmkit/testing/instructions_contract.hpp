#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>

#include <vmkit/instructions/concept.hpp>
#include <vmkit/support/address.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/testing/arithmetic_probe.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

/// What the translator and the compilers assume of an instruction.
struct instruction_shape {
    std::string_view name;
    std::size_t size = 0;
    std::size_t alignment = 0;
    bool is_pure = false;
    bool ends_flow = false;
    /// The type and the contents of each, in an instruction whose bytes all differ.
    std::string operands{};

    template <class Op>
    static instruction_shape of() {
        instruction_shape shape{Op::name, sizeof(Op), alignof(Op), code::is_pure<Op>, code::ends_flow<Op>};
        // An instruction that states its own size holds a count of what follows it, which must stay zero.
        constexpr bool has_fixed_size = !requires(const Op& instruction) { instruction.size(); };
        alignas(Op) std::array<std::byte, sizeof(Op) + 64> bytes{};
        for (std::size_t i = 0; has_fixed_size && i < sizeof(Op); ++i) bytes[i] = static_cast<std::byte>(i);
        code::instruction_at<Op>(bytes.data()).operands([&shape](const auto&... each) {
            (shape.add_operand(typeid(each), &each, sizeof(each)), ...);
        });
        return shape;
    }

    template <class... Ops>
    static std::array<instruction_shape, sizeof...(Ops)> of_each(type_list<Ops...>) {
        return {of<Ops>()...};
    }

    void add_operand(const std::type_info& type, const void* contents, std::size_t length) {
        operands.append(type.name()).append(static_cast<const char*>(contents), length);
    }
};

template <class... Sequences>
void check_sequences(report& laws, type_list<Sequences...>) {
    laws.expect(sizeof...(Sequences) <= code::most_sequences, "it has at most 256 sequences");
    const std::array<code::sequence_fault, sizeof...(Sequences)> faults{code::fault_of<Sequences>...};
    for (std::size_t number = 0; number < faults.size(); ++number) {
        using enum code::sequence_fault;
        const auto keeps = [&](bool holds, std::string_view law) {
            laws.expect(holds, formatted("sequence {} {}", number, law));
        };
        keeps(faults[number] != not_a_sequence, "is an instructions::sequence");
        keeps(faults[number] != wrong_length, "has from 2 to 8 parts");
        keeps(faults[number] != unknown_part, "names only stock instructions");
        keeps(faults[number] != stops_early, "goes straight on from each part but the last");
    }
}

template <class Stock, class Own>
void check_meaning(report& laws) {
    if constexpr (!std::is_same_v<Stock, Own> && (unary_arithmetic<Stock> || binary_arithmetic<Stock>)) {
        laws.expect(arithmetic_probe{}.computes_alike<Stock, Own>(),
                    formatted("opcode {} has the meaning of {}", +code::opcode_of<Stock>, Stock::name));
    }
}

template <class... Stock, class... Own>
void check_meanings(report& laws, type_list<Stock...>, type_list<Own...>) {
    (check_meaning<Stock, Own>(laws), ...);
}

/// Puts an instruction set through the laws of `instructions::policy`. It compares the meanings of arithmetic
/// instructions; those of the others show only when Java runs on them.
template <instructions::policy Instructions>
report check_instructions() {
    report laws;
    laws.expect(!Instructions::name().empty(), "it has a name");

    const auto stock = instruction_shape::of_each(code::instruction_set{});
    const auto given = instruction_shape::of_each(typename Instructions::set{});
    for (std::size_t opcode = 0; opcode < stock.size(); ++opcode) {
        const instruction_shape& expected = stock[opcode];
        const instruction_shape& found = given[opcode];
        const auto keeps = [&](bool holds, std::string_view what) {
            laws.expect(holds, formatted("opcode {} has the {} of {}", opcode, what, expected.name));
        };
        keeps(found.size == expected.size && found.alignment <= expected.alignment, "size");
        keeps(found.operands == expected.operands, "operands");
        keeps(found.is_pure == expected.is_pure && found.ends_flow == expected.ends_flow, "effects");
    }
    if (laws.empty()) check_meanings(laws, code::instruction_set{}, typename Instructions::set{});
    check_sequences(laws, instructions::stated_sequences<Instructions>());
    return laws;
}

}  // namespace vmkit::testing
