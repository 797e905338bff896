#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

#include <vmkit/embed/binding/natives.hpp>
#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/lookup/members.hpp>
#include <vmkit/embed/lookup/near_matches.hpp>
#include <vmkit/runtime/classes/class_owner.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::embed {
namespace detail {

/// Whether the function takes the very types that the method has, its receiver aside.
inline bool takes_same_types(std::string_view cpp_descriptor, const method& native) {
    auto taken = classfile::parameters{cpp_descriptor}.begin();
    if (!native.is_static()) ++taken;
    for (const std::string_view given : classfile::parameters{native.descriptor()}) {
        if (given != *taken) return false;
        ++taken;
    }
    return true;
}

[[noreturn]] inline void refuse_native(const java_class& type, std::string_view name, std::string_view cpp_descriptor,
                                       bool is_ambiguous) {
    near_matches matches{name};
    for (const method& each : type.methods) {
        const char* const note = !each.is_native()  ? ", which is not native"
                                 : each.is_static() ? ""
                                                    : ", whose function takes the receiver first";
        matches.consider(modified_utf8::to_utf8(each.name()), declaration_of(each) + note);
    }
    throw lookup_error{formatted("{}{} for the function {}", name_of(type),
                                 is_ambiguous ? " has several native methods" : " has no native method",
                                 signature_of(name, cpp_descriptor)),
                       matches.best()};
}

inline method& choose_native(thread& self, java_class& type, std::string_view name, std::string_view cpp_descriptor) {
    const std::string java_name = modified_utf8::from_utf8(name);
    std::vector<method*> fitting;
    for (method& each : type.methods) {
        if (!each.is_native() || each.name() != java_name) continue;
        if (can_implement(self, cpp_descriptor, each, !each.is_static())) fitting.push_back(&each);
    }
    const bool has_several = fitting.size() > 1;
    if (has_several)
        std::erase_if(fitting, [&](const method* each) { return !takes_same_types(cpp_descriptor, *each); });
    if (fitting.size() != 1) refuse_native(type, name, cpp_descriptor, has_several);
    return *fitting.front();
}

}  // namespace detail

VMKIT_DECL void bind_native(thread& self, java_class& type, std::string_view name,
                            std::unique_ptr<bound_function> function) {
    method& native = detail::choose_native(self, type, name, function->descriptor());
    const method_substitute own =
        type.defining_loader->is_boot() ? self.vm.jdk->substitute_for(native) : method_substitute{};
    if (own.function != nullptr || own.instructions != nullptr) {
        throw lookup_error{formatted("{} is part of the VM, and cannot be bound", full_name_of(native))};
    }
    bound_function& bound = *function;
    bound.stand_for(self, native, !native.is_static());
    const rooted anchor{self, bound_function::anchor(self, std::move(function))};
    object* const spare_keeper = allocate_array(self, *self.vm.core.object_array_class, 1);

    const std::lock_guard alone{state_of(self.vm).binding_mutex};
    const auto* const replaced = dynamic_cast<bound_function*>(native_binding::behind(native.native_function.load()));
    bound.keeper = replaced != nullptr ? replaced->keeper : &type.owner->add_root(spare_keeper);
    store_element(self, *bound.keeper, 0, anchor);
    bound.bind_to(native);
}

}  // namespace vmkit::embed
