#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace vmkit {

/// A list that stays quick to compile at a few hundred types.
template <class... Types>
struct type_list {
    static constexpr std::size_t size = sizeof...(Types);

    template <class... Others>
    constexpr type_list<Types..., Others...> operator+(type_list<Others...>) const {
        return {};
    }
};

namespace detail {

template <std::size_t Index, class Type>
struct numbered {};

template <class Indexes, class... Types>
struct numbered_all;

template <std::size_t... Indexes, class... Types>
struct numbered_all<std::index_sequence<Indexes...>, Types...> : numbered<Indexes, Types>... {};

template <class... Types>
numbered_all<std::index_sequence_for<Types...>, Types...>* numbering(type_list<Types...>);

template <std::size_t Index, class Type>
Type type_numbered(const numbered<Index, Type>*);

template <class Type, std::size_t Index>
std::integral_constant<std::size_t, Index> number_of(const numbered<Index, Type>*);

}  // namespace detail

template <class List, std::size_t Index>
using type_at = decltype(detail::type_numbered<Index>(detail::numbering(List{})));

template <class List, class Type>
constexpr std::size_t index_of = decltype(detail::number_of<Type>(detail::numbering(List{})))::value;

}  // namespace vmkit
