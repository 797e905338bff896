#pragma once

#include <atomic>
#include <cstdint>
#include <limits>

#include <vmkit/runtime/classes/field.hpp>
#include <vmkit/support/address.hpp>

namespace vmkit {

namespace code {
struct body;
}

/// What a call takes from a method's `countdown`. A loop's iteration takes 1.
constexpr std::int32_t call_weight = 16;

struct method : member {
    /// A frame of this size fits on no stack, so the first call takes the slow path and translates the method.
    static constexpr std::uint32_t untranslated = std::numeric_limits<std::int32_t>::max();
    static constexpr std::int32_t not_virtual = -1;

    /// Where compiled callers jump: its machine code, or else the runtime's `interpreter_entry`.
    std::atomic<address> entry{0};
    /// The bytes below its frame pointer when interpreted. Stored after `start` and `body`.
    std::atomic<std::uint32_t> frame_size{untranslated};
    /// Its first instruction.
    low_ptr<std::byte> start;
    low_ptr<code::body> body;
    /// Calls and loop iterations left until the tiering policy hears of it. Racing threads may lose counts.
    std::atomic<std::int32_t> countdown{0};
    std::int32_t vtable_index = not_virtual;
    /// Of the name alone, to speed up searches.
    std::uint32_t name_hash = 0;
    /// Of a native method: the C function bound to it so far.
    std::atomic<void*> native_function{nullptr};
    /// With the receiver; a long or double counts once.
    std::uint8_t argument_count = 0;
    basic_type result_type{};
    std::atomic<bool> is_compiled{false};
    /// A loaded class has another method in its place in the vtable.
    std::atomic<bool> is_overridden{false};
    /// Made by the VM for one descriptor of invokeBasic or a linkTo method; it is in no class file.
    bool is_linker = false;
    /// What the class library remembers about it, such as whether stack traces hide it. Zero at first.
    std::atomic<std::uint8_t> library_marks{0};
    /// Of a native method: how the library passes its arguments. Zero until the first call.
    std::atomic<std::uint16_t> native_plan{0};

    bool is_native() const { return (flags & classfile::acc_native) != 0; }
    bool is_abstract() const { return (flags & classfile::acc_abstract) != 0; }
    bool is_synchronized() const { return (flags & classfile::acc_synchronized) != 0; }
    bool is_constructor() const { return name() == "<init>"; }
};

/// What an interface call asks a receiver for. Equal ones are the same one, so its address is a key.
struct interface_selector {
    /// The receiver must be an instance of this.
    low_ptr<java_class> named_class;
    low_ptr<method> resolved;
    /// Of an invokespecial within an interface, which checks its receiver and then runs `resolved` itself.
    bool is_special = false;
};

/// A resolved call: a method, and how a receiver picks among its overriders.
struct call_target {
    enum class dispatch : std::uint8_t { direct, by_vtable, by_selector };

    dispatch how = dispatch::direct;
    method* resolved = nullptr;
    /// Set for `by_selector`.
    interface_selector* selector = nullptr;
};

}  // namespace vmkit
