#pragma once

#include <cstdint>
#include <utility>

#include <vmkit/embed/binding/bound_function.hpp>
#include <vmkit/embed/conversions/kotlin_numbers.hpp>
#include <vmkit/embed/core/generated_classes.hpp>
#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/lookup/classes.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::embed {
namespace detail {

/// One of our own, so that a destructor which blocks does not hold up the JDK's cleaning.
inline const root_cell& cleaner(thread& self) {
    std::atomic<root_cell*>& known = state_of(self.vm).cleaner;
    if (known.load() == nullptr) {
        const value created = call_static(self, "java/lang/ref/Cleaner", "create", "()Ljava/lang/ref/Cleaner;");
        root_cell* const handle = self.vm.globals->strong.add(created.reference());
        root_cell* none = nullptr;
        if (!known.compare_exchange_strong(none, handle)) self.vm.globals->strong.remove(handle);
    }
    return *known.load();
}

inline void describe_destructor(classfile::class_builder& built) {
    built.implement("java/lang/Runnable");
    built.field(classfile::acc_private, "function", "J");
    built.method(classfile::acc_public | classfile::acc_native, "run", "()V");
}

inline bound_function*& function_of_destructor(const object* destructor) {
    return destructor->at<bound_function*>(class_of(destructor).fields.front().offset);
}

}  // namespace detail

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
    java_class& destructor_class = generated_class(self, self.vm.classes->boot_loader(), "vmkit/embed/Destructor",
                                                   binding_of<destroy>(), &detail::describe_destructor);
    const root_cell& cleaner = detail::cleaner(self);
    const rooted destructor{self, allocate_instance(self, destructor_class)};
    root_table& roots = state_of(self.vm).roots;
    const std::vector<const root*> handles = roots.roots_among(std::exchange(function->captured, {}));
    const auto length = static_cast<std::int32_t>(handles.size());
    const rooted made{self, allocate_array(self, *self.vm.core.object_array_class, length)};
    call_virtual(self, "java/lang/ref/Cleaner", "register",
                 "(Ljava/lang/Object;Ljava/lang/Runnable;)Ljava/lang/ref/Cleaner$Cleanable;",
                 {cleaner, made, destructor});
    function->anchor_ = self.vm.globals->weak.add(made);
    roots.captures.add(self, *function->anchor_, handles);
    detail::function_of_destructor(destructor) = function.release();
    return made;
}

VMKIT_DECL value bound_function::destroy(thread& self, value* arguments) {
    if (bound_function* const function =
            std::exchange(detail::function_of_destructor(arguments[0].reference()), nullptr)) {
        state_of(self.vm).roots.captures.remove(*function->anchor_);
        self.vm.globals->weak.remove(function->anchor_);
        const safe_scope safe{self};
        delete function;
    }
    return {};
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
