#pragma once

#include <cstdint>
#include <limits>

#include <vmkit/support/address.hpp>

/// What the class library tells an optimising compiler about its methods and fields.
namespace vmkit {

/// A C function that can stand for a call. It takes the thread and then the method's arguments, receiver first, as C
/// types, with at most six in general registers. It never collects, blocks, throws or calls Java, so it needs no frame.
struct leaf_function {
    /// If `may_decline`, the function returns an int64_t: this, having done nothing, or else the bits of its result.
    static constexpr std::int64_t declined = std::numeric_limits<std::int64_t>::min();

    /// Which of the Java heap it touches, beyond what it allocates.
    enum class footprint : std::uint8_t { nothing, reads, writes_primitive_elements, writes_elements, writes_anything };

    void (*function)() = nullptr;
    footprint touches = footprint::writes_anything;
    bool may_decline = false;
};

/// The intrinsics that the optimiser builds as nodes of its graph. A method's int and long, or float and double,
/// overloads share a name.
enum class graph_intrinsic : std::uint8_t {
    none,
    minimum,
    maximum,
    absolute,
    leading_zeros,
    trailing_zeros,
    bit_count,
    reverse_bytes,
    rotate_left,
    rotate_right,
    multiply_high,
    /// Math.multiplyExact(long, long), whose own test for overflow divides.
    multiply_exact,
    fused_multiply_add,
    floor,
    ceil,
    rint,
    /// Preconditions.checkIndex(int, int, BiFunction).
    check_index,
    /// The wrappers' `valueOf` of a primitive.
    box,
    /// Of Class, with the mirror as the receiver.
    is_instance,
    cast,
    is_assignable_from,
    is_array,
    is_interface,
    is_primitive,
    /// Array.newArray(Class, int).
    new_array,
    /// Array.getLength.
    array_length,
    /// Unsafe.allocateInstance.
    allocate_instance,
    /// Unsafe.shouldBeInitialized0.
    should_be_initialized,
    /// Reference.get, whose field the collector clears.
    reference_get,
    refers_to,
    reachability_fence,
    /// MethodHandleImpl.isCompileConstant.
    is_compile_constant,
    /// MethodHandleImpl.profileBoolean, which gives its first argument.
    profile_boolean,
    /// Invokers.checkCustomized, which has nothing to do for a constant handle.
    check_customized,
    /// Reflection.getCallerClass.
    caller_class,
};

struct method_hints {
    enum class inlining : std::uint8_t { by_size, always, never };

    inlining wish = inlining::by_size;
    /// Stack walks read its arguments, so it is neither optimised nor inlined.
    bool needs_own_frame = false;
    /// It may ask for its caller's class.
    bool is_caller_sensitive = false;
    /// It only passes on a call that another method made, so it is nobody's caller.
    bool is_go_between = false;
    graph_intrinsic intrinsic = graph_intrinsic::none;
    /// It lasts as long as the process.
    const leaf_function* leaf = nullptr;
};

/// When a compiler may take the value that a field has now for the one that it will always have.
enum class field_constancy : std::uint8_t {
    never,
    /// A final field that HotSpot trusts too, so programs know not to change it in a constant object.
    always,
    /// @Stable: once it is not zero. The same then holds for the elements of an array in it.
    once_set,
    /// A call site's target: until the library says that it has changed.
    until_retargeted,
};

}  // namespace vmkit
