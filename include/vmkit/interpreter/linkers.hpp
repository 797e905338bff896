#pragma once

#include <string_view>

#include <vmkit/code/ops/calls.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::interpreter {

/// The kind of call that invokeBasic or a linkTo method stands for.
inline code::call_kind kind_of_linker(thread& self, const method& linker) {
    self.vm.handle_fields = self.vm.jdk->method_handle_layout();
    const std::string_view name = linker.name();
    if (name == "invokeBasic") return code::call_kind::handle;
    if (name == "linkToStatic") return code::call_kind::static_member;
    if (name == "linkToSpecial") return code::call_kind::direct_member;
    if (name == "linkToVirtual" || name == "linkToInterface") return code::call_kind::virtual_member;
    throw_new(self, "java/lang/UnsupportedOperationException", concat("vmkit does not implement MethodHandle.", name));
}

}  // namespace vmkit::interpreter
