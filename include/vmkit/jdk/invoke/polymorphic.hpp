#pragma once

#include <string>
#include <string_view>

#include <vmkit/runtime/classes/java_class.hpp>

namespace vmkit::jdk {

/// The signature-polymorphic method of that name that `type` declares (JVMS 2.9.3), or null.
inline const method* polymorphic_method(const java_class& type, std::string_view name) {
    if (type.name() != "java/lang/invoke/MethodHandle" && type.name() != "java/lang/invoke/VarHandle") return nullptr;
    for (const method& each : type.methods) {
        if (each.name() == name && each.is_native() && (each.flags & classfile::acc_varargs) != 0) return &each;
    }
    return nullptr;
}

/// A method descriptor in the types that lambda forms know: Object, int, long, float, double and void.
inline std::string erased_descriptor(std::string_view descriptor) {
    const auto erased = [](std::string_view type) -> std::string_view {
        const basic_type basic = classfile::basic_type_of(type);
        if (basic == basic_type::reference) return "Ljava/lang/Object;";
        const bool is_subword = basic != basic_type::void_ && classfile::size_of(basic) < sizeof(std::int32_t);
        return is_subword ? "I" : type;
    };
    std::string text = "(";
    for (const std::string_view parameter : classfile::parameters{descriptor}) text += erased(parameter);
    text += ')';
    text += erased(classfile::return_descriptor(descriptor));
    return text;
}

}  // namespace vmkit::jdk
