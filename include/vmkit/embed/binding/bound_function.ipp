#pragma once

#include <cstdint>
#include <utility>

#include <vmkit/embed/binding/bound_function.hpp>
#include <vmkit/embed/conversions/kotlin_numbers.hpp>
#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/lookup/classes.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::embed {

VMKIT_DECL void bound_function::stand_for(thread& self, const method& implemented, bool takes_receiver) {
    if (takes_receiver) argument_types_.push_back(basic_type::reference);
    for (const std::string_view type : classfile::parameters{implemented.descriptor()}) {
        argument_types_.push_back(classfile::basic_type_of(type));
    }
    result_type_ = implemented.result_type;
    result_ = {&class_for_descriptor(self, *implemented.holder, demanded_result(implemented)), implemented.holder};

    std::vector<basic_type> cpp_types;
    for (const std::string_view type : classfile::parameters{descriptor_})
        cpp_types.push_back(classfile::basic_type_of(type));
    const bool is_exact = cpp_types == argument_types_ && classfile::return_type(descriptor_) == result_type_;
    if (is_exact && exact_entry_ != nullptr) machine_entry = exact_entry_;
}

VMKIT_DECL std::string_view bound_function::demanded_result(const method& implemented) const {
    return classfile::return_descriptor(implemented.descriptor());
}

VMKIT_DECL object* bound_function::anchor(thread& self, std::unique_ptr<bound_function> function) {
    vm_state& state = state_of(self.vm);
    const std::vector<const root*> handles = state.roots.roots_among(std::exchange(function->closure_->captured, {}));
    const auto length = static_cast<std::int32_t>(handles.size());
    object* const made = allocate_array(self, *self.vm.core.object_array_class, length);
    state.functions.add(self, std::move(function), made, handles);
    return made;
}

VMKIT_DECL void bound_function::refuse_call(thread& self) {
    throw_new(self, "java/lang/IllegalStateException", "The C++ function behind this method has been destroyed");
}

VMKIT_DECL value bound_function::as_demanded_number(thread& self, value result, bool is_unsigned) const {
    if (result_type_ != basic_type::reference || !number_type_of(result.reference())) return result;
    for (const basic_type wanted : number_types) {
        if ((demanded_numbers_.load() & 1U << static_cast<unsigned>(wanted)) == 0) continue;
        if (std::exchange(is_unsigned, false) && wanted != basic_type::byte) {
            result = assign_unsigned_byte(self, result, basic_type::reference, boot_class(self, "java/lang/Short"), "");
        }
        if (number_type_of(result.reference()) == wanted) continue;
        result = change_type(self, unbox_exactly(self, result.reference(), wanted), wanted, basic_type::reference);
    }
    return result;
}

VMKIT_DECL bool can_implement(thread& self, std::string_view cpp_descriptor, const method& implemented,
                              bool takes_receiver) {
    const std::string_view descriptor = implemented.descriptor();
    if (classfile::parameter_count(cpp_descriptor) != classfile::parameter_count(descriptor) + takes_receiver)
        return false;

    const java_class& holder = *implemented.holder;
    auto taken = classfile::parameters{cpp_descriptor}.begin();
    if (takes_receiver) {
        if (!may_convert(self, holder, formatted("L{};", holder.name()), *taken)) return false;
        ++taken;
    }
    for (const std::string_view given : classfile::parameters{descriptor}) {
        if (!may_convert(self, holder, given, *taken)) return false;
        ++taken;
    }
    return may_convert(self, holder, classfile::return_descriptor(cpp_descriptor),
                       classfile::return_descriptor(descriptor));
}

}  // namespace vmkit::embed
