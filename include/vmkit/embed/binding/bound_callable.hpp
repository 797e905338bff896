#pragma once

#include <array>
#include <memory>
#include <type_traits>
#include <utility>

#include <vmkit/embed/binding/bound_function.hpp>
#include <vmkit/embed/binding/closure.hpp>
#include <vmkit/embed/binding/received_arguments.hpp>
#include <vmkit/embed/calls/held_value.hpp>
#include <vmkit/interpreter/builtin_call.hpp>
#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/support/float_mode.hpp>

namespace vmkit::embed {
namespace detail {

template <class Result, class... Parameters>
auto signature_from(Result (*)(Parameters...)) -> Result (*)(Parameters...);
template <class Result, class Closure, class... Parameters>
auto signature_from(Result (Closure::*)(Parameters...)) -> Result (*)(Parameters...);
template <class Result, class Closure, class... Parameters>
auto signature_from(Result (Closure::*)(Parameters...) const) -> Result (*)(Parameters...);
template <class Closure>
auto signature_from(const Closure&) -> decltype(detail::signature_from(&Closure::operator()));

}  // namespace detail

/// `int(std::string)`, for a function or a lambda that takes a string and returns an int.
template <class Function>
using signature_of_function = std::remove_pointer_t<decltype(detail::signature_from(std::declval<Function>()))>;

/// A function, or a lambda with no `auto` parameter.
template <class Function>
concept bindable = requires { typename signature_of_function<Function>; };

/// Converts the arguments, runs a `Function` with the thread safe, and converts its result or its exception.
template <class Function, class Signature = signature_of_function<Function>>
class bound_callable;

template <class Function, class Result, class... Parameters>
class bound_callable<Function, Result(Parameters...)> final : public bound_function {
public:
    explicit bound_callable(Function function)
        : bound_function{text_of(descriptor_of<Result(Parameters...)>), detail::make_closure(std::move(function)),
                         enter_exactly} {}

    value call(thread& self, value* arguments) override { return convert_and_run<false>(self, arguments); }

private:
    static constexpr std::array<basic_type, sizeof...(Parameters)> own_types{type_of<Parameters>...};

    static interpreter::runtime_result enter_exactly(thread& self, frame& running, native_binding& bound) noexcept {
        return interpreter::run_as_builtin(
            self, running, [&](thread&, value* arguments) __attribute__((always_inline)) {
                return static_cast<bound_callable&>(bound).template convert_and_run<true>(self, arguments);
            });
    }

    template <bool IsExact>
    [[gnu::always_inline]] value convert_and_run(thread& self, value* arguments) {
        const rooted in_use{self, anchor_for_call(self)};
        try {
            const auto result = answer<IsExact>(self, arguments);
            leave_if_closed(self);
            return value_of(result);
        } catch (...) {
            rethrow_in_java(self);
        }
    }

    /// What may be an object is held, since the destructors of the user's arguments and result may call Java.
    template <bool IsExact>
    [[gnu::always_inline]] auto answer(thread& self, value* arguments) {
        received_arguments<Parameters...> inputs{self, arguments, IsExact ? own_types.data() : argument_types()};
        if constexpr (std::is_void_v<Result>) {
            run(self, inputs);
            inputs.update_arrays(self, arguments);
            return value{};
        } else {
            auto result = run(self, inputs);
            inputs.update_arrays(self, arguments);
            if constexpr (IsExact && type_of<Result> != basic_type::reference) {
                return embed::to_java(self, result, {});
            } else {
                return held_value{self, result_from(self, std::move(result)), result_type()};
            }
        }
    }

    static value value_of(value plain) { return plain; }
    static value value_of(const held_value& held) { return held.get(); }

    [[gnu::always_inline]] std::decay_t<Result> run(thread& self, received_arguments<Parameters...>& inputs) {
        const host_scope outside{self};
        const float_mode::native_scope arithmetic;
        return inputs.pass_to(function_as<Function>());
    }
};

template <bindable Function>
std::unique_ptr<bound_function> make_bound(Function function) {
    return std::make_unique<bound_callable<Function>>(std::move(function));
}

}  // namespace vmkit::embed
