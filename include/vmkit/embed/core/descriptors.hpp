#pragma once

#include <array>
#include <boost/hana/string.hpp>
#include <string_view>
#include <utility>

#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/embed/fwd.hpp>

// Descriptors (JVMS 4.3) at compile time. Each is a hana::string, so `+` joins them and equal ones have one type.
namespace vmkit::embed {

using classfile::basic_type;

/// Gives `put` each character of the descriptor for a type as Java source spells it, but with `$` for a nested class.
constexpr void spell_descriptor(std::string_view type_name, auto put) {
    for (; type_name.ends_with("[]"); type_name.remove_suffix(2)) put('[');
    for (const char letter : std::string_view{"ZCFDBSIJV"}) {
        if (type_name == classfile::java_name_of(classfile::basic_type_of(letter))) return put(letter);
    }
    put('L');
    for (const char letter : type_name) put(letter == '.' ? '/' : letter);
    put(';');
}

namespace detail {

template <class_name Name>
struct spelled_descriptor {
    constexpr spelled_descriptor() {
        spell_descriptor(Name.view(), [this](char letter) { letters[size++] = letter; });
    }

    std::array<char, sizeof(Name.text) + 2> letters{};
    std::size_t size = 0;
};

template <class_name Name>
inline constexpr spelled_descriptor<Name> spelled{};

template <class_name Name, std::size_t... Indexes>
constexpr auto as_hana_string(std::index_sequence<Indexes...>) {
    return boost::hana::string_c<spelled<Name>.letters[Indexes]...>;
}

}  // namespace detail

/// `descriptor_for<"java.lang.String[]">` is "[Ljava/lang/String;".
template <class_name Name>
inline constexpr auto descriptor_for =
    detail::as_hana_string<Name>(std::make_index_sequence<detail::spelled<Name>.size>{});

template <char... Letters>
constexpr std::string_view text_of(boost::hana::string<Letters...> descriptor) {
    return {descriptor.c_str(), sizeof...(Letters)};
}

inline constexpr std::string_view object_descriptor = "Ljava/lang/Object;";

}  // namespace vmkit::embed
