#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/embed/binding/interfaces.hpp>
#include <vmkit/embed/calls/overloads.hpp>
#include <vmkit/embed/lookup/classes.hpp>
#include <vmkit/embed/lookup/members.hpp>
#include <vmkit/jdk/boxing.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::embed {
namespace overloading {

/// Each allows what the one before does.
enum class phase : std::uint8_t { subtyping, boxing, variable_arity };

struct candidate {
    method* declared;
    std::vector<java_class*> parameters;

    java_class& parameter(std::size_t index, phase stage) const {
        const bool is_gathered = stage == phase::variable_arity && index + 1 >= parameters.size();
        return is_gathered ? *parameters.back()->component : *parameters[index];
    }
};

inline bool is_subtype(const java_class& one, const java_class& other) {
    if (one.is_primitive() || other.is_primitive()) return jdk::widen({}, one.type, other.type).has_value();
    return one.is_subtype_of(other);
}

inline bool has_variable_arity(const method& declared) {
    std::string_view last;
    for (const std::string_view type : classfile::parameters{declared.descriptor()}) last = type;
    return (declared.flags & classfile::acc_varargs) != 0 && last.starts_with('[');
}

class chooser {
public:
    chooser(thread& self, const named_call& asked, std::span<const loose_argument> arguments)
        : self_{self}, asked_{asked}, arguments_{arguments} {
        for (const loose_argument& each : arguments) types_.push_back(static_type(each));
    }

    overload choose() const {
        const std::vector<candidate> candidates = find_candidates();
        for (const bool is_public : {true, false}) {
            for (const phase stage : {phase::subtyping, phase::boxing, phase::variable_arity}) {
                std::vector<const candidate*> applicable;
                for (const candidate& each : candidates) {
                    if (each.declared->is_public() == is_public && applies(each, stage)) applicable.push_back(&each);
                }
                if (applicable.empty()) continue;
                return {{self_, asked_.type, most_specific(applicable, stage)}, stage == phase::variable_arity};
            }
        }
        refuse_method(asked_.type, asked_.kind, asked_.name, describe_call());
    }

private:
    /// Null for a function, and for a null of no particular type.
    java_class* static_type(const loose_argument& argument) const {
        if (argument.function) return nullptr;
        if (argument.held.type() != basic_type::reference) return &self_.vm.core.primitive(argument.held.type());
        const bool is_untyped = argument.descriptor == object_descriptor;
        const object* const given = argument.held.get().reference();
        if (given == nullptr) return is_untyped ? nullptr : find_type(self_, &asked_.type, argument.descriptor);
        java_class* const named = supertype_named(class_of(given), classfile::class_name_of(argument.descriptor));
        return is_untyped || named == nullptr ? &class_of(given) : named;
    }

    std::vector<candidate> find_candidates() const {
        const std::string name = modified_utf8::from_utf8(asked_.name);
        std::vector<candidate> found;
        for (method* const each : methods_of(asked_.type)) {
            if (kind_of(*each) != asked_.kind || each->name() != name) continue;
            if (classfile::parameter_count(each->descriptor()) != types_.size() && !has_variable_arity(*each)) continue;
            try {
                found.push_back({each, parameter_classes(self_, *each)});
            } catch (const java_exception&) {
                // An overload for a library that is not installed must not keep the others from being called.
                if (!exception_is(self_, "java/lang/NoClassDefFoundError")) throw;
                take_exception(self_);
            }
        }
        return found;
    }

    bool applies(const candidate& tried, phase stage) const {
        const bool fits_count = stage == phase::variable_arity ? has_variable_arity(*tried.declared) &&
                                                                     types_.size() + 1 >= tried.parameters.size()
                                                               : types_.size() == tried.parameters.size();
        if (!fits_count) return false;
        for (std::size_t index = 0; index != types_.size(); ++index) {
            if (!fits(index, tried.parameter(index, stage), stage)) return false;
        }
        return true;
    }

    bool fits(std::size_t index, java_class& parameter, phase stage) const {
        if (arguments_[index].function) return fits_function(arguments_[index].descriptor, parameter, stage);
        java_class* const type = types_[index];
        if (type == nullptr) return !parameter.is_primitive();
        if (is_subtype(*type, parameter)) return true;
        if (stage == phase::subtyping || type->is_primitive() == parameter.is_primitive()) return false;
        if (type->is_primitive()) return boxed_class(self_, *type).is_subtype_of(parameter);
        return jdk::widen({}, primitive_behind(*type), parameter.type).has_value();
    }

    /// A function that returns something is a Callable sooner than a Runnable.
    bool fits_function(std::string_view descriptor, java_class& parameter, phase stage) const {
        const std::vector<method*> abstract = functional_methods(parameter);
        if (abstract.empty() || !can_implement(self_, descriptor, *abstract.front(), false)) return false;
        const bool drops_result = abstract.front()->result_type == basic_type::void_ &&
                                  classfile::return_type(descriptor) != basic_type::void_;
        return !drops_result || stage != phase::subtyping;
    }

    bool is_as_specific(const candidate& one, const candidate& other, phase stage) const {
        const std::size_t count = std::max({types_.size(), one.parameters.size(), other.parameters.size()});
        for (std::size_t index = 0; index != count; ++index) {
            if (!is_subtype(one.parameter(index, stage), other.parameter(index, stage))) return false;
        }
        return true;
    }

    method& most_specific(const std::vector<const candidate*>& applicable, phase stage) const {
        std::vector<std::string> rivals;
        for (const candidate* const one : applicable) {
            const auto is_outdone = [&](const candidate* other) { return is_as_specific(*one, *other, stage); };
            if (std::ranges::all_of(applicable, is_outdone)) return *one->declared;
            rivals.push_back(declaration_of(*one->declared));
        }
        throw lookup_error{formatted("The call {} of {} is ambiguous", describe_call(), name_of(asked_.type)), rivals};
    }

    std::string describe_call() const {
        std::string list;
        for (std::size_t index = 0; index != types_.size(); ++index) {
            const char* const untyped = arguments_[index].function ? "a function" : "null";
            list +=
                formatted("{}{}", index == 0 ? "" : ", ", types_[index] == nullptr ? untyped : name_of(*types_[index]));
        }
        return formatted("{}({})", asked_.kind == member_kind::constructor ? name_of(asked_.type) : asked_.name, list);
    }

    thread& self_;
    const named_call& asked_;
    std::span<const loose_argument> arguments_;
    std::vector<java_class*> types_;
};

}  // namespace overloading

VMKIT_DECL overload choose_overload(thread& self, const named_call& asked, std::span<const loose_argument> arguments) {
    if (asked.kind == member_kind::constructor) require_instantiable(self, asked.type);
    overload chosen = overloading::chooser{self, asked, arguments}.choose();
    const method& called = chosen.called.resolved();
    const std::string_view returned = classfile::return_descriptor(called.descriptor());
    if (asked.result != object_descriptor && !may_convert(self, *called.holder, returned, asked.result)) {
        throw lookup_error{formatted("{} returns {}, which does not convert to {}", full_name_of(called),
                                     name_of_descriptor(returned), name_of_descriptor(asked.result))};
    }
    return chosen;
}

}  // namespace vmkit::embed
