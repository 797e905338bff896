#pragma once

#include <string>
#include <vector>

#include <vmkit/embed/binding/interfaces.hpp>
#include <vmkit/embed/calls/by_name.hpp>
#include <vmkit/embed/calls/chosen_call.hpp>
#include <vmkit/embed/calls/overloads.hpp>
#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::embed {
namespace detail {

/// All that the choice of an overload depends on.
inline std::string key_of(const named_call& asked, std::span<const loose_argument> arguments) {
    std::string key;
    key.reserve(128);
    const auto add = [&key](std::uint32_t number, std::string_view text) {
        key.append(reinterpret_cast<const char*>(&number), sizeof(number)).append(text);
    };
    add(asked.type.self.bits(), asked.result);
    add(static_cast<std::uint32_t>(asked.name.size() << 2) | static_cast<std::uint32_t>(asked.kind), asked.name);
    for (const loose_argument& each : arguments) {
        const object* const given = each.held.type() == basic_type::reference ? each.held.get().reference() : nullptr;
        add(given == nullptr ? 0 : class_of(given).self.bits(), each.descriptor);
    }
    return key;
}

inline std::shared_ptr<const overload> find_overload(thread& self, const named_call& asked,
                                                     std::span<const loose_argument> arguments) {
    overload_cache& cache = state_of(self.vm).overloads;
    std::string key = key_of(asked, arguments);
    std::shared_ptr<const overload> found = cache.find(key, self.vm.classes->unloaded_count());
    if (found == nullptr) {
        found = std::make_shared<const overload>(choose_overload(self, asked, arguments));
        cache.add(std::move(key), found, self.vm.classes->unloaded_count());
    }
    return found;
}

inline void adapt(thread& self, loose_argument& argument, java_class& parameter) {
    held_value& held = argument.held;
    if (argument.function) {
        held.set(implement_interface(self, parameter, std::move(argument.function)), basic_type::reference);
    } else if (argument.has_unsigned_byte) {
        held.set(assign_unsigned_byte(self, held.get(), held.type(), parameter, "An argument"), parameter.type);
    } else if (held.type() != parameter.type) {
        held.set(change_type(self, held.get(), held.type(), parameter.type), parameter.type);
    }
}

inline object* gather(thread& self, std::span<loose_argument> arguments, java_class& array_class) {
    java_class& component = *array_class.component;
    const rooted array{self, allocate_array(self, array_class, static_cast<std::int32_t>(arguments.size()))};
    for (std::size_t index = 0; index != arguments.size(); ++index) {
        adapt(self, arguments[index], component);
        store_value(self, array, element_offset(self, array, index), component.type, arguments[index].held.get());
    }
    return array;
}

}  // namespace detail

VMKIT_DECL named_call::named_call(thread& self, const root& subject, member_kind wanted_kind,
                                  std::string_view wanted_name, std::string_view result_descriptor)
    : type{wanted_kind == member_kind::instance_member ? class_of(subject.get())
                                                       : jdk::class_of_mirror(self, subject.get())},
      kind{wanted_kind},
      name{wanted_name},
      result{result_descriptor},
      self_{self},
      subject_{self, subject.get(), basic_type::reference} {}

VMKIT_DECL std::pair<value, basic_type> perform_chosen(thread& self, const named_call& asked, const held_value& subject,
                                                       std::span<loose_argument> arguments, call_performer perform) {
    const std::shared_ptr<const overload> chosen = detail::find_overload(self, asked, arguments);
    const std::vector<java_class*>& parameters = chosen->called.parameters;

    std::vector<const held_value*> passed;
    passed.reserve(parameters.size());
    if (asked.kind == member_kind::instance_member) passed.push_back(&subject);
    for (; passed.size() != parameters.size() - chosen->gathers_rest; arguments = arguments.subspan(1)) {
        detail::adapt(self, arguments.front(), *parameters[passed.size()]);
        passed.push_back(&arguments.front().held);
    }
    held_value rest{self, nullptr, basic_type::reference};
    if (chosen->gathers_rest) {
        rest.set(detail::gather(self, arguments, *parameters.back()), basic_type::reference);
        passed.push_back(&rest);
    }
    return {perform(chosen->called, passed), chosen->called.result_type()};
}

VMKIT_DECL std::pair<value, basic_type> named_call::run(std::span<loose_argument> arguments) const {
    const auto call_now = [this](const callee& called, std::span<const held_value* const> passed) {
        return invoke(self_, called, passed);
    };
    return perform_chosen(self_, *this, subject_, arguments, call_now);
}

}  // namespace vmkit::embed
