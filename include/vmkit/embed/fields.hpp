#pragma once

#include <string_view>
#include <utility>

#include <vmkit/embed/methods.hpp>

namespace vmkit::embed {
namespace detail {

/// What fields of every type share. It keeps the class loaded.
class field_access {
public:
    field_access() = default;
    field_access(const root& mirror, member_kind kind, std::string_view name, std::string_view descriptor);

    template <class T>
    T get(const root& receiver) const {
        return enter(mirror_.vm(),
                     [&](thread& self) { return embed::from_java<T>(self, read(self, receiver), type_of<T>); });
    }

    template <class T, class Given>
    void set(const root& receiver, Given&& given) const {
        enter(mirror_.vm(), [&](thread& self) {
            const rooted loaded{self, mirror_.get()};
            write(self, receiver, hold_as<T>(self, std::forward<Given>(given), type_for_writing(self)));
        });
    }

private:
    object* holder(thread& self, const root& receiver) const;
    value read(thread& self, const root& receiver) const;
    destination type_for_writing(thread& self) const;
    void write(thread& self, const root& receiver, const held_value& stored) const;

    root mirror_;
    const field* field_ = nullptr;
};

}  // namespace detail

/// An instance field that was looked up once. Access to a volatile one is volatile. Setting a final one throws
/// access_error.
template <class T>
class field_ref {
public:
    field_ref() = default;
    explicit field_ref(detail::field_access access) : access_{std::move(access)} {}

    template <class_name Name>
    T get(const ref<Name>& receiver) const {
        return access_.get<T>(receiver.held());
    }

    template <class_name Name, detail::argument_for<T> Given = detail::exact_if_number<T>>
    void set(const ref<Name>& receiver, Given&& given) const {
        access_.set<T>(receiver.held(), std::forward<Given>(given));
    }

private:
    detail::field_access access_;
};

/// The same for a static field. The first access initialises the class that declares it.
template <class T>
class static_field_ref {
public:
    static_field_ref() = default;
    explicit static_field_ref(detail::field_access access) : access_{std::move(access)} {}

    T get() const { return access_.get<T>({}); }

    template <detail::argument_for<T> Given = detail::exact_if_number<T>>
    void set(Given&& given) const {
        access_.set<T>({}, std::forward<Given>(given));
    }

private:
    detail::field_access access_;
};

}  // namespace vmkit::embed
