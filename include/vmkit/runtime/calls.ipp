#pragma once

#include <array>
#include <memory_resource>
#include <utility>
#include <vector>

#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/frames/entry_frame.hpp>
#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/float_mode.hpp>

namespace vmkit {

namespace detail {

/// Keeps a call's arguments current while its method is looked up. Slot 0 is the receiver's, if there is one.
class held_arguments {
public:
    held_arguments(thread& self, std::string_view descriptor, std::initializer_list<value> parameters)
        : self_{self}, outer_{self.handles->push_scope()}, values_(&memory_) {
        values_.reserve(parameters.size() + 1);
        values_.assign(parameters);
        cells_.reserve(parameters.size());
        std::size_t index = values_.size() - classfile::parameter_count(descriptor);
        if (index == 1) hold(0);
        for (const std::string_view type : classfile::parameters{descriptor}) {
            if (classfile::basic_type_of(type) == basic_type::reference) hold(index);
            ++index;
        }
    }
    held_arguments(const held_arguments&) = delete;
    held_arguments& operator=(const held_arguments&) = delete;
    ~held_arguments() { self_.handles->pop_scope(outer_); }

    std::pmr::vector<value>& current() {
        for (const auto& [index, cell] : cells_) values_[index] = *cell;
        return values_;
    }

private:
    void hold(std::size_t index) {
        if (object* const held = values_[index].reference()) cells_.emplace_back(index, self_.handles->add(held));
    }

    thread& self_;
    local_handles::mark outer_;
    std::array<std::byte, 256> room_;
    std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size()};
    std::pmr::vector<value> values_;
    std::pmr::vector<std::pair<std::size_t, root_cell*>> cells_{&memory_};
};

inline method& require_method(thread& self, java_class& type, std::string_view name, std::string_view descriptor) {
    method* const found = find_method(type, name, descriptor);
    if (found == nullptr) {
        throw_new(self, "java/lang/NoSuchMethodError", classfile::external_method_name(type.name(), name, descriptor));
    }
    return *found;
}

inline object* construct_with(thread& self, java_class& type, std::string_view descriptor, held_arguments& held) {
    initialize_class(self, type);
    method& constructor = require_method(self, type, "<init>", descriptor);
    const rooted instance{self, allocate_instance(self, type)};
    std::pmr::vector<value>& arguments = held.current();
    arguments.insert(arguments.begin(), instance.get());
    call(self, constructor, arguments);
    return instance;
}

}  // namespace detail

VMKIT_DECL value call(thread& self, method& target, std::span<const value> arguments) {
    classes::check_native_stack(self);
    const float_mode::java_scope arithmetic;
    frame* const outer_frame = self.top_frame;
    const address outer_stack_pointer = self.java_stack_pointer;
    const rooted outer_exception{self, std::exchange(self.exception, nullptr)};

    frame& callee = push_callee(push_entry_frame(self), target, arguments);
    const value result = self.vm.code->run(self, callee);
    self.top_frame = outer_frame;
    self.java_stack_pointer = outer_stack_pointer;
    if (self.exception != nullptr) throw java_exception{};
    self.exception = outer_exception;
    return result;
}

VMKIT_DECL value call_static(thread& self, std::string_view class_name, std::string_view name,
                             std::string_view descriptor, std::initializer_list<value> arguments) {
    detail::held_arguments held{self, descriptor, arguments};
    java_class& type = boot_class(self, class_name);
    initialize_class(self, type);
    method& target = detail::require_method(self, type, name, descriptor);
    return call(self, target, held.current());
}

VMKIT_DECL value call_virtual(thread& self, std::string_view class_name, std::string_view name,
                              std::string_view descriptor, std::initializer_list<value> arguments) {
    java_class& receiver = class_of(require_non_null(self, arguments.begin()->reference()));
    detail::held_arguments held{self, descriptor, arguments};
    java_class& named = boot_class(self, class_name);
    link_class(self, named);
    const call_target resolved = virtual_target(self, named, detail::require_method(self, named, name, descriptor));
    method& target = select_method(self, receiver, resolved);
    return call(self, target, held.current());
}

VMKIT_DECL object* construct(thread& self, java_class& type, std::string_view descriptor,
                             std::initializer_list<value> arguments) {
    detail::held_arguments held{self, descriptor, arguments};
    return detail::construct_with(self, type, descriptor, held);
}

VMKIT_DECL object* construct(thread& self, std::string_view class_name, std::string_view descriptor,
                             std::initializer_list<value> arguments) {
    detail::held_arguments held{self, descriptor, arguments};
    return detail::construct_with(self, boot_class(self, class_name), descriptor, held);
}

}  // namespace vmkit
