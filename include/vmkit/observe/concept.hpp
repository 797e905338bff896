#pragma once

#include <concepts>
#include <type_traits>

#include <vmkit/runtime/events.hpp>
#include <vmkit/support/member_name.hpp>

namespace vmkit::observe {

using namespace events;

struct axis {};

/// How an observer hears `Event`: through the member function `on_` and the event's name.
template <class Event>
struct event_function;

#define VMKIT_EVENT_FUNCTION(event)                                      \
    template <>                                                          \
    struct event_function<events::event> {                               \
        static constexpr std::string_view name = "on_" #event;           \
        VMKIT_MEMBER_NAME(on_##event);                                   \
        using member = on_##event##_name;                                \
        template <class Observer>                                        \
        static auto call(Observer& observer, const events::event& heard) \
            -> decltype(static_cast<void>(observer.on_##event(heard))) { \
            observer.on_##event(heard);                                  \
        }                                                                \
    }

VMKIT_EVENT_FUNCTION(vm_start);
VMKIT_EVENT_FUNCTION(vm_end);
VMKIT_EVENT_FUNCTION(class_request);
VMKIT_EVENT_FUNCTION(class_load);
VMKIT_EVENT_FUNCTION(class_verification);
VMKIT_EVENT_FUNCTION(class_preparation);
VMKIT_EVENT_FUNCTION(class_resolution);
VMKIT_EVENT_FUNCTION(class_initialization_start);
VMKIT_EVENT_FUNCTION(class_initialization);
VMKIT_EVENT_FUNCTION(class_unload);
VMKIT_EVENT_FUNCTION(allocation);
VMKIT_EVENT_FUNCTION(allocation_sample);
VMKIT_EVENT_FUNCTION(collection);
VMKIT_EVENT_FUNCTION(compilation_request);
VMKIT_EVENT_FUNCTION(compilation);
VMKIT_EVENT_FUNCTION(stack_replacement);
VMKIT_EVENT_FUNCTION(deoptimization);
VMKIT_EVENT_FUNCTION(code_retirement);
VMKIT_EVENT_FUNCTION(thread_start);
VMKIT_EVENT_FUNCTION(thread_end);
VMKIT_EVENT_FUNCTION(contention);
VMKIT_EVENT_FUNCTION(safepoint);
VMKIT_EVENT_FUNCTION(stack_sample);
VMKIT_EVENT_FUNCTION(method_entry);
VMKIT_EVENT_FUNCTION(method_exit);
VMKIT_EVENT_FUNCTION(instruction);

#undef VMKIT_EVENT_FUNCTION

template <class Observer, class Event>
concept hears = requires(Observer& observer, const Event& event) { event_function<Event>::call(observer, event); };

namespace detail {

/// Whether `Type` has a member with the name of the event's function, of whatever kind.
template <class Type, class Event>
constexpr bool names_function_for() {
    return has_member<Type, typename event_function<Event>::member> || hears<Type, Event>;
}

template <class Type, class... Events>
constexpr bool names_any(type_list<Events...>) {
    return (names_function_for<Type, Events>() || ...);
}

template <class Type, class... Events>
constexpr auto misheard(type_list<Events...>) {
    return (std::conditional_t < names_function_for<Type, Events>() && !hears<Type, Events>, type_list<Events>,
            type_list < >> {} + ...);
}

}  // namespace detail

template <class Type>
concept has_event_function = detail::names_any<Type>(events::all{});

/// It belongs to no other axis, and has a member with the name of an event function.
template <class Type>
concept meant_as_observer =
    (!requires { typename Type::axis; } || std::same_as<typename Type::axis, axis>) && has_event_function<Type>;

/// The events whose functions `Type` has by name, but that cannot be called with them.
template <class Type>
using misheard_events = decltype(detail::misheard<Type>(events::all{}));

/// Hears what a VM does. It is a class with any of the functions `void on_EVENT(const observe::EVENT&)`, for the events
/// in <vmkit/runtime/events.hpp>. It may have a `static std::string name()`. The VM makes one, and never destroys it.
///
/// What the VM promises:
/// - `vm_start` comes first and `vm_end` last, each once. The VM stands still during them, and during `collection`,
///   `class_unload` and `safepoint`: no other event comes meanwhile.
/// - Any other event comes on the thread that it concerns, so several threads may be in the observer at once.
///   Each thread's come in the order in which they ended. A `stack_sample` may come on another thread.
/// - No collection starts while an event function runs, so the VM waits for a slow one.
///
/// What an observer promises:
/// - It throws nothing, except a `startup_error` from `on_vm_start`, which ends the start.
/// - It calls no Java code and no function of the VM, and waits for no thread that might.
/// - It keeps no view or name beyond the call, only copies. The `settings` of `vm_start` do last.
/// - It copes with any text in a name, and with an end whose start never came, or the reverse.
///
/// `testing::check_observer` tests what it can of these.
template <class Observer>
concept observer =
    meant_as_observer<Observer> && misheard_events<Observer>::size == 0 && std::default_initializable<Observer>;

/// Among the policies of `with`, drops the observers that the VM had.
struct none {
    using axis = observe::axis;
    static std::string name() { return "observe::none"; }
};

}  // namespace vmkit::observe
