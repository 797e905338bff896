#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <vmkit/embed/binding/bound_callable.hpp>
#include <vmkit/embed/fields.hpp>
#include <vmkit/embed/jvm.hpp>
#include <vmkit/embed/methods.hpp>
#include <vmkit/embed/ref.hpp>

namespace vmkit::embed {

/// A class, which stays loaded for as long as this or a handle from it exists. Like JNI, it reaches private members.
/// Look-ups throw lookup_error. As in Java, the class is initialised when it is first used, not when it is found.
class class_ref {
public:
    /// An empty one, whose use throws null_error.
    class_ref() = default;
    explicit class_ref(ref<"java.lang.Class"> mirror) : mirror_{std::move(mirror)} {}

    explicit operator bool() const { return static_cast<bool>(mirror_); }
    bool operator==(const class_ref& other) const { return mirror_ == other.mirror_; }

    /// As `find_class` takes it.
    std::string name() const;
    const ref<"java.lang.Class">& mirror() const { return mirror_; }
    /// False for null, and for an instance of another loader's class of the same name.
    bool is_instance(const ref<>& candidate) const;

    // By name: each call picks the overload that its arguments fit.

    template <class... Arguments>
    ref<> construct(Arguments&&... arguments) const {
        return call_by_name<ref<>>(held(), member_kind::constructor, "<init>", std::forward<Arguments>(arguments)...);
    }

    /// Calls a static method.
    template <class Result = ref<>, class... Arguments>
    Result call(std::string_view method_name, Arguments&&... arguments) const {
        return call_by_name<Result>(held(), member_kind::static_member, method_name,
                                    std::forward<Arguments>(arguments)...);
    }

    // By signature: looked up once, with exactly the descriptor that the C++ types spell.

    template <class... Parameters>
    constructor_ref<Parameters...> constructor() const {
        return {held(), find(member_kind::constructor, "<init>", text_of(descriptor_of<void(Parameters...)>))};
    }

    template <class Signature>
    method_ref<Signature> method(std::string_view method_name) const {
        return {held(), find(member_kind::instance_member, method_name, text_of(descriptor_of<Signature>))};
    }

    template <class Signature>
    static_method_ref<Signature> static_method(std::string_view method_name) const {
        return {held(), find(member_kind::static_member, method_name, text_of(descriptor_of<Signature>))};
    }

    template <class T>
    field_ref<T> field(std::string_view field_name) const {
        return field_ref<T>{{held(), member_kind::instance_member, field_name, text_of(descriptor_of<T>)}};
    }

    template <class T>
    static_field_ref<T> static_field(std::string_view field_name) const {
        return static_field_ref<T>{{held(), member_kind::static_member, field_name, text_of(descriptor_of<T>)}};
    }

    // From Java to C++. A function may block, call Java and throw, and several threads may be in it at once.

    /// Makes `function` the body of a native method that this class declares. For an instance method it takes the
    /// receiver first. It is destroyed some time after the class unloads or the method is bound again.
    template <bindable Function>
    const class_ref& bind(std::string_view method_name, Function function) const {
        return bind(method_name, make_bound(std::move(function)));
    }
    const class_ref& bind(std::string_view method_name, std::unique_ptr<bound_function> function) const;

    /// An instance of this functional interface. `function` is destroyed some time after that object dies.
    template <bindable Function>
    ref<> implement(Function function) const {
        return implement(make_bound(std::move(function)));
    }
    ref<> implement(std::unique_ptr<bound_function> function) const;

    // To and from the runtime's record, within an `entry`:

    class_ref(thread& self, const java_class& type) : mirror_{self, type.mirror()} {}
    java_class& get(const thread& self) const;

private:
    const root& held() const { return mirror_.held(); }
    std::shared_ptr<const callee> find(member_kind kind, std::string_view method_name,
                                       std::string_view descriptor) const;

    ref<"java.lang.Class"> mirror_;
};

template <>
struct converter<class_ref> : converter<ref<"java.lang.Class">> {
    static value to_java(thread& self, const class_ref& given, const destination&) { return given.mirror().get(self); }
    static class_ref from_java(thread& self, value given) { return class_ref{{self, given.reference()}}; }
};

template <class_name Interface, class Function>
ref<Interface> jvm::implement(Function function) const {
    static_assert(bindable<Function>, "A function for Java has one signature: no parameter may be auto");
    return find_class(Interface.view()).implement(std::move(function));
}

template <class T>
auto jvm::to_java(T&& given) const {
    return enter(runtime_, [&](thread& self) { return ref<>{self, to_object(self, std::forward<T>(given), {})}; });
}

}  // namespace vmkit::embed
