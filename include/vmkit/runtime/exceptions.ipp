#pragma once

#include <cxxabi.h>

#include <exception>
#include <typeinfo>
#include <utility>

#include <vmkit/classfile/errors.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/ports/library.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/fatal.hpp>

namespace vmkit {

namespace detail {

constexpr std::string_view java_class_for(classfile::error_kind kind) {
    switch (kind) {
    case classfile::error_kind::class_format: return "java/lang/ClassFormatError";
    case classfile::error_kind::unsupported_version: return "java/lang/UnsupportedClassVersionError";
    case classfile::error_kind::verify: return "java/lang/VerifyError";
    case classfile::error_kind::no_class_def_found: return "java/lang/NoClassDefFoundError";
    case classfile::error_kind::incompatible_class_change: break;
    }
    return "java/lang/IncompatibleClassChangeError";
}

[[noreturn]] inline void rethrow_as_java(thread& self) {
    try {
        throw;
    } catch (const classfile::error& fault) {
        throw_new(self, java_class_for(fault.kind()), fault.what());
    } catch (const metaspace_exhausted& fault) {
        throw_out_of_memory(self, fault.what());
    } catch (const std::bad_alloc&) {
        throw_out_of_memory(self, "Native memory");
    } catch (const std::exception& fault) {
        throw_new(self, "java/lang/InternalError", fault.what());
    }
}

}  // namespace detail

VMKIT_DECL void throw_new(thread& self, std::string_view class_name, std::string_view message, object* cause) {
    const rooted kept_cause{self, cause};
    java_class& type = boot_class(self, class_name);
    throw_object(self, self.vm.jdk->new_throwable(self, type, message, kept_cause));
}

VMKIT_DECL void throw_out_of_memory(thread& self, std::string_view resource) {
    throw_object(self, self.vm.jdk->out_of_memory_error(self, resource));
}

VMKIT_DECL object* take_exception(thread& self) { return std::exchange(self.exception, nullptr); }

VMKIT_DECL bool exception_is(const thread& self, std::string_view class_name) {
    const java_class* const type = find_loaded_class(self.vm.classes->boot_loader(), class_name);
    return type != nullptr && self.exception != nullptr && class_of(self.exception).is_subtype_of(*type);
}

VMKIT_DECL void make_exception_pending(thread& self) noexcept {
    // Throwing again to learn the type would double the cost of every exception that the runtime raises.
    if (abi::__cxa_current_exception_type() == &typeid(java_exception)) return;
    try {
        detail::rethrow_as_java(self);
    } catch (const java_exception&) {
        return;
    } catch (const std::bad_alloc&) {
        self.exception = self.vm.jdk->out_of_memory_error(self, "Metaspace");
    } catch (...) {
        fatal("a C++ exception that is no std::exception reached Java code");
    }
}

}  // namespace vmkit
