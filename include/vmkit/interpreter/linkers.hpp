#pragma once

#include <cstring>
#include <mutex>
#include <string_view>
#include <type_traits>

#include <vmkit/code/ops/calls.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::interpreter {

/// Under the code mutex. Only the first thread stores, since it may be running code that reads `operand` without a lock
/// by the time that the next one gets here.
template <class Operand>
void store_once(Operand& operand, const std::type_identity_t<Operand>& found) {
    if (std::memcmp(&operand, &found, sizeof(Operand)) != 0) operand = found;
}

/// Each becomes known when its class loads.
inline void learn_handle_fields(runtime& vm) {
    const method_handle_fields found = vm.jdk->method_handle_layout();
    const std::scoped_lock alone{vm.code->code_mutex};
    using fields = method_handle_fields;
    for (const auto offset : {&fields::form, &fields::form_entry, &fields::member_method, &fields::member_selector}) {
        store_once(vm.handle_fields.*offset, found.*offset);
    }
}

/// The kind of call that invokeBasic or a linkTo method stands for.
inline code::call_kind kind_of_linker(thread& self, const method& linker) {
    learn_handle_fields(self.vm);
    const std::string_view name = linker.name();
    if (name == "invokeBasic") return code::call_kind::handle;
    if (name == "linkToStatic") return code::call_kind::static_member;
    if (name == "linkToSpecial") return code::call_kind::direct_member;
    if (name == "linkToVirtual" || name == "linkToInterface") return code::call_kind::virtual_member;
    throw_new(self, "java/lang/UnsupportedOperationException",
              formatted("vmkit does not implement MethodHandle.{}", name));
}

}  // namespace vmkit::interpreter
