#pragma once

#include <array>
#include <concepts>
#include <memory>
#include <stop_token>
#include <tuple>
#include <type_traits>
#include <utility>

#include <vmkit/embed/binding/bound_callable.hpp>
#include <vmkit/embed/binding/closure.hpp>
#include <vmkit/embed/calls/held_value.hpp>
#include <vmkit/embed/coroutines/activation.hpp>
#include <vmkit/embed/coroutines/awaiting.hpp>
#include <vmkit/embed/coroutines/kept_value.hpp>
#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/frames/frame.hpp>

namespace vmkit::embed::detail {

/// A coroutine's signature as Java sees it: what awaiting it gives, and its parameters but for a last stop_token.
template <class Signature, class... Seen>
struct coroutine_signature;

template <class Awaitable, class... Seen>
struct coroutine_signature<Awaitable(), Seen...> {
    using type = await_result<Awaitable>(Seen...);
    static constexpr bool takes_token = false;
};

template <class Awaitable, class... Seen>
struct coroutine_signature<Awaitable(std::stop_token), Seen...> : coroutine_signature<Awaitable(), Seen...> {
    static constexpr bool takes_token = true;
};

template <class Awaitable, class First, class... Rest, class... Seen>
struct coroutine_signature<Awaitable(First, Rest...), Seen...>
    : coroutine_signature<Awaitable(Rest...), Seen..., First> {};

/// Starts a `Function` that returns an awaitable. `Waiter` says how its caller waits, which differs by language:
///
///     template <class Result, class... Parameters> using signature = ...;    // Of the Java method.
///     static std::string_view demanded_result(const method&);                // If its descriptor does not say.
///     void admit(thread&, const value* rest) const;                          // May refuse, before anything starts.
///     value wait(thread&, const std::shared_ptr<activation>&, const value* rest, bool returns_void) const;
///
/// `rest` are the method's arguments after the function's own.
template <class Waiter, class Function,
          class Signature = typename coroutine_signature<signature_of_function<Function>>::type>
class bound_coroutine;

template <class Waiter, class Function, class Result, class... Parameters>
class bound_coroutine<Waiter, Function, Result(Parameters...)> final : public bound_function {
    static_assert(!((converts_as_view<std::decay_t<Parameters>> && std::is_reference_v<Parameters>) || ...),
                  "A coroutine takes a view by value: a reference to one would dangle once it suspends");

public:
    bound_coroutine(Waiter waiter, Function function)
        : bound_function{text_of(descriptor_of<typename Waiter::template signature<Result, Parameters...>>),
                         make_closure(std::move(function))},
          waiter_{waiter} {}

    value call(thread& self, value* arguments) override {
        const rooted in_use{self, anchor_for_call(self)};
        try {
            const value* const rest = arguments + sizeof...(Parameters);
            waiter_.admit(self, rest);
            auto started = std::make_shared<run>(self, *this, arguments);
            {
                const safe_scope safe{self};
                run::start(started);
            }
            const basic_type type = self.top_frame->position().running->result_type;
            const held_value result{self, waiter_.wait(self, started, rest, std::is_void_v<Result>), type};
            started.reset();  // The destructors of the user's types may collect.
            if (self.suspending == nullptr) leave_if_closed(self);
            return result.get();
        } catch (...) {
            rethrow_in_java(self);
        }
    }

private:
    static constexpr bool takes_token = coroutine_signature<signature_of_function<Function>>::takes_token;

    std::string_view demanded_result(const method& implemented) const override {
        if constexpr (requires { Waiter::demanded_result(implemented); }) {
            return Waiter::demanded_result(implemented);
        } else {
            return bound_function::demanded_result(implemented);
        }
    }

    /// It owns all that the coroutine may refer to: the arguments, what views show, and the function's captures.
    class run final : public activation {
    public:
        run(thread& self, bound_coroutine& owner, const value* arguments)
            : activation{takes_token},
              owner_{owner},
              anchor_{self, owner.anchor_for_call(self)},
              inputs_{self, arguments, owner.argument_types()} {
            if constexpr (has_views) {
                for (std::size_t index = 0; index != given_.size(); ++index) {
                    given_[index] = {self, arguments[index], owner.argument_types()[index]};
                }
            }
        }

        static void start(const std::shared_ptr<run>& started) {
            await_into(
                started->ending_, [&state = *started] { return state.call_function(); },
                [started] { started->announce_end(); });
        }

        value take_result(thread& self) override {
            try {
                if constexpr (std::is_void_v<Result>) {
                    ending_.take();
                    update_arrays(self);
                    return {};
                } else {
                    Result result = ending_.take();
                    update_arrays(self);
                    return owner_.result_from(self, std::move(result));
                }
            } catch (...) {
                rethrow_in_java(self);
            }
        }

    private:
        static constexpr bool has_views = (converts_as_view<std::decay_t<Parameters>> || ...);

        auto call_function() {
            if constexpr (takes_token) {
                const auto with_token = [this](auto&&... each) {
                    return owner_.template function_as<Function>()(std::forward<decltype(each)>(each)..., stop_token());
                };
                return inputs_.pass_to(with_token);
            } else {
                return inputs_.pass_to(owner_.template function_as<Function>());
            }
        }

        void update_arrays([[maybe_unused]] thread& self) const {
            if constexpr (has_views) {
                std::array<value, sizeof...(Parameters)> arguments{};
                for (std::size_t index = 0; index != given_.size(); ++index) arguments[index] = given_[index].get(self);
                inputs_.update_arrays(self, arguments.data());
            }
        }

        bound_coroutine& owner_;
        root anchor_;
        received_arguments<Parameters...> inputs_;
        std::array<kept_value, has_views ? sizeof...(Parameters) : 0> given_{};
        outcome<Result> ending_;
    };

    Waiter waiter_;
};

}  // namespace vmkit::embed::detail
