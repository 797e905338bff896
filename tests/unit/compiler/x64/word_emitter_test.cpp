#include <sys/mman.h>

#include <array>
#include <optional>
#include <random>
#include <vector>

#include <catch2/catch.hpp>

#include <vmkit/compiler/fast_paths/rules.hpp>
#include <vmkit/compiler/x64/word_emitter.hpp>
#include <vmkit/runtime/objects/direct_words.hpp>
#include <vmkit/support/mapping.hpp>
#include <vmkit/testing/replay.hpp>

namespace {

using namespace vmkit;
using namespace vmkit::compiler;

using word_cells = std::array<std::uint64_t, 4>;

/// A seeded path over any machine. It takes the address of some `word_cells` and a number. Values stay small, so that
/// comparisons and swaps go both ways.
template <class Machine>
class random_path {
    using word = typename Machine::word;

public:
    random_path(Machine& machine, word cells) : m_{machine}, cells_{cells} {}

    std::optional<word> run(word first, unsigned seed) {
        const word seen = m_.load32(cells_);
        if (seed % 2 == 0 && !m_.check(m_.compare_and_swap32(cells_ + 8, seen, first) == seen)) return {};
        return steps(first, seed, 0);
    }

private:
    word steps(word last, unsigned seed, int depth) {
        std::mt19937 random{seed};
        for (int count = 0; count < 3; ++count) last = step(last, random, depth);
        return last;
    }

    word step(word last, std::mt19937& random, int depth) {
        const auto offset = random() % 4 * 8;
        const auto small = random() % 3;
        const auto inner = static_cast<unsigned>(random());
        const auto cell = [&] { return offset == 0 ? cells_ : cells_ + offset; };
        const auto nested = [&] { return steps(last, inner, depth + 1); };
        switch (random() % (depth == 0 ? 10 : 7)) {
        case 0: return m_.compare_and_swap64(cell(), last, m_.constant(small));
        case 1: return m_.compare_and_swap32(cell(), m_.constant(small), last);
        case 2: return m_.fetch_add32(cell(), last) & 3;
        case 3: return m_.fetch_add64(cell(), m_.constant(small)) & 3;
        case 4: m_.fetch_add32(cell(), m_.constant(small)); return last;
        case 5: m_.fence(code::memory_order::sequential); return (last + small) & 3;
        case 6: return m_.compare_and_swap64(cell(), last, last);
        case 7: return m_.replace_if(last < small, last, nested);
        case 8: return m_.replace_if(last != small, m_.constant(1), nested) ^ last;
        default: return m_.replace_if(m_.compare_and_swap64(cell(), last, m_.constant(small)) != last, last, nested);
        }
    }

    Machine& m_;
    word cells_;
};

/// Runs a program as machine code, with its parameters in the given registers. Yields -1 if it gives up.
std::uint64_t run_emitted(const word_program& path, word_cells& cells, std::uint64_t first, x64::Reg64 cells_in,
                          x64::Reg64 first_in) {
    constexpr std::size_t size = 4096;
    void* const memory = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    const address entry = address_of(memory) + 16;  // Sanitizers read what precedes a function.
    x64::assembler out{{entry, address_of(memory) + size}};
    Xbyak::Label gave_up;
    out.lea(cells_in, out.ptr[out.rdi - 16]);
    out.mov(first_in, out.rsi);
    x64::emit_word_program(out, stub_table{}, {path, {cells_in + 16, first_in}, out.r8, &gave_up});
    out.sub(first_in, out.rsi);  // Parameters must have kept their values.
    out.lea(out.rax, out.ptr[out.r8 + first_in]);
    out.ret();
    out.L(gave_up);
    out.mov(out.rax, -1);
    out.ret();
    REQUIRE(::mprotect(memory, size, PROT_READ | PROT_EXEC) == 0);

    const std::uint64_t result = reinterpret_cast<std::uint64_t (*)(word_cells*, std::uint64_t)>(entry)(&cells, first);
    ::munmap(memory, size);
    return result;
}

}  // namespace

TEST_CASE("a load leaves the result's register alone while a parameter in it is live") {
    using namespace Xbyak::util;
    word_recorder m;
    const word_recorder::word slot = m.parameter(0);
    const word_recorder::word holder = m.parameter(1);
    const word_program path = m.finish(m.load64(slot) + holder);

    const mapping memory{page_size};
    const address entry = memory.range().begin + 16;
    x64::assembler out{{entry, memory.range().end}};
    x64::emit_word_program(out, stub_table{}, {path, {rdi + 8, rdi}, rdi});
    out.mov(rax, rdi);
    out.ret();
    REQUIRE(::mprotect(pointer_at<void>(memory.range().begin), page_size, PROT_READ | PROT_EXEC) == 0);
    word_cells cells{0, 5};
    CHECK(reinterpret_cast<address (*)(word_cells*)>(entry)(&cells) == address_of(&cells) + 5);
}

TEST_CASE("atomics and replacements do the same when performed, replayed and emitted") {
    using namespace Xbyak::util;
    int given_up = 0;
    for (unsigned seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        const word_cells initial{seed % 3, seed / 3 % 3, seed / 9 % 3, 1};
        const std::uint64_t first = seed / 27 % 3;
        mutator self;
        direct_words direct{self};
        word_cells performed = initial;
        const std::optional<address> result = random_path{direct, address_of(&performed)}.run(first, seed);
        if (!result) ++given_up;

        word_recorder recorder;
        random_path recording{recorder, recorder.parameter(0)};
        const word_program path =
            recorder.finish(recording.run(recorder.parameter(1), seed).value_or(word_recorder::word{}));
        REQUIRE(broken_rule(path, {.may_give_up = true, .has_result = true}).empty());

        word_cells replayed = initial;
        REQUIRE(testing::replay(path, direct, {address_of(&replayed), first}) == result);
        REQUIRE(replayed == performed);

        for (const auto& [cells_in, first_in] : {std::pair{rdi, r9}, {rax, r9}, {rdi, rax}}) {
            word_cells emitted = initial;
            REQUIRE(run_emitted(path, emitted, first, cells_in, first_in) == result.value_or(-1));
            REQUIRE(emitted == performed);
        }
    }
    CHECK(given_up > 50);
}
