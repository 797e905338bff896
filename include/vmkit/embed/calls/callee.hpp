#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <vmkit/embed/calls/held_value.hpp>
#include <vmkit/runtime/classes/method.hpp>

namespace vmkit::embed {

enum class member_kind : std::uint8_t { static_member, instance_member, constructor };

/// A method or constructor with all that a call needs. Whoever has one keeps the class `named` alive.
struct callee {
    /// Links the class, and loads those of the parameters. Throws lookup_error if only Java code can call it.
    callee(thread& self, java_class& named, method& found);

    method& resolved() const { return *target.resolved; }
    basic_type result_type() const {
        return kind == member_kind::constructor ? basic_type::reference : resolved().result_type;
    }
    destination parameter(std::size_t index) const { return {parameters[index], resolved().holder}; }

    /// The method that a receiver runs. Collects only if it throws.
    method& select(thread& self, const object* receiver) const {
        if (target.how == call_target::dispatch::by_vtable) {
            method& selected = *class_of(receiver).vtable()[resolved().vtable_index];
            if (!selected.is_abstract()) return selected;
        }
        return select_method(self, class_of(receiver), target);
    }

    /// The fast path of `invoke`, for arguments whose classes are known to be right: the method to call. Null if the
    /// call must go through `invoke`, as it must to initialise the class or to refuse a null receiver.
    method* select_at_once(thread& self, std::span<const value> arguments) const {
        if (!has_fast_path) return nullptr;
        if (kind == member_kind::static_member || arguments.empty())
            return resolved().holder->is_initialized() ? &resolved() : nullptr;
        const object* const receiver = arguments.front().reference();
        return receiver == nullptr ? nullptr : &select(self, receiver);
    }

    member_kind kind;
    /// Whether its arguments are checked for numbers that Kotlin would truncate: see kotlin_numbers.hpp.
    bool guards_numbers;
    /// False if a call needs work that only `invoke` does: guarding numbers, allocating a constructor's object, or
    /// giving a caller-sensitive method a caller.
    bool has_fast_path;
    call_target target;
    /// The receiver comes first, unless this is static or a constructor.
    std::vector<java_class*> parameters;
};

/// Checks the classes of the arguments, which have the parameters' basic types, and calls as Java would: it initialises
/// the class, and selects by the receiver. A constructor returns its new object.
value invoke(thread& self, const callee& called, std::span<const held_value* const> arguments);

}  // namespace vmkit::embed
