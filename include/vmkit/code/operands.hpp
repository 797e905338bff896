#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include <vmkit/support/low_ptr.hpp>

namespace vmkit {
struct java_class;
struct object;
}  // namespace vmkit

namespace vmkit::code {

// The types of registers.
using int32 = std::int32_t;
using int64 = std::int64_t;
using reference = object*;
/// A value of whichever type, passed along untouched.
enum class any : std::uint64_t {};

/// The type of register that holds what memory stores as `Stored`.
template <class Stored>
using widened = std::conditional_t<sizeof(Stored) < 4, int32, Stored>;

/// A register: a slot of the frame, counted from the frame pointer. Arguments are 2 and up, the rest -2 and down.
using reg = std::int16_t;

/// Pads a list of arguments, and is the result of a void call. It can be read, and means nothing.
constexpr reg no_register = 0;

constexpr reg argument_register(unsigned index) { return static_cast<reg>(2 + index); }
constexpr reg own_register(unsigned index) { return static_cast<reg>(-2 - static_cast<int>(index)); }
constexpr unsigned own_index(reg own) { return static_cast<unsigned>(-2 - own); }

/// A register that an instruction reads.
template <class T>
struct in {
    constexpr in(reg number = no_register) : slot{number} {}
    reg slot;
};

/// A register that an instruction writes, once it has read all the others and can no longer fail.
template <class T>
struct out {
    constexpr out(reg number = no_register) : slot{number} {}
    reg slot;
};

/// Bytes from the start of the branching instruction; a label until the assembler finishes.
struct destination {
    std::int32_t offset = 0;
};

/// A constant at the four-byte alignment of instructions.
template <class T>
class immediate {
public:
    immediate(T constant = T{}) : words_{std::bit_cast<decltype(words_)>(constant)} {}
    T get() const { return std::bit_cast<T>(words_); }

private:
    std::array<std::uint32_t, sizeof(T) == 8 ? 2 : 1> words_;
};

/// How every instruction starts.
///
/// One that names something in the constant pool starts out `unresolved`, and then runs only in the slow path. That
/// stores its other operands first and its opcode last, which may now be that of a sibling with the same registers.
///
/// One whose class is being initialised has its operands, but `awaits_initialization`: only the thread that is doing
/// that may run it. To a dispatch loop it is still unresolved.
///
/// One that starts a fused sequence holds the number of that sequence's handler. Only a dispatch loop sees this.
struct alignas(2) header {
    static constexpr std::uint16_t first_fused = 0x100;
    static constexpr std::uint16_t unresolved = 0x200;
    static constexpr std::uint16_t awaiting = unresolved | first_fused;

    std::uint16_t bits = 0;

    std::uint16_t load() const { return __atomic_load_n(&bits, __ATOMIC_ACQUIRE); }
    bool is_resolved() const { return (load() & unresolved) == 0; }
    bool awaits_initialization() const { return load() >= awaiting; }
    bool has_operands() const { return (load() & awaiting) != unresolved; }

    /// Of this instruction alone, whether it is unresolved, fused or neither.
    std::uint8_t opcode() const {
        const std::uint16_t loaded = load();
        const auto low = static_cast<std::uint8_t>(loaded);
        return (loaded & awaiting) == first_fused ? __atomic_load_n(&first_parts[low], __ATOMIC_RELAXED) : low;
    }

    /// Makes this resolved instruction the start of a sequence. Threads may be running it.
    void fuse(std::uint8_t sequence) {
        __atomic_store_n(&first_parts[sequence], opcode(), __ATOMIC_RELAXED);
        __atomic_store_n(&bits, static_cast<std::uint16_t>(first_fused + sequence), __ATOMIC_RELEASE);
    }

private:
    /// The opcode that each sequence's number displaces, for which an instruction has no room. A process has one VM.
    static inline std::array<std::uint8_t, unresolved - first_fused> first_parts{};
};

/// What the program counter points at.
using code_pointer = std::byte*;

template <class Op>
Op& instruction_at(code_pointer pc) {
    return *reinterpret_cast<Op*>(pc);
}

}  // namespace vmkit::code
