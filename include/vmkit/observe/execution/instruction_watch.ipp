#pragma once

#include <array>
#include <string>

#include <vmkit/observe/execution/instruction_watch.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::observe {

/// An instruction's own `name` is its family's. These add what tells the members apart.
namespace spelling {

template <class T>
constexpr std::string_view type_name{};
template <>
inline constexpr std::string_view type_name<bool> = "boolean";
template <>
inline constexpr std::string_view type_name<std::int8_t> = "byte";
template <>
inline constexpr std::string_view type_name<std::uint16_t> = "char";
template <>
inline constexpr std::string_view type_name<std::int16_t> = "short";
template <>
inline constexpr std::string_view type_name<code::int32> = "int";
template <>
inline constexpr std::string_view type_name<code::int64> = "long";
template <>
inline constexpr std::string_view type_name<float> = "float";
template <>
inline constexpr std::string_view type_name<double> = "double";
template <>
inline constexpr std::string_view type_name<code::reference> = "reference";
template <>
inline constexpr std::string_view type_name<code::any> = "any";

struct variant {
    std::string_view suffix{};
    std::string_view type{};
    std::string_view result_type{};
};

template <class Op>
constexpr variant variant_of{};
template <template <class...> class Op, class T, class... Rest>
constexpr variant variant_of<Op<T, Rest...>>{.type = type_name<T>};
template <class T, bool Volatile>
constexpr variant variant_of<code::op::put_field<T, Volatile>>{.type = type_name<T>};
template <class T, bool Volatile>
constexpr variant variant_of<code::op::put_static<T, Volatile>>{.type = type_name<T>};
template <class T, code::condition Test>
constexpr variant variant_of<code::op::branch<T, Test>>{.type = type_name<T>};
template <class T, code::condition Test>
constexpr variant variant_of<code::op::branch_constant<T, Test>>{.suffix = "_constant", .type = type_name<T>};
template <class T, class Operator>
constexpr variant variant_of<code::op::binary_constant<T, Operator>>{.suffix = "_constant", .type = type_name<T>};
template <class From, class To>
constexpr variant variant_of<code::op::unary<From, code::arithmetic::convert<To>>>{.type = type_name<From>,
                                                                                   .result_type = type_name<To>};

inline std::string spell(std::string_view family, const variant& member) {
    if (member.type.empty()) return std::string{family};
    return formatted("{}{}<{}{}{}>", family, member.suffix, member.type, member.result_type.empty() ? "" : ",",
                     member.result_type);
}

template <class... Ops>
std::array<std::string, sizeof...(Ops)> spell_all(type_list<Ops...>) {
    constexpr std::array families{Ops::name...};
    constexpr std::array members{variant_of<Ops>...};
    std::array<std::string, sizeof...(Ops)> names;
    for (std::size_t opcode = 0; opcode < names.size(); ++opcode)
        names[opcode] = spell(families[opcode], members[opcode]);
    return names;
}

}  // namespace spelling

VMKIT_DECL std::string_view instruction_name(std::uint8_t opcode) {
    static const auto names = spelling::spell_all(code::instruction_set{});
    return names[opcode];
}

[[gnu::noinline]] VMKIT_DECL void announce_instruction(thread& self, const method& running, std::uint8_t opcode,
                                                       code::code_pointer pc, std::size_t size) noexcept {
    self.vm.listeners->tell(events::instruction{events::name_of(running), opcode, instruction_name(opcode),
                                                address_of(pc), static_cast<std::uint32_t>(size)});
}

}  // namespace vmkit::observe
