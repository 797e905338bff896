#pragma once

#include <vmkit/embed/errors.hpp>
#include <vmkit/embed/java_error.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::embed {
namespace detail {

inline std::string with_near_matches(std::string fault, const std::vector<std::string>& near_matches) {
    if (!near_matches.empty()) fault += ". Near matches:";
    for (const std::string& match : near_matches) fault += formatted("\n    {}", match);
    return fault;
}

[[noreturn]] inline void throw_with_text(thread& self, std::string_view class_name, std::string_view utf8) {
    throw_new(self, class_name, modified_utf8::from_utf8(utf8));
}

}  // namespace detail

VMKIT_DECL lookup_error::lookup_error(const std::string& fault, const std::vector<std::string>& near_matches)
    : error{detail::with_near_matches(fault, near_matches)} {}

VMKIT_DECL void conversion_error::throw_in_java(thread& self) const {
    detail::throw_with_text(self, "java/lang/ClassCastException", what());
}

VMKIT_DECL void null_error::throw_in_java(thread& self) const {
    detail::throw_with_text(self, "java/lang/NullPointerException", what());
}

VMKIT_DECL void rethrow_in_cpp(thread& self) {
    throw_if_cancelled(self);
    const java_error failure{self, take_exception(self)};
    throw_if_cancelled(self);  // The throwable's own methods have run meanwhile.
    throw java_error{failure};
}

VMKIT_DECL void rethrow_in_java(thread& self) {
    constexpr std::string_view runtime_exception = "java/lang/RuntimeException";
    try {
        throw;
    } catch (const java_exception&) {
        throw;
    } catch (const closed_error&) {
        throw_cancellation(self);
    } catch (const java_throwable& failure) {
        failure.throw_in_java(self);
        throw;
    } catch (const std::exception& failure) {
        detail::throw_with_text(self, runtime_exception, failure.what());
    } catch (...) {
        throw_new(self, runtime_exception, "A C++ exception that is no std::exception");
    }
}

}  // namespace vmkit::embed
