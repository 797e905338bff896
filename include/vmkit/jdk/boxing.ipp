#pragma once

#include <array>
#include <string_view>

#include <vmkit/jdk/boxing.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::jdk {

namespace wrappers {

/// In the order of basic_type.
inline constexpr std::array<std::string_view, 8> class_names{
    "java/lang/Boolean", "java/lang/Character", "java/lang/Float",   "java/lang/Double",
    "java/lang/Byte",    "java/lang/Short",     "java/lang/Integer", "java/lang/Long"};

constexpr std::size_t index_of(basic_type type) {
    return static_cast<std::size_t>(type) - static_cast<std::size_t>(basic_type::boolean);
}

inline const field& remember_value_field(thread& self, const java_class& wrapper_class) {
    const field& found = field_named(wrapper_class, "value");
    library_of(self).wrapper_fields[index_of(found.type)].store(&found, std::memory_order_release);
    return found;
}

inline const field& value_field_for(thread& self, basic_type type) {
    if (const field* known = library_of(self).wrapper_fields[index_of(type)].load(std::memory_order_acquire)) {
        return *known;
    }
    return remember_value_field(self, boot_class(self, class_names[index_of(type)]));
}

/// Null unless `type` is a wrapper class. Never collects.
inline const field* value_field_in(thread& self, const java_class& type) {
    for (const std::atomic<const field*>& entry : library_of(self).wrapper_fields) {
        const field* known = entry.load(std::memory_order_acquire);
        if (known != nullptr && known->holder == &type) return known;
    }
    if (type.defining_loader != self.vm.core.object_class->defining_loader) return nullptr;
    for (const std::string_view name : class_names) {
        if (type.name() == name) return &remember_value_field(self, type);
    }
    return nullptr;
}

}  // namespace wrappers

VMKIT_DECL std::string_view wrapper_name(basic_type primitive) {
    return wrappers::class_names[wrappers::index_of(primitive)];
}

VMKIT_DECL object* box(thread& self, basic_type type, value primitive) {
    if (type == basic_type::reference) return primitive.reference();
    if (type == basic_type::void_) return nullptr;

    const field& content = wrappers::value_field_for(self, type);
    if (!content.holder->is_initialized()) initialize_class(self, *content.holder);
    object* wrapper = allocate_instance(self, *content.holder);
    store_value(self, wrapper, content.offset, type, primitive);
    return wrapper;
}

VMKIT_DECL std::optional<value> unbox(thread& self, const object* wrapper, basic_type wanted) {
    if (wrapper == nullptr) return std::nullopt;
    const field* content = wrappers::value_field_in(self, class_of(wrapper));
    if (content == nullptr) return std::nullopt;
    return widen(load_value(self, wrapper, content->offset, content->type), content->type, wanted);
}

}  // namespace vmkit::jdk
