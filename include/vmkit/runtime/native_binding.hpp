#pragma once

#include <vmkit/runtime/classes/method.hpp>
#include <vmkit/runtime/value.hpp>
#include <vmkit/support/address.hpp>

namespace vmkit {

namespace interpreter {
struct runtime_result;
}

/// The body of a native method, in C++ and with no JNI in between: a `builtin` that has state and can be replaced.
class native_binding {
public:
    using entry_point = interpreter::runtime_result (*)(thread& self, frame& running, native_binding& bound) noexcept;

    /// Set in a `method::native_function` that stands for a binding. No function of a process has it in its address.
    static constexpr std::uint8_t tag_bit = 63;

    native_binding() = default;
    native_binding(const native_binding&) = delete;
    native_binding& operator=(const native_binding&) = delete;
    virtual ~native_binding() = default;

    /// As a `builtin`. No collection comes between finding the binding and calling this.
    virtual value call(thread& self, value* arguments) = 0;

    /// Takes the place of whatever the method was bound to.
    void bind_to(method& native) {
        native.native_function.store(pointer_at<void>(address_of(this) | tag), std::memory_order_release);
    }

    /// The binding that a `method::native_function` stands for. Null if it is a JNI function, or null.
    static native_binding* behind(void* function) {
        const address bits = address_of(function);
        return (bits & tag) != 0 ? pointer_at<native_binding>(bits ^ tag) : nullptr;
    }

    /// What machine code calls. It does what `run_builtin` would with `call`, and may know a shorter way.
    entry_point machine_entry = enter_by_call;

private:
    static constexpr address tag = address{1} << tag_bit;

    static interpreter::runtime_result enter_by_call(thread& self, frame& running, native_binding& bound) noexcept;
};

}  // namespace vmkit
