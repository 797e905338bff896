#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include <vmkit/embed/calls/by_name.hpp>
#include <vmkit/embed/conversions/numbers.hpp>
#include <vmkit/embed/conversions/text.hpp>
#include <vmkit/embed/core/root.hpp>
#include <vmkit/embed/entry.hpp>

namespace vmkit::embed {
namespace detail {

bool is_same_object(const root& one, const root& other);
bool has_named_type(const root& held, std::string_view descriptor);
/// Returns `held`, or throws conversion_error.
root with_named_type(root held, std::string_view descriptor);

}  // namespace detail

template <class T>
inline constexpr bool is_ref = false;
template <class_name Name>
inline constexpr bool is_ref<ref<Name>> = true;

/// Whether `T{}` stands for null.
template <class T>
inline constexpr bool holds_null = is_ref<T>;
template <>
inline constexpr bool holds_null<class_ref> = true;

/// A reference to an instance of the class `Name`, or null. It keeps its object alive. Copies share the object.
/// Any thread may use, copy and destroy one; the last two also after the VM has closed.
template <class_name Name>
class ref {
    static constexpr std::string_view descriptor = text_of(descriptor_for<Name>);
    static_assert(classfile::basic_type_of(descriptor) == basic_type::reference, "A ref names a class or an array");

public:
    ref() = default;
    ref(std::nullptr_t) {}

    /// A cast, up or down. Throws conversion_error if the object is no instance of `Name`.
    template <class_name Other>
    ref(ref<Other> other) : root_{detail::with_named_type(std::move(other.root_), descriptor)} {}

    explicit operator bool() const { return static_cast<bool>(root_); }
    bool operator==(std::nullptr_t) const { return !root_; }

    /// As Java's `==`.
    template <class_name Other>
    bool operator==(const ref<Other>& other) const {
        return detail::is_same_object(root_, other.root_);
    }

    /// As `instanceof`.
    template <class_name Other>
    bool is() const {
        return detail::has_named_type(root_, text_of(descriptor_for<Other>));
    }

    /// The object as a C++ value: `as<int>()`, `as<std::vector<std::string>>()`.
    template <class T>
    T as() const {
        if constexpr (detail::is_optional<T> || holds_null<T>) {
            if (!root_) return {};
        }
        return enter(root_.vm(),
                     [&](thread& self) { return embed::from_java<T>(self, get(self), basic_type::reference); });
    }

    /// Calls the instance method of that name which the arguments fit.
    template <class Result = ref<>, class... Arguments>
    Result call(std::string_view name, Arguments&&... arguments) const {
        if (!root_)
            throw null_error{std::string{"Cannot call "}.append(name).append(" on a null ").append(Name.view())};
        return call_by_name<Result>(root_, member_kind::instance_member, name, std::forward<Arguments>(arguments)...);
    }

    /// What `toString` returns, or "null".
    std::string to_string() const { return root_ ? call<std::string>("toString") : "null"; }

    // To and from the runtime's plain pointers, within an `entry`:

    [[gnu::always_inline]] ref(thread& self, object* target) : root_{self, checked(target)} {}
    object* get(const thread&) const { return root_.get(); }
    const root& held() const { return root_; }

private:
    template <class_name>
    friend class ref;

    static object* checked(object* target) {
        constexpr std::string_view exact_name = classfile::class_name_of(descriptor);
        if (descriptor == object_descriptor || target == nullptr || class_of(target).name() == exact_name)
            return target;
        return require_named_type(target, descriptor);
    }

    root root_;
};

template <class_name Name>
struct converter<ref<Name>> {
    static constexpr auto descriptor = descriptor_for<Name>;

    static value to_java(thread& self, const ref<Name>& given, const destination&) { return given.get(self); }
    [[gnu::always_inline]] static ref<Name> from_java(thread& self, value given) { return {self, given.reference()}; }
};

}  // namespace vmkit::embed
