#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/loading/plan.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::jdk::kit_loader {

/// An object, or null, that follows collections until its `scope` ends.
struct held {
    root_cell* cell = nullptr;

    object* get() const { return cell != nullptr ? *cell : nullptr; }
    explicit operator bool() const { return cell != nullptr; }
    operator value() const { return get(); }
};

/// The loader is mostly calls into the library. Here each is one expression, and they nest safely, since no plain
/// pointer is passed. A method is named as "java/lang/String.length()I". Access is not checked.
class scope {
public:
    explicit scope(thread& running) : self{running}, outer_{running.handles->push_scope()} {}
    scope(const scope&) = delete;
    scope& operator=(const scope&) = delete;
    ~scope() { self.handles->pop_scope(outer_); }

    thread& self;

    held hold(object* target) { return {target != nullptr ? self.handles->add(target) : nullptr}; }

    template <class Result = held>
    Result call(std::string_view method_name, held receiver, auto... arguments) {
        const spelled named{method_name};
        return result<Result>(call_virtual(self, named.holder, named.name, named.descriptor, {receiver, arguments...}));
    }

    template <class Result = held>
    Result call_static(std::string_view method_name, auto... arguments) {
        const spelled named{method_name};
        return result<Result>(vmkit::call_static(self, named.holder, named.name, named.descriptor, {arguments...}));
    }

    /// As `super.method(...)`. It also runs a constructor on what `allocate` gave.
    template <class Result = held>
    Result call_exactly(std::string_view method_name, held receiver, auto... arguments) {
        const spelled named{method_name};
        method* const target = find_method(boot_class(self, named.holder), named.name, named.descriptor);
        if (target == nullptr) throw_new(self, "java/lang/NoSuchMethodError", method_name);
        return result<Result>(vmkit::call(self, *target, {receiver, arguments...}));
    }

    held allocate(std::string_view class_name) { return hold(allocate_instance(self, initialized(class_name))); }

    /// Takes "java/io/File.<init>(Ljava/lang/String;)V".
    held make(std::string_view constructor, auto... arguments) {
        const held made = allocate(spelled{constructor}.holder);
        call_exactly<void>(constructor, made, arguments...);
        return made;
    }

    template <class Result = held>
    Result get(held holder, std::string_view field_name) {
        return result<Result>(get_field(self, holder.get(), field_name));
    }
    void set(held holder, std::string_view field_name, value stored) {
        set_field(self, holder.get(), field_name, stored);
    }
    held get_static(std::string_view class_name, std::string_view field_name) {
        const java_class& type = initialized(class_name);
        return hold(load_reference(self, type.mirror(), field_named(type, field_name).offset));
    }

    held array(std::string_view descriptor, std::size_t length) {
        return hold(allocate_array(self, boot_class(self, descriptor), static_cast<std::int32_t>(length)));
    }
    held element(held of, std::size_t index) { return hold(load_element(self, of.get(), index)); }

    /// These two speak UTF-8.
    held string(std::string_view text) { return hold(new_string(self, text)); }
    std::string text(held of) { return modified_utf8::to_utf8(text_of(self, require_non_null(self, of.get()))); }
    std::string to_string(held any) { return text(call("java/lang/Object.toString()Ljava/lang/String;", any)); }

    held byte_array(const loading::bytes& content) {
        if (!std::in_range<std::int32_t>(content.size())) throw_out_of_memory(self, "A file is larger than any array");
        const held made = array("[B", content.size());
        std::copy(content.begin(), content.end(), elements_of<std::uint8_t>(self, made.get()).begin());
        return made;
    }
    loading::bytes bytes(held of) {
        const std::span<std::uint8_t> content = elements_of<std::uint8_t>(self, of.get());
        return {content.begin(), content.end()};
    }

    /// In a `catch (const java_exception&)`: takes the exception if it is of that class, and else throws it on.
    held caught(std::string_view class_name) {
        if (!exception_is(self, class_name)) throw java_exception{};
        return hold(take_exception(self));
    }

    java_class& initialized(std::string_view class_name) {
        java_class& type = boot_class(self, class_name);
        initialize_class(self, type);
        return type;
    }

private:
    struct spelled {
        explicit spelled(std::string_view whole)
            : holder{whole.substr(0, whole.find('.'))},
              descriptor{whole.substr(whole.find('('))},
              name{whole.substr(holder.size() + 1, whole.size() - holder.size() - descriptor.size() - 1)} {}

        std::string_view holder;
        std::string_view descriptor;
        std::string_view name;
    };

    template <class Result>
    Result result([[maybe_unused]] value returned) {
        if constexpr (std::is_same_v<Result, held>) {
            return hold(returned.reference());
        } else if constexpr (!std::is_void_v<Result>) {
            return returned.as<Result>();
        }
    }

    local_handles::mark outer_;
};

inline void append(scope& in, held list, held added) {
    in.call<bool>("java/util/List.add(Ljava/lang/Object;)Z", list, added);
}

inline held enumeration_of(scope& in, held list) {
    return in.call_static("java/util/Collections.enumeration(Ljava/util/Collection;)Ljava/util/Enumeration;", list);
}

/// Null at its end.
inline held next_of(scope& in, held enumeration) {
    if (!in.call<bool>("java/util/Enumeration.hasMoreElements()Z", enumeration)) return {};
    return in.call("java/util/Enumeration.nextElement()Ljava/lang/Object;", enumeration);
}

/// Java's `synchronized`.
class synchronized {
public:
    synchronized(scope& in, held target) : self_{in.self}, target_{target} { enter_monitor(self_, target_.get()); }
    synchronized(const synchronized&) = delete;
    synchronized& operator=(const synchronized&) = delete;
    ~synchronized() {
        if (holds_monitor(self_, target_.get())) exit_monitor(self_, target_.get());
    }

private:
    thread& self_;
    held target_;
};

namespace detail {

template <class Parameter>
Parameter native_argument(scope& in, value argument) {
    if constexpr (std::is_same_v<Parameter, held>) {
        return in.hold(argument.reference());
    } else {
        return argument.as<Parameter>();
    }
}

template <class Result, class... Parameters>
value apply_native(Result (*function)(scope&, Parameters...), scope& in, const value* arguments) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) -> value {
        if constexpr (std::is_void_v<Result>) {
            function(in, native_argument<Parameters>(in, arguments[Index])...);
            return {};
        } else {
            return function(in, native_argument<Parameters>(in, arguments[Index])...);
        }
    }(std::index_sequence_for<Parameters...>{});
}

}  // namespace detail

/// The `builtin` for a function that takes a scope, the receiver and the arguments; it may leave off the last.
template <auto Function>
value native(thread& self, value* arguments) {
    scope in{self};
    return detail::apply_native(Function, in, arguments);
}

}  // namespace vmkit::jdk::kit_loader
