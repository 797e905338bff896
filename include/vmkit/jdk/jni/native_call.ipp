#pragma once

#include <vector>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/jni/c_call.hpp>
#include <vmkit/jdk/jni/handle_scope.hpp>
#include <vmkit/jdk/jni/native_libraries.hpp>
#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/cancellation/stop_and_suspend.hpp>
#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/native_binding.hpp>
#include <vmkit/support/float_mode.hpp>

namespace vmkit::jdk {

namespace jni {

/// A `safe_scope` around a native method's C function. Its poll also notices a suspension, or a VM that has closed.
class native_method_scope {
public:
    explicit native_method_scope(thread& self) : self_{self} { become_safe(self); }
    native_method_scope(const native_method_scope&) = delete;
    native_method_scope& operator=(const native_method_scope&) = delete;
    ~native_method_scope() { become_running(self_, poll); }

private:
    static void poll(thread& self) {
        poll_after_native_method(self);
        if (self.is_suspended.load()) await_resumption(self);
    }

    thread& self_;
};

/// Gives `add` each argument of the C function, until it returns false. Returns whether it took them all.
/// Collections update the method's frame, so an argument's own slot serves as its local reference.
template <class Add>
bool pass_arguments(thread& self, const method& target, jobject own_class, value* arguments, Add add) {
    add(basic_type::reference, address_of(env_of(self)));
    add(basic_type::reference, target.is_static() ? address_of(own_class) : address_of(arguments++));
    for (const std::string_view parameter : classfile::parameters{target.descriptor()}) {
        const basic_type type = classfile::basic_type_of(parameter);
        const bool is_object = type == basic_type::reference && arguments->reference() != nullptr;
        if (!add(type, is_object ? address_of(arguments) : arguments->bits())) return false;
        ++arguments;
    }
    return true;
}

[[gnu::noinline]] inline std::uint64_t call_with_stack_arguments(thread& self, void* function, const method& target,
                                                                 jobject own_class, value* arguments) {
    std::vector<c_argument> passed;
    passed.reserve(target.argument_count + 2U);
    pass_arguments(self, target, own_class, arguments, [&](basic_type type, std::uint64_t bits) {
        passed.push_back({type, bits});
        return true;
    });
    const native_method_scope safe{self};
    return call_with_libffi(function, passed, target.result_type);
}

[[gnu::noinline]] inline std::uint64_t call_by_descriptor(thread& self, void* function, const method& target,
                                                          value* arguments) {
    jobject own_class = target.is_static() ? local_handle(self, target.holder->mirror()) : nullptr;
    register_arguments registers;
    const auto add = [&](basic_type type, std::uint64_t bits) { return registers.add(type, bits); };
    if (!pass_arguments(self, target, own_class, arguments, add)) [[unlikely]] {
        return call_with_stack_arguments(self, function, target, own_class, arguments);
    }
    const native_method_scope safe{self};
    return registers.call(function, target.result_type);
}

/// What `method::native_plan` says. Nearly all native methods take a few integers and references, and for those it
/// has a bit for each of the method's arguments, set if that is a reference.
namespace plan {

constexpr unsigned most_arguments = integer_arguments::capacity - 2;
constexpr std::uint16_t by_mask = 1U << 15;
constexpr std::uint16_t by_descriptor = 1U << 14;
static_assert((1U << most_arguments) <= by_descriptor);

inline std::uint16_t make(const method& target) {
    if (target.argument_count > most_arguments || is_floating(target.result_type)) return by_descriptor;
    unsigned mask = target.is_static() ? 0 : 1;
    unsigned index = mask;
    for (const std::string_view parameter : classfile::parameters{target.descriptor()}) {
        const basic_type type = classfile::basic_type_of(parameter);
        if (is_floating(type)) return by_descriptor;
        mask |= unsigned{type == basic_type::reference} << index++;
    }
    return static_cast<std::uint16_t>(by_mask | mask);
}

}  // namespace plan

[[gnu::always_inline]] inline std::uint64_t call_by_mask(thread& self, void* function, const method& target,
                                                         unsigned references, value* arguments) {
    integer_arguments passed;
    passed.add(address_of(env_of(self)));
    if (target.is_static()) passed.add(address_of(local_handle(self, target.holder->mirror())));
    for (value& argument : std::span{arguments, target.argument_count}) {
        passed.add((references & 1) != 0 && argument.bits() != 0 ? address_of(&argument) : argument.bits());
        references >>= 1;
    }
    const native_method_scope safe{self};
    return passed.call(function);
}

}  // namespace jni

VMKIT_DECL value library17::call_native(thread& self, method& target, value* arguments) {
    classes::check_native_stack(self);
    void* function = target.native_function.load(std::memory_order_acquire);
    if (function == nullptr) [[unlikely]] {
        function = natives->bind(self, target);
    }
    // Another thread may have bound it since the caller looked.
    if (native_binding* const bound = native_binding::behind(function)) return bound->call(self, arguments);

    std::uint16_t plan = target.native_plan.load(std::memory_order_relaxed);
    if (plan == 0) [[unlikely]] {
        target.native_plan.store(plan = jni::plan::make(target), std::memory_order_relaxed);
    }

    const jni::handle_scope scope{self};
    const float_mode::native_scope arithmetic;
    const std::uint64_t returned = plan == jni::plan::by_descriptor
                                       ? jni::call_by_descriptor(self, function, target, arguments)
                                       : jni::call_by_mask(self, function, target, plan, arguments);
    if (self.exception != nullptr) [[unlikely]] {
        throw java_exception{};
    }
    if (target.result_type == basic_type::reference) return target_of(pointer_at<_jobject>(returned));
    return jni::primitive_result(target.result_type, returned);
}

}  // namespace vmkit::jdk
