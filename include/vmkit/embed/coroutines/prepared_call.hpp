#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <vmkit/embed/calls/by_name.hpp>
#include <vmkit/embed/class_ref.hpp>
#include <vmkit/embed/coroutines/kept_value.hpp>

namespace vmkit::embed::detail {

/// A class, for its static methods, or an object.
struct call_subject {
    call_subject(const class_ref& type) : held{type.mirror().held()}, kind{member_kind::static_member} {}
    template <class_name Name>
    call_subject(const ref<Name>& receiver) : held{receiver.held()}, kind{member_kind::instance_member} {}

    root held;
    member_kind kind;
};

/// A call whose method is chosen and whose arguments are Java's already, so it refers to nothing of its maker's.
/// The thread is running for every function.
class prepared_call {
public:
    prepared_call(thread& self, const call_subject& subject, const named_call& asked,
                  std::span<loose_argument> arguments);

    /// Makes the call on this thread's stack.
    kept_value run(thread& self) const;

    /// Whether the method asks who calls it, which only `run` answers.
    bool needs_caller() const;
    /// Initialises the class, and gives the method to run with `arguments`.
    method& select(thread& self) const;
    /// They go stale at the next collection.
    std::vector<value> arguments(const thread& self) const;
    basic_type result_type() const { return called_->result_type(); }

private:
    value hold_and_invoke(thread& self, std::vector<const held_value*>& held) const;

    /// It keeps the callee's class loaded.
    root subject_;
    std::optional<callee> called_;
    std::vector<kept_value> arguments_;
};

template <class T>
concept is_written_back = requires { &converter<std::decay_t<T>>::update_view; };

template <class Result, class... Arguments>
prepared_call prepare_call(const call_subject& subject, std::string_view name, Arguments&&... arguments) {
    static_assert(!(is_written_back<Arguments> || ...),
                  "A span may be gone when an awaited call ends: pass a std::span<const T>, or a ref to an array");
    return enter(subject.held.vm(), [&](thread& self) {
        const named_call asked{self, subject.held, subject.kind, name, text_of(descriptor_of<Result>)};
        std::array<loose_argument, sizeof...(Arguments)> passed{asked.pass(std::forward<Arguments>(arguments))...};
        return prepared_call{self, subject, asked, passed};
    });
}

}  // namespace vmkit::embed::detail
