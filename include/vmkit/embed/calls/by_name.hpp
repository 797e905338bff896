#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include <vmkit/embed/binding/bound_callable.hpp>
#include <vmkit/embed/calls/callee.hpp>
#include <vmkit/embed/core/root.hpp>
#include <vmkit/embed/entry.hpp>

namespace vmkit::embed {

/// An argument whose parameter is not yet known.
struct loose_argument {
    held_value held;
    /// Of its C++ type, or of a function's signature.
    std::string_view descriptor;
    /// A function becomes an object only once its interface is known.
    std::unique_ptr<bound_function> function{};
    bool has_unsigned_byte = false;
};

/// A call that picks its method by the types of its arguments.
class named_call {
public:
    /// `subject` is the receiver, or else a class's mirror.
    named_call(thread& self, const root& subject, member_kind wanted_kind, std::string_view wanted_name,
               std::string_view result_descriptor);

    template <class Argument>
    loose_argument pass(Argument&& given) const {
        if constexpr (bindable<std::decay_t<Argument>>) {
            std::unique_ptr<bound_function> bound = make_bound(std::forward<Argument>(given));
            return {{self_, nullptr, basic_type::reference}, bound->descriptor(), std::move(bound)};
        } else {
            return {{self_, embed::to_java(self_, given, {.user = &type}), type_of<Argument>},
                    text_of(descriptor_of<Argument>),
                    nullptr,
                    is_unsigned_byte<std::decay_t<Argument>>};
        }
    }

    /// Returns the result and its type.
    std::pair<value, basic_type> run(std::span<loose_argument> arguments) const;

    java_class& type;
    const member_kind kind;
    /// In UTF-8.
    const std::string_view name;
    const std::string_view result;

private:
    thread& self_;
    held_value subject_;
};

template <class Result, class... Arguments>
Result call_by_name(const root& subject, member_kind kind, std::string_view name, Arguments&&... arguments) {
    return enter(subject.vm(), [&](thread& self) {
        const named_call pending{self, subject, kind, name, text_of(descriptor_of<Result>)};
        std::array<loose_argument, sizeof...(Arguments)> passed{pending.pass(std::forward<Arguments>(arguments))...};
        const auto [result, type] = pending.run(passed);
        [[maybe_unused]] std::size_t index = 0;
        // NOLINTNEXTLINE(bugprone-use-after-move): only views are read, and moving one copies it.
        (update_view(self, arguments, passed[index++].held), ...);
        return embed::from_java<Result>(self, result, type);
    });
}

}  // namespace vmkit::embed
