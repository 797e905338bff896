#pragma once

#include <string>
#include <string_view>

#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/ports/library.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/modified_utf8.hpp>

// What loading, linking and resolution share in raising errors.
namespace vmkit::classes {

constexpr std::string_view abstract_method_error = "java/lang/AbstractMethodError";
constexpr std::string_view class_change_error = "java/lang/IncompatibleClassChangeError";
constexpr std::string_view illegal_access_error = "java/lang/IllegalAccessError";
constexpr std::string_view linkage_error = "java/lang/LinkageError";
constexpr std::string_view no_class_error = "java/lang/NoClassDefFoundError";
constexpr std::string_view verify_error = "java/lang/VerifyError";

template <class... Parts>
[[noreturn, gnu::cold]] void fail(thread& self, std::string_view error_class,
                                  fmt::format_string<const Parts&...> pattern, const Parts&... parts) {
    throw_new(self, error_class, formatted(pattern, parts...));
}

/// Precedes each step of a recursion whose depth the program decides.
inline void check_native_stack(thread& self) {
    if (address_of(__builtin_frame_address(0)) < self.native_stack_limit) [[unlikely]] {
        throw_object(self, self.vm.jdk->stack_overflow_error(self));
    }
}

/// Runs `action`, and turns whatever it throws into a java_exception.
template <class Action>
decltype(auto) with_java_errors(thread& self, Action action) {
    try {
        return action();
    } catch (const java_exception&) {
        throw;
    } catch (...) {
        make_exception_pending(self);
    }
    throw java_exception{};
}

inline std::string_view kind_of(const java_class& type) {
    if (type.is_interface()) return "interface";
    return type.is_abstract() ? "abstract class" : "class";
}

/// `void m(int)`, or with a prefix `void p.C.m(int)`.
inline std::string spell_method(std::string_view prefix, std::string_view name, std::string_view descriptor) {
    return formatted("{} {}{}({})", classfile::external_type_name(classfile::return_descriptor(descriptor)), prefix,
                     name, classfile::external_parameter_list(descriptor));
}

/// `'void p.C.m(int)'`.
inline std::string quote_method(const java_class& named, std::string_view name, std::string_view descriptor) {
    return formatted("'{}'", spell_method(named.external_name() + '.', name, descriptor));
}

inline std::string quote_method(const method& quoted) {
    return quote_method(*quoted.holder, quoted.name(), quoted.descriptor());
}

/// A java.lang.String in modified UTF-8; empty for null.
inline std::string text_of(thread& self, object* string) {
    if (string == nullptr) return {};
    const object* const array = call_virtual(self, "java/lang/String", "toCharArray", "()[C", {string}).reference();
    const std::span<char16_t> units = elements_of<char16_t>(self, array);
    return modified_utf8::from_utf16({units.data(), units.size()});
}

/// Runs Throwable's own method, whatever a subclass has put in its place.
inline object* ask_throwable(thread& self, object* throwable, std::string_view name, std::string_view descriptor) {
    return call(self, *self.vm.core.throwable_class->declared_method(name, descriptor), {throwable}).reference();
}

inline std::string message_of(thread& self, object* throwable) {
    return text_of(self, ask_throwable(self, throwable, "getMessage", "()Ljava/lang/String;"));
}

}  // namespace vmkit::classes
