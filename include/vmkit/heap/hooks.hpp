#pragma once

#include <concepts>
#include <type_traits>

#include <vmkit/runtime/objects/direct_words.hpp>
#include <vmkit/support/member_name.hpp>

/// Finds the optional members of collectors, barriers and trace strategies.
namespace vmkit::heap::hooks {

VMKIT_MEMBER_NAME(try_allocate);
VMKIT_MEMBER_NAME(after_allocate);
VMKIT_MEMBER_NAME(after_load);
VMKIT_MEMBER_NAME(after_weak_load);
VMKIT_MEMBER_NAME(peek);
VMKIT_MEMBER_NAME(before_store);
VMKIT_MEMBER_NAME(after_store);
VMKIT_MEMBER_NAME(after_copy);
VMKIT_MEMBER_NAME(retire);
VMKIT_MEMBER_NAME(shared);

namespace detail {

template <class Member, class Owner>
Owner* declarer_of(Member Owner::*);

template <auto Function>
struct identity {};

template <class Type>
using after_store_of = identity<&Type::template after_store<direct_words, address>>;

template <class Type, class Base>
concept keeps_after_store_of = std::same_as<Type, Base> || std::same_as<after_store_of<Type>, after_store_of<Base>>;

}  // namespace detail

/// Whether `Type` inherits its `after_copy` but replaces `after_store`. That `after_copy` stands for the base's
/// `after_store`, so calling it would bypass the new one.
template <class Type>
concept outgrew_after_copy = requires {
    detail::declarer_of(&Type::after_copy);
} && !detail::keeps_after_store_of<Type, std::remove_pointer_t<decltype(detail::declarer_of(&Type::after_copy))>>;

}  // namespace vmkit::heap::hooks
