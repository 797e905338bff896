#pragma once

#include <cstdint>
#include <span>
#include <type_traits>

#include <vmkit/embed/conversions/numbers.hpp>
#include <vmkit/embed/dynamic/type_ref.hpp>

namespace vmkit::embed {

/// Null, a primitive or an object, as a dynamic language has them: a wrapper such as Integer is always held unboxed.
/// It crosses to Java as an Object. Copies are cheap, and any thread may use one.
class dynamic_value {
    template <class Number>
    using primitive_for = typename converter<Number>::primitive;

public:
    dynamic_value() = default;
    dynamic_value(std::nullptr_t) {}

    /// Throws conversion_error for an unsigned number that its Java type cannot hold.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    dynamic_value(Number number)
        : primitive_{+detail::exact_number<primitive_for<Number>>(number)}, kind_{type_of<Number>} {}

    template <class_name Name>
    dynamic_value(const ref<Name>& held) {
        if (!held) return;
        const entry inside{held.held().vm()};
        *this = {inside, held.get(inside), basic_type::reference};
    }

    /// An array with these elements, each widened or boxed as need be. Throws conversion_error.
    static dynamic_value array_of(const type_ref& component, std::span<const dynamic_value> elements);

    /// `reference` for null too.
    basic_type kind() const { return kind_; }
    bool is_null() const { return kind_ == basic_type::reference && !object_; }
    /// Null for a primitive.
    const ref<>& as_object() const { return object_; }

    /// A primitive is widened as Java would, which may round a long or an int. Throws conversion_error.
    template <class T>
    T as() const {
        if constexpr (std::is_arithmetic_v<T>) {
            return detail::convert_exactly<T>(widened(type_of<T>).template as<primitive_for<T>>());
        } else {
            require_reference();
            return object_.as<T>();
        }
    }

    /// An object's class, a primitive's wrapper class, or empty for null.
    type_ref type(const jvm& vm) const;
    /// The type for which a Class object stands; empty for any other value.
    type_ref represented_type() const;
    /// A key for inline caches that costs nothing: equal just when `type` and `represented_type` both are, and zero for
    /// null. Once a class has unloaded another may get its key, so keep those two types beside it.
    std::uintptr_t type_key() const { return kind_ == basic_type::reference ? key_ : static_cast<unsigned>(kind_); }

    // To and from the runtime's plain values, within an `entry`. Void becomes null.
    dynamic_value(thread& self, value given, basic_type type);
    value get(const thread& self) const { return object_ ? object_.get(self) : primitive_; }
    /// Widened or boxed as Java would. `role` starts the message of a conversion_error.
    value get_as(thread& self, java_class& wanted, std::string_view role) const;

private:
    /// Marks the key of a Class object, whose other bits are the address of the class that it stands for.
    static constexpr std::uintptr_t represents = 1;

    value widened(basic_type wanted) const;
    void require_reference() const;

    ref<> object_;
    value primitive_;
    std::uintptr_t key_ = 0;
    basic_type kind_ = basic_type::reference;
};

template <>
inline constexpr bool holds_null<dynamic_value> = true;

template <>
struct converter<dynamic_value> {
    static constexpr auto descriptor = descriptor_for<"java.lang.Object">;

    static value to_java(thread& self, const dynamic_value& given, const destination&) {
        return change_type(self, given.get(self), given.kind(), basic_type::reference);
    }
    static dynamic_value from_java(thread& self, value given) { return {self, given, basic_type::reference}; }
};

}  // namespace vmkit::embed
