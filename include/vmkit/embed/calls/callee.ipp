#pragma once

#include <cstddef>

#include <vmkit/embed/calls/callee.hpp>
#include <vmkit/embed/conversions/kotlin_numbers.hpp>
#include <vmkit/embed/core/generated_classes.hpp>
#include <vmkit/embed/lookup/classes.hpp>
#include <vmkit/embed/lookup/members.hpp>
#include <vmkit/jdk/stack/method_marks.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::embed {
namespace detail {

using held_arguments = std::span<const held_value* const>;

[[noreturn]] inline void refuse_argument(const callee& called, std::size_t index, const object* given) {
    const std::size_t number = called.kind == member_kind::instance_member ? index : index + 1;
    const std::string role = number == 0 ? "The receiver" : formatted("Argument {}", number);
    refuse_assignment(given, *called.parameters[index], formatted("{} of {}", role, full_name_of(called.resolved())));
}

/// `constructed` is the receiver of a constructor, and otherwise null.
inline value check_and_call(thread& self, const callee& called, held_arguments arguments, object* constructed) {
    constexpr std::size_t most_arguments = 256;
    alignas(value) std::byte room[most_arguments * sizeof(value)];  // An array of values would be zeroed.
    value* const first = reinterpret_cast<value*>(room);
    value* next = first;
    if (constructed != nullptr) *next++ = constructed;
    for (std::size_t index = 0; index != arguments.size(); ++index) {
        const value given = *next++ = arguments[index]->get();
        const bool is_object = arguments[index]->type() == basic_type::reference;
        if (is_object && !is_assignable(self, given.reference(), *called.parameters[index])) {
            refuse_argument(called, index, given.reference());
        }
    }
    if (called.kind != member_kind::instance_member) return call(self, called.resolved(), std::span{first, next});
    if (first->reference() == nullptr) refuse_argument(called, 0, nullptr);
    return call(self, called.select(self, first->reference()), std::span{first, next});
}

inline value run_action(thread&, value* arguments) {
    (*arguments[0].as<const function_ref<void()>*>())();
    return {};
}

/// Gives a method that asks who calls it, such as Class.forName, the answer "a class on the class path".
[[gnu::noinline]] inline value invoke_from_class_path(thread& self, const callee& called, held_arguments arguments) {
    java_class& host = generated_class(
        self, system_loader(self), "vmkit/embed/Host", binding_of<run_action>(), [](classfile::class_builder& built) {
            built.method(classfile::acc_private | classfile::acc_static | classfile::acc_native, "call", "(J)V");
        });
    held_value result{self, {}, basic_type::void_};
    const auto invoke_again = [&] { result.set(invoke(self, called, arguments), called.result_type()); };
    const function_ref<void()> action = invoke_again;
    call(self, host.methods.front(), {value::from_bits(address_of(&action))});
    return result.get();
}

}  // namespace detail

VMKIT_DECL callee::callee(thread& self, java_class& named, method& found)
    : kind{kind_of(found)},
      guards_numbers{may_cut_numbers_short(found)},
      has_fast_path{!guards_numbers && kind != member_kind::constructor &&
                    !jdk::has_mark(found, jdk::method_mark::caller_sensitive)},
      target{.resolved = &found} {
    refuse_if_polymorphic(found);
    link_class(self, named);
    if (kind == member_kind::instance_member) {
        target = virtual_target(self, named, found);
        parameters.push_back(&named);
    }
    for (const std::string_view type : classfile::parameters{found.descriptor()}) {
        parameters.push_back(&class_for_descriptor(self, *found.holder, type));
    }
}

VMKIT_DECL value invoke(thread& self, const callee& called, std::span<const held_value* const> arguments) {
    if (jdk::has_mark(called.resolved(), jdk::method_mark::caller_sensitive) && !jdk::has_java_frames(self)) {
        return detail::invoke_from_class_path(self, called, arguments);
    }
    if (called.guards_numbers) guard_kotlin_arguments(self, called, arguments);
    java_class& holder = *called.resolved().holder;
    if (called.kind != member_kind::instance_member && !holder.is_initialized()) initialize_class(self, holder);
    if (called.kind != member_kind::constructor) return detail::check_and_call(self, called, arguments, nullptr);

    const rooted instance{self, allocate_instance(self, holder)};
    detail::check_and_call(self, called, arguments, instance);
    return instance;
}

}  // namespace vmkit::embed
