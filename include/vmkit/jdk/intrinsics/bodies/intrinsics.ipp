#pragma once

#include <span>

#include <vmkit/code/assembler.hpp>
#include <vmkit/jdk/intrinsics/bodies/substitutes.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::jdk {

namespace intrinsic_bodies {

using namespace code;

/// `Op` takes the first argument, and its result is returned.
template <class Op>
void of_one(assembler& body) {
    const reg result = body.new_temporary();
    body.emit(Op{.result = result, .source = argument_register(0)});
    body.emit_return(result);
}

inline void current_thread(assembler& body) {
    const reg result = body.new_temporary();
    body.emit(op::current_thread{.result = result});
    body.emit_return(result);
}

inline void spin_wait(assembler& body) {
    body.emit(op::spin_wait{});
    body.emit_return(no_register);
}

// Unsafe's accesses take (this, base, offset, ...).
constexpr reg base = argument_register(1);
constexpr reg offset = argument_register(2);

using enum memory_order;

template <class Stored, memory_order Order = plain>
void get(assembler& body) {
    const reg result = body.new_temporary();
    body.emit(op::get_raw<Stored>{.result = result, .base = base, .offset = offset, .order = Order});
    body.emit_return(result);
}

/// Memory that native code has written may hold any byte.
template <memory_order Order = plain>
void get_boolean(assembler& body) {
    const reg result = body.new_temporary();
    body.emit(op::get_raw<std::int8_t>{.result = result, .base = base, .offset = offset, .order = Order});
    body.emit(op::binary_constant<int32, arithmetic::bit_and>{.result = result, .left = result, .right = 0xFF});
    body.emit(op::unary<int32, arithmetic::negate>{.result = result, .source = result});
    body.emit(
        op::binary_constant<int32, arithmetic::unsigned_shift_right>{.result = result, .left = result, .right = 31});
    body.emit_return(result);
}

template <class Stored, memory_order Order = plain>
void put(assembler& body) {
    body.emit(op::put_raw<Stored>{.source = argument_register(3), .base = base, .offset = offset, .order = Order});
    body.emit_return(no_register);
}

constexpr reg expected = argument_register(3);

template <class T>
reg emit_exchange(assembler& body) {
    const reg found = body.new_temporary();
    body.emit(op::compare_exchange<T>{
        .result = found, .base = base, .offset = offset, .expected = expected, .desired = argument_register(4)});
    return found;
}

template <class T>
void compare_and_exchange(assembler& body) {
    body.emit_return(emit_exchange<T>(body));
}

template <class T>
void compare_and_set(assembler& body) {
    const reg found = emit_exchange<T>(body);
    const destination failed = body.new_label();
    body.emit(op::branch<T, condition::not_equal>{.left = found, .right = expected, .to = failed});
    body.emit(op::constant<int32>{.result = found, .number = 1});
    body.emit_return(found);
    body.bind(failed);
    body.emit(op::constant<int32>{.result = found, .number = 0});
    body.emit_return(found);
}

template <memory_order Order>
void fence(assembler& body) {
    body.emit(op::fence{.order = Order});
    body.emit_return(no_register);
}

constexpr std::string_view unsafe = "jdk/internal/misc/Unsafe";

constexpr substitution of_unsafe(std::string_view name, std::string_view descriptor, intrinsic instructions) {
    return {unsafe, name, descriptor, nullptr, instructions};
}

// clang-format off
inline constexpr substitution table[] = {
    {"java/lang/Object", "getClass", {}, nullptr, of_one<op::get_class>},
    {"java/lang/Thread", "currentThread", {}, nullptr, current_thread},
    {"java/lang/Thread", "onSpinWait", {}, nullptr, spin_wait},
    {"java/lang/Float", "floatToRawIntBits", {}, nullptr, of_one<op::reinterpret<float, int32>>},
    {"java/lang/Float", "intBitsToFloat", {}, nullptr, of_one<op::reinterpret<int32, float>>},
    {"java/lang/Double", "doubleToRawLongBits", {}, nullptr, of_one<op::reinterpret<double, int64>>},
    {"java/lang/Double", "longBitsToDouble", {}, nullptr, of_one<op::reinterpret<int64, double>>},
    {"java/lang/Math", "sqrt", {}, nullptr, of_one<op::unary<double, arithmetic::square_root>>},
    {"java/lang/StrictMath", "sqrt", {}, nullptr, of_one<op::unary<double, arithmetic::square_root>>},

    of_unsafe("getBoolean", "(Ljava/lang/Object;J)Z", get_boolean<>),
    of_unsafe("getByte", "(Ljava/lang/Object;J)B", get<std::int8_t>),
    of_unsafe("getChar", "(Ljava/lang/Object;J)C", get<std::uint16_t>),
    of_unsafe("getShort", "(Ljava/lang/Object;J)S", get<std::int16_t>),
    of_unsafe("getInt", "(Ljava/lang/Object;J)I", get<int32>),
    of_unsafe("getLong", "(Ljava/lang/Object;J)J", get<int64>),
    of_unsafe("getFloat", "(Ljava/lang/Object;J)F", get<float>),
    of_unsafe("getDouble", "(Ljava/lang/Object;J)D", get<double>),
    of_unsafe("getReference", {}, get<reference>),
    of_unsafe("getCharUnaligned", "(Ljava/lang/Object;J)C", get<std::uint16_t>),
    of_unsafe("getShortUnaligned", "(Ljava/lang/Object;J)S", get<std::int16_t>),
    of_unsafe("getIntUnaligned", "(Ljava/lang/Object;J)I", get<int32>),
    of_unsafe("getLongUnaligned", "(Ljava/lang/Object;J)J", get<int64>),
    of_unsafe("getBooleanVolatile", {}, get_boolean<sequential>),
    of_unsafe("getByteVolatile", {}, get<std::int8_t, sequential>),
    of_unsafe("getCharVolatile", {}, get<std::uint16_t, sequential>),
    of_unsafe("getShortVolatile", {}, get<std::int16_t, sequential>),
    of_unsafe("getIntVolatile", {}, get<int32, sequential>),
    of_unsafe("getLongVolatile", {}, get<int64, sequential>),
    of_unsafe("getFloatVolatile", {}, get<float, sequential>),
    of_unsafe("getDoubleVolatile", {}, get<double, sequential>),
    of_unsafe("getReferenceVolatile", {}, get<reference, sequential>),

    of_unsafe("putBoolean", "(Ljava/lang/Object;JZ)V", put<std::int8_t>),
    of_unsafe("putByte", "(Ljava/lang/Object;JB)V", put<std::int8_t>),
    of_unsafe("putChar", "(Ljava/lang/Object;JC)V", put<std::int16_t>),
    of_unsafe("putShort", "(Ljava/lang/Object;JS)V", put<std::int16_t>),
    of_unsafe("putInt", "(Ljava/lang/Object;JI)V", put<int32>),
    of_unsafe("putLong", "(Ljava/lang/Object;JJ)V", put<int64>),
    of_unsafe("putFloat", "(Ljava/lang/Object;JF)V", put<float>),
    of_unsafe("putDouble", "(Ljava/lang/Object;JD)V", put<double>),
    of_unsafe("putReference", {}, put<reference>),
    of_unsafe("putCharUnaligned", "(Ljava/lang/Object;JC)V", put<std::int16_t>),
    of_unsafe("putShortUnaligned", "(Ljava/lang/Object;JS)V", put<std::int16_t>),
    of_unsafe("putIntUnaligned", "(Ljava/lang/Object;JI)V", put<int32>),
    of_unsafe("putLongUnaligned", "(Ljava/lang/Object;JJ)V", put<int64>),
    of_unsafe("putIntRelease", {}, put<int32, release>),
    of_unsafe("putLongRelease", {}, put<int64, release>),
    of_unsafe("putReferenceRelease", {}, put<reference, release>),
    of_unsafe("putIntOpaque", {}, put<int32, opaque>),
    of_unsafe("putLongOpaque", {}, put<int64, opaque>),
    of_unsafe("putReferenceOpaque", {}, put<reference, opaque>),
    of_unsafe("putBooleanVolatile", {}, put<std::int8_t, sequential>),
    of_unsafe("putByteVolatile", {}, put<std::int8_t, sequential>),
    of_unsafe("putCharVolatile", {}, put<std::int16_t, sequential>),
    of_unsafe("putShortVolatile", {}, put<std::int16_t, sequential>),
    of_unsafe("putIntVolatile", {}, put<int32, sequential>),
    of_unsafe("putLongVolatile", {}, put<int64, sequential>),
    of_unsafe("putFloatVolatile", {}, put<float, sequential>),
    of_unsafe("putDoubleVolatile", {}, put<double, sequential>),
    of_unsafe("putReferenceVolatile", {}, put<reference, sequential>),

    of_unsafe("compareAndSetInt", {}, compare_and_set<int32>),
    of_unsafe("compareAndSetLong", {}, compare_and_set<int64>),
    of_unsafe("compareAndExchangeInt", {}, compare_and_exchange<int32>),
    of_unsafe("compareAndExchangeLong", {}, compare_and_exchange<int64>),
    of_unsafe("loadFence", {}, fence<acquire>),
    of_unsafe("storeFence", {}, fence<release>),
    of_unsafe("fullFence", {}, fence<sequential>),
};
// clang-format on

}  // namespace intrinsic_bodies

VMKIT_DECL std::span<const substitution> intrinsics() { return intrinsic_bodies::table; }

}  // namespace vmkit::jdk
