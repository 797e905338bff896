#pragma once

#include <atomic>
#include <exception>
#include <string>
#include <tuple>
#include <type_traits>
#include <typeinfo>

#include <boost/core/demangle.hpp>

#include <vmkit/observe/concept.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/support/fatal.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::observe {

/// Its own `name()`, or else its type's.
template <class Observer>
std::string name_of_observer() {
    if constexpr (requires { std::string{Observer::name()}; }) {
        return std::string{Observer::name()};
    } else {
        return boost::core::demangle(typeid(Observer).name());
    }
}

/// Events come where the VM cannot be unwound, so an exception is fatal. Only the start can be abandoned.
template <class Observer, class Event>
void deliver(Observer& hearer, const Event& event) {
    if constexpr (std::same_as<Event, vm_start>) {
        event_function<Event>::call(hearer, event);
    } else {
        const auto blame = [](const char* what) {
            fatal(formatted("{}::{} threw: {}", name_of_observer<Observer>(), event_function<Event>::name, what));
        };
        try {
            event_function<Event>::call(hearer, event);
        } catch (const std::exception& thrown) {
            blame(thrown.what());
        } catch (...) {
            blame("something that is no std::exception");
        }
    }
}

/// The observers of one VM, in the order in which they hear each event.
template <class... Observers>
class audience {
public:
    using axis = observe::axis;

    template <class Event>
    static constexpr bool hears_any = (hears<Observers, Event> || ...);
    template <class Observer>
    static constexpr bool contains = (std::same_as<Observers, Observer> || ...);
    /// This audience, with `Observer` in it once.
    template <class Observer>
    using joined_by = std::conditional_t<contains<Observer>, audience, audience<Observers..., Observer>>;

    /// Each after a comma.
    static std::string names() { return (std::string{} + ... + formatted(", {}", name_of_observer<Observers>())); }

    template <class Observer>
    Observer& get() {
        return std::get<Observer>(members_);
    }

    void listen(listener_table& table) {
        (listen_to_each(table, get<Observers>(), events::all{}), ...);
        if constexpr (sizeof...(Observers) != 0) table.add<vm_end, &audience::leave>(*this);
    }

private:
    /// A thread that closes the VM from a native method still has Java frames to finish.
    static void leave(audience& all, const vm_end&) { all.is_present_ = false; }

    template <class Observer, class... Events>
    void listen_to_each(listener_table& table, Observer& member, type_list<Events...>) {
        (listen_to<Events>(table, member), ...);
    }

    template <class Event, class Observer>
    void listen_to(listener_table& table, Observer& member) {
        if constexpr (hears<Observer, Event>) table.add<Event, &deliver<Observer, Event>>(member, &is_present_);
    }

    std::tuple<Observers...> members_;
    std::atomic<bool> is_present_{true};
};

}  // namespace vmkit::observe
