#pragma once

#include <array>
#include <memory>
#include <type_traits>
#include <utility>

#include <vmkit/embed/calls/callee.hpp>
#include <vmkit/embed/conversions/exact_numbers.hpp>
#include <vmkit/embed/ref.hpp>
#include <vmkit/runtime/calls.hpp>

namespace vmkit::embed {
namespace detail {

template <class T>
concept holds_any_object = is_ref<T> || std::same_as<T, std::nullptr_t>;

/// An argument that becomes a Java object by its own converter, with no C++ conversion to the parameter's type.
template <class Argument, class Parameter>
concept crosses_for = has_converter<Argument> && type_of<Parameter> == basic_type::reference &&
                      (is_ref<std::decay_t<Parameter>> || holds_any_object<std::decay_t<Argument>> ||
                       text_of(descriptor_of<std::decay_t<Argument>>) == text_of(descriptor_of<Parameter>));

template <class Argument, class Parameter>
concept argument_for = crosses_for<Argument, Parameter> || std::convertible_to<Argument, Parameter>;

/// An argument that is a Java value already, so that passing it cannot collect.
template <class Argument, class Parameter>
concept passes_in_place = (std::is_arithmetic_v<std::decay_t<Argument>> && std::is_arithmetic_v<Parameter>) ||
                          (is_ref<std::decay_t<Argument>> && type_of<Parameter> == basic_type::reference);

template <class Parameter, class Argument>
value in_place(thread& self, const Argument& given) {
    if constexpr (is_ref<Argument>) {
        return given.get(self);
    } else {
        return embed::to_java(self, convert_exactly<Parameter>(given), {});
    }
}

template <class Parameter, class Argument>
held_value hold_as(thread& self, Argument&& given, const destination& where) {
    if constexpr (!crosses_for<Argument, Parameter>) {
        const auto converted = convert_exactly<std::decay_t<Parameter>>(std::forward<Argument>(given));
        return {self, embed::to_java(self, converted, where), type_of<Parameter>};
    } else if constexpr (type_of<Argument> == basic_type::reference) {
        return {self, embed::to_java(self, std::forward<Argument>(given), where), basic_type::reference};
    } else {
        return {self, embed::to_object(self, given, where), basic_type::reference};
    }
}

/// A vector that is passed for a span that Java writes to is written to as that span would be.
template <class Parameter, class Argument>
void update_argument(thread& self, Argument& given, const held_value& array) {
    if constexpr (requires { converter<Parameter>::update_view(self, given, array.get()); }) {
        update_view<Parameter>(self, given, array);
    } else {
        update_view(self, given, array);
    }
}

}  // namespace detail

/// A method or constructor that was looked up once. It keeps its class loaded. Copies are cheap, and any thread may
/// call one. An argument is whatever converts to its parameter; for a `ref`, whatever crosses to Java as such an
/// object.
template <class Signature>
class invoker;

template <class Result, class... Parameters>
class invoker<Result(Parameters...)> {
public:
    /// An empty one, whose calls throw null_error.
    invoker() = default;
    invoker(root mirror, std::shared_ptr<const callee> called)
        : mirror_{std::move(mirror)}, callee_{std::move(called)} {}

    explicit operator bool() const { return static_cast<bool>(mirror_); }

    template <detail::argument_for<Parameters>... Arguments>
    Result operator()(Arguments&&... arguments) const {
        return enter(mirror_.vm(), [&](thread& self) {
            return run(self, std::index_sequence_for<Parameters...>{}, std::forward<Arguments>(arguments)...);
        });
    }

    /// For arguments in braces.
    Result operator()(const detail::exact_if_number<Parameters>&... arguments) const {
        return enter(mirror_.vm(), [&](thread& self) {
            return run(self, std::index_sequence_for<Parameters...>{}, static_cast<const Parameters&>(arguments)...);
        });
    }

private:
    /// The commonest calls need no roots. Whatever is wrong or still to be done is left to `hold_and_invoke`.
    template <std::size_t... Indexes, class... Arguments>
    Result run(thread& self, std::index_sequence<Indexes...> indexes, Arguments&&... arguments) const {
        if constexpr ((detail::passes_in_place<Arguments, Parameters> && ...)) {
            const std::array<value, sizeof...(Indexes)> plain{detail::in_place<Parameters>(self, arguments)...};
            [[maybe_unused]] const auto fits = [&](std::size_t index, basic_type type) {
                return type != basic_type::reference ||
                       is_assignable(self, plain[index].reference(), *callee_->parameters[index]);
            };
            if (!mirror_.is_revoked() && (fits(Indexes, type_of<Parameters>) && ...)) {
                if (method* const selected = callee_->select_at_once(self, plain)) [[likely]] {
                    return embed::from_java<Result>(self, call(self, *selected, plain), type_of<Result>);
                }
            }
        }
        return hold_and_invoke(self, indexes, std::forward<Arguments>(arguments)...);
    }

    template <std::size_t... Indexes, class... Arguments>
    [[gnu::noinline]] Result hold_and_invoke(thread& self, std::index_sequence<Indexes...>,
                                             Arguments&&... arguments) const {
        const rooted loaded{self, mirror_.get()};
        const std::array<held_value, sizeof...(Indexes)> held{
            detail::hold_as<Parameters>(self, std::forward<Arguments>(arguments), callee_->parameter(Indexes))...};
        const std::array<const held_value*, sizeof...(Indexes)> passed{&held[Indexes]...};
        const value result = invoke(self, *callee_, passed);
        // NOLINTNEXTLINE(bugprone-use-after-move): only views are read, and moving one copies it.
        (detail::update_argument<std::decay_t<Parameters>>(self, arguments, held[Indexes]), ...);
        return embed::from_java<Result>(self, result, type_of<Result>);
    }

    root mirror_;
    std::shared_ptr<const callee> callee_;
};

namespace detail {

template <class Result, class... Parameters>
auto with_receiver(Result (*)(Parameters...)) -> invoker<Result(ref<>, Parameters...)>;

}  // namespace detail

template <class Signature>
using static_method_ref = invoker<Signature>;

/// Its first argument is the receiver.
template <class Signature>
using method_ref = decltype(detail::with_receiver(std::declval<Signature*>()));

template <class... Parameters>
using constructor_ref = invoker<ref<>(Parameters...)>;

}  // namespace vmkit::embed
