#pragma once

#include <type_traits>

/// Declares a type that stands for the name `member` in `has_member`, since no template can spell a member's name.
#define VMKIT_MEMBER_NAME(member)                                         \
    struct member##_name {                                                \
        int member;                                                       \
        template <class Type>                                             \
        static constexpr bool is_unique_in = requires { &Type::member; }; \
    }

namespace vmkit {

namespace detail {
template <class Type, class Name>
struct beside_name : Type, Name {};
}  // namespace detail

/// Whether `Type` has a member of that name, whatever its kind, signature or access: the name is then ambiguous in a
/// class that derives from both. An optional hook that is there but cannot be called is a mistake, which this finds.
template <class Type, class Name>
constexpr bool has_member = [] {
    if constexpr (std::is_class_v<Type> && !std::is_final_v<Type>) {
        return !Name::template is_unique_in<detail::beside_name<Type, Name>>;
    } else {
        return Name::template is_unique_in<Type>;
    }
}();

}  // namespace vmkit
