#pragma once

#include <vector>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/jni/c_call.hpp>
#include <vmkit/jdk/jni/handle_scope.hpp>
#include <vmkit/jdk/native_libraries.hpp>

namespace vmkit::jdk {

namespace jni {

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
    const safe_scope safe{self};
    return call_with_libffi(function, passed, target.result_type);
}

inline std::uint64_t call_function(thread& self, void* function, const method& target, value* arguments) {
    jobject own_class = target.is_static() ? local_handle(self, target.holder->mirror()) : nullptr;
    register_arguments registers;
    const auto add = [&](basic_type type, std::uint64_t bits) { return registers.add(type, bits); };
    if (!pass_arguments(self, target, own_class, arguments, add)) [[unlikely]] {
        return call_with_stack_arguments(self, function, target, own_class, arguments);
    }
    const safe_scope safe{self};
    return registers.call(function, target.result_type);
}

}  // namespace jni

VMKIT_DECL value library17::call_native(thread& self, method& target, value* arguments) {
    if (address_of(__builtin_frame_address(0)) < self.native_stack_limit) [[unlikely]] {
        throw_object(self, stack_overflow_error(self));
    }
    void* function = target.native_function.load(std::memory_order_acquire);
    if (function == nullptr) [[unlikely]] {
        function = natives->bind(self, target);
    }

    const jni::handle_scope scope{self};
    const std::uint64_t returned = jni::call_function(self, function, target, arguments);
    if (self.exception != nullptr) [[unlikely]] {
        throw java_exception{};
    }
    if (target.result_type == basic_type::reference) return target_of(pointer_at<_jobject>(returned));
    return jni::primitive_result(target.result_type, returned);
}

}  // namespace vmkit::jdk
