#pragma once

#include <tuple>
#include <utility>

#include <vmkit/embed/converter.hpp>

namespace vmkit::embed {

/// One argument from Java, for a C++ parameter of type `T`.
template <class T>
struct received {
    [[gnu::always_inline]] static received from(thread& self, value given, basic_type type) {
        return {embed::from_java<T>(self, given, type)};
    }
    T&& pass() { return std::move(stored); }
    void update_array(thread&, value) const {}

    T stored;
};

template <converts_as_view T>
struct received<T> {
    using storage = typename converter<T>::storage;

    static received from(thread& self, value given, basic_type type) {
        return {embed::from_java<storage>(self, given, type)};
    }
    T pass() { return converter<T>::view(stored); }
    void update_array(thread& self, value array) const {
        if constexpr (requires { converter<T>::update_array(self, stored, array); }) {
            converter<T>::update_array(self, stored, array);
        }
    }

    storage stored;
};

/// The arguments of a call from Java, as C++ values. It owns what the views among them show, and no plain pointer to
/// an object, so it may outlive the call.
template <class... Parameters>
class received_arguments {
public:
    /// `arguments` lie where collections update them. The thread is running.
    [[gnu::always_inline]] received_arguments(thread& self, const value* arguments, const basic_type* types)
        : received_arguments{self, arguments, types, std::index_sequence_for<Parameters...>{}} {}

    /// Moves them into `function`.
    template <class Function>
    decltype(auto) pass_to(Function& function) {
        return std::apply([&](auto&... each) -> decltype(auto) { return function(each.pass()...); }, all_);
    }

    /// Copies into Java's arrays what the function wrote to spans. The thread is running. Never collects.
    void update_arrays([[maybe_unused]] thread& self, [[maybe_unused]] const value* arguments) const {
        std::apply([&](const auto&... each) { (each.update_array(self, *arguments++), ...); }, all_);
    }

private:
    template <std::size_t... Indexes>
    [[gnu::always_inline]] received_arguments([[maybe_unused]] thread& self, [[maybe_unused]] const value* arguments,
                                              [[maybe_unused]] const basic_type* types, std::index_sequence<Indexes...>)
        : all_{received<std::decay_t<Parameters>>::from(self, arguments[Indexes], types[Indexes])...} {}

    std::tuple<received<std::decay_t<Parameters>>...> all_;
};

}  // namespace vmkit::embed
