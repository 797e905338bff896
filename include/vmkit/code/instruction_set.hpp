#pragma once

#include <array>
#include <cstdint>

#include <vmkit/code/ops/calls.hpp>
#include <vmkit/code/ops/control.hpp>
#include <vmkit/code/ops/memory.hpp>
#include <vmkit/code/ops/objects.hpp>
#include <vmkit/code/ops/values.hpp>
#include <vmkit/support/type_list.hpp>

namespace vmkit::code {

/// The instructions, by family. A template's combinations are listed here and nowhere else.
namespace families {

using namespace arithmetic;
using enum condition;

template <class... T>
constexpr type_list<op::move<T>..., op::constant<T>...> registers;

template <class T, class... Operator>
constexpr type_list<op::binary<T, Operator>...> binaries;

template <class T, class... Operator>
constexpr type_list<op::binary<T, Operator>..., op::binary_constant<T, Operator>...> binaries_and_constants;

template <class From, class... To>
constexpr type_list<op::unary<From, negate>, op::unary<From, convert<To>>...> unaries;

template <class T>
constexpr auto integers =
    binaries<T, subtract> + binaries_and_constants<T, add, multiply, divide, arithmetic::remainder, bit_and, bit_or,
                                                   bit_xor, shift_left, shift_right, unsigned_shift_right>;

template <class T>
constexpr auto floats = binaries<T, add, subtract, multiply, divide, arithmetic::remainder, compare<-1>, compare<1>>;

constexpr auto values =
    registers<int32, int64, float, double, reference> + type_list<op::pool_reference, op::pool_primitive>{} +
    integers<int32> + integers<int64> + binaries<int64, compare<1>> + floats<float> + floats<double> +
    unaries<int32, int64, float, double, std::int8_t, std::uint16_t, std::int16_t> +
    unaries<int64, int32, float, double> + unaries<float, int32, int64, double> + unaries<double, int32, int64, float> +
    type_list<op::unary<double, square_root>, op::reinterpret<float, int32>, op::reinterpret<int32, float>,
              op::reinterpret<double, int64>, op::reinterpret<int64, double>>{};

template <class T, condition... Test>
constexpr type_list<op::branch<T, Test>..., op::branch_constant<T, Test>...> branches;

template <class T>
constexpr auto ordered_branches = branches<T, equal, not_equal, less, greater_or_equal, greater, less_or_equal>;

constexpr auto control = ordered_branches<int32> + ordered_branches<int64> + branches<reference, equal, not_equal> +
                         type_list<op::jump, op::switch_on<true>, op::switch_on<false>, op::loop, op::return_value,
                                   op::return_void, op::throw_exception, op::catch_exception>{};

template <class... Stored>
constexpr type_list<op::get_field<Stored>..., op::get_static<Stored>..., op::get_element<Stored>...,
                    op::get_raw<Stored>...>
    loads;

template <class... Stored>
constexpr type_list<op::put_field<Stored, false>..., op::put_field<Stored, true>..., op::put_static<Stored, false>...,
                    op::put_static<Stored, true>...>
    field_stores;

template <class... Stored>
constexpr type_list<op::put_element<Stored>..., op::put_raw<Stored>...> other_stores;

// A boolean loads as a byte does, and a char stores as a short does.
constexpr auto memory =
    loads<std::int8_t, std::uint16_t, std::int16_t, int32, int64, float, double, reference> +
    field_stores<bool, std::int8_t, std::int16_t, int32, int64, float, double, reference> +
    other_stores<std::int8_t, std::int16_t, int32, int64, float, double, reference> +
    type_list<op::array_length, op::compare_exchange<int32>, op::compare_exchange<int64>, op::fence, op::spin_wait>{};

constexpr type_list<op::new_instance, op::construct_object, op::new_array, op::new_multi_array, op::check_cast,
                    op::instance_of, op::check_non_null, op::get_class, op::current_thread, op::monitor_enter,
                    op::monitor_exit>
    objects;

constexpr type_list<op::call<call_kind::static_method>, op::call<call_kind::direct>, op::call<call_kind::by_vtable>,
                    op::call<call_kind::by_selector>, op::call<call_kind::handle>, op::call<call_kind::static_member>,
                    op::call<call_kind::direct_member>, op::call<call_kind::virtual_member>, op::call_builtin<any>,
                    op::call_builtin<reference>>
    calls;

}  // namespace families

/// An instruction's opcode is its place in this list.
using instruction_set =
    decltype(families::values + families::control + families::memory + families::objects + families::calls);
static_assert(instruction_set::size < header::first_fused);

template <class Op>
constexpr std::uint8_t opcode_of = index_of<instruction_set, Op>;

/// The calls are listed in the order of their kinds.
constexpr std::uint8_t call_opcode(call_kind kind) {
    return opcode_of<op::call<call_kind::static_method>> + static_cast<std::uint8_t>(kind);
}

template <class Op>
constexpr bool is_pure = requires {
    Op::pure;
    requires Op::pure;
};

template <class Op>
constexpr bool ends_flow = requires { Op::ends_flow; };

template <class Op>
std::size_t size_of(const Op& instruction) {
    if constexpr (requires { instruction.size(); }) {
        return instruction.size();
    } else {
        return sizeof(Op);
    }
}

namespace detail {

template <class Result, class Visit, class... Ops>
constexpr std::array<Result (*)(code_pointer, Visit&), sizeof...(Ops)> visitors(type_list<Ops...>) {
    return {[](code_pointer pc, Visit& visit) -> Result { return visit(instruction_at<Ops>(pc)); }...};
}

}  // namespace detail

/// Calls `visit` with the instruction at `pc` as its own type, whether it is resolved or not.
template <class Visit>
auto visit_instruction(code_pointer pc, Visit visit) {
    using result = decltype(visit(instruction_at<op::jump>(pc)));
    static constexpr auto table = detail::visitors<result, Visit>(instruction_set{});
    return table[instruction_at<header>(pc).opcode()](pc, visit);
}

}  // namespace vmkit::code
