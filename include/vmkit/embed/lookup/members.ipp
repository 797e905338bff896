#pragma once

#include <algorithm>
#include <unordered_set>

#include <vmkit/embed/lookup/members.hpp>
#include <vmkit/embed/lookup/near_matches.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/method_search.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::embed {
namespace detail {

inline std::string parameter_list(std::string_view descriptor) {
    return formatted("({})", modified_utf8::to_utf8(classfile::external_parameter_list(descriptor)));
}

inline bool is_member_of(const java_class& type, const method& declared) {
    if (declared.name() == "<clinit>") return false;
    const bool is_inherited = !declared.is_constructor() && !(declared.is_static() && declared.holder->is_interface());
    return is_inherited || declared.holder == &type;
}

/// What overriding goes by in Java source: all but the result.
inline std::string name_and_parameters(const method& declared) {
    const std::string_view descriptor = declared.descriptor();
    return formatted("{}{}", declared.name(),
                     descriptor.substr(0, descriptor.size() - classfile::return_descriptor(descriptor).size()));
}

}  // namespace detail

VMKIT_DECL member_kind kind_of(const method& declared) {
    if (declared.is_constructor()) return member_kind::constructor;
    return declared.is_static() ? member_kind::static_member : member_kind::instance_member;
}

VMKIT_DECL std::string full_name_of(const member& declared) {
    return formatted("{}.{}", name_of(*declared.holder), modified_utf8::to_utf8(declared.name()));
}

VMKIT_DECL std::string signature_of(std::string_view name, std::string_view descriptor) {
    return formatted("{} {}{}", name_of_descriptor(classfile::return_descriptor(descriptor)), name,
                     detail::parameter_list(descriptor));
}

VMKIT_DECL std::string declaration_of(const method& declared) {
    if (declared.is_constructor()) return name_of(*declared.holder) + detail::parameter_list(declared.descriptor());
    return formatted("{}{}{}", declared.is_static() ? "static " : "", declared.is_native() ? "native " : "",
                     signature_of(modified_utf8::to_utf8(declared.name()), declared.descriptor()));
}

VMKIT_DECL std::vector<java_class*> supertypes_of(java_class& type) {
    std::vector<java_class*> all;
    for (java_class* ancestor = &type; ancestor != nullptr; ancestor = ancestor->super) all.push_back(ancestor);
    for (std::size_t index = 0; index != all.size(); ++index) {
        for (java_class* const implemented : all[index]->interfaces) {
            if (std::ranges::find(all, implemented) == all.end()) all.push_back(implemented);
        }
    }
    return all;
}

VMKIT_DECL std::vector<method*> methods_of(java_class& type, std::optional<std::string_view> name) {
    std::vector<method*> found;
    std::unordered_set<std::string> seen;
    for (const java_class* const holder : supertypes_of(type)) {
        for (const bool is_bridge : {false, true}) {
            for (method& each : holder->methods) {
                if (name && each.name() != *name) continue;
                if (((each.flags & classfile::acc_bridge) != 0) != is_bridge || !detail::is_member_of(type, each))
                    continue;
                // A bridge lacks the mark of variable arity that the inherited method behind it may have.
                if (is_bridge && holder->super != nullptr &&
                    find_method(*holder->super, each.name(), each.descriptor()))
                    continue;
                if (seen.insert(detail::name_and_parameters(each)).second) found.push_back(&each);
            }
        }
    }
    return found;
}

VMKIT_DECL std::vector<java_class*> parameter_classes(thread& self, const method& declared) {
    std::vector<java_class*> classes;
    for (const std::string_view type : classfile::parameters{declared.descriptor()}) {
        classes.push_back(&class_for_descriptor(self, *declared.holder, type));
    }
    return classes;
}

VMKIT_DECL void require_instantiable(thread& self, const java_class& type) {
    if (type.is_abstract() || type.is_interface() || type.file == nullptr || &type == self.vm.core.class_class) {
        throw lookup_error{formatted("{} cannot be constructed{}", name_of(type),
                                     type.file && type.is_abstract() ? ": it is abstract" : "")};
    }
}

VMKIT_DECL void refuse_if_polymorphic(const method& declared) {
    if (!classes::is_signature_polymorphic(declared)) return;
    const bool is_variable = declared.holder->name().ends_with("VarHandle");
    throw lookup_error{
        formatted("{} is signature-polymorphic, so only Java code can call it. Call invokeWithArguments{} instead",
                  full_name_of(declared), is_variable ? " on the result of toMethodHandle" : "")};
}

VMKIT_DECL method& look_up_method(thread& self, java_class& type, member_kind kind, std::string_view name,
                                  std::string_view descriptor) {
    const bool is_constructor = kind == member_kind::constructor;
    if (is_constructor) require_instantiable(self, type);
    method* const found = find_method(type, modified_utf8::from_utf8(name), descriptor);
    if (found != nullptr && kind_of(*found) == kind && detail::is_member_of(type, *found)) return *found;
    refuse_method(type, kind, name,
                  is_constructor ? name_of(type) + detail::parameter_list(descriptor) : signature_of(name, descriptor));
}

VMKIT_DECL void refuse_method(java_class& type, member_kind kind, std::string_view name, std::string_view wanted) {
    near_matches matches{name};
    for (const method* const each : methods_of(type)) {
        if (each->name() == name) refuse_if_polymorphic(*each);
        matches.consider(modified_utf8::to_utf8(each->name()), declaration_of(*each));
    }
    constexpr const char* kinds[] = {"static method ", "instance method ", "constructor "};
    throw lookup_error{formatted("{} has no {}{}", name_of(type), kinds[static_cast<int>(kind)], wanted),
                       matches.best()};
}

VMKIT_DECL field& look_up_field(java_class& type, member_kind kind, std::string_view name,
                                std::string_view descriptor) {
    const bool is_static = kind == member_kind::static_member;
    field* const found = find_field(type, modified_utf8::from_utf8(name), descriptor);
    if (found != nullptr && found->is_static() == is_static) return *found;

    near_matches matches{name};
    for (const java_class* const holder : supertypes_of(type)) {
        for (const field& each : holder->fields) {
            const std::string offered = modified_utf8::to_utf8(each.name());
            matches.consider(offered, formatted("{}{} {}", each.is_static() ? "static " : "",
                                                name_of_descriptor(each.descriptor()), offered));
        }
    }
    throw lookup_error{formatted("{} has no {} field {} {}", name_of(type), is_static ? "static" : "instance",
                                 name_of_descriptor(descriptor), name),
                       matches.best()};
}

}  // namespace vmkit::embed
