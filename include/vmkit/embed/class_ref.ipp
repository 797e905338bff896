#pragma once

#include <vmkit/embed/binding/interfaces.hpp>
#include <vmkit/embed/binding/natives.hpp>
#include <vmkit/embed/class_ref.hpp>
#include <vmkit/embed/lookup/members.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::embed {
namespace detail {

/// Runs `operation(self, type)` within an entry. The class stays loaded even if the handle is revoked meanwhile.
template <class Operation>
auto with_class(const root& mirror, const Operation& operation) {
    return enter(mirror.vm(), [&](thread& self) {
        const rooted loaded{self, mirror.get()};
        return operation(self, jdk::class_of_mirror(self, loaded));
    });
}

inline void require_function(const std::unique_ptr<bound_function>& function) {
    if (function == nullptr) throw null_error{"A function for Java was used after it had been moved from"};
}

}  // namespace detail

VMKIT_DECL java_class& class_ref::get(const thread& self) const {
    if (!mirror_) refuse_object(nullptr, "a class");
    return jdk::class_of_mirror(self, held().get());
}

VMKIT_DECL std::string class_ref::name() const {
    return detail::with_class(held(), [](thread&, java_class& type) { return name_of(type); });
}

VMKIT_DECL bool class_ref::is_instance(const ref<>& candidate) const {
    return detail::with_class(
        held(), [&](thread& self, java_class& type) { return vmkit::is_instance(candidate.get(self), type); });
}

VMKIT_DECL std::shared_ptr<const callee> class_ref::find(member_kind kind, std::string_view method_name,
                                                         std::string_view descriptor) const {
    return detail::with_class(held(), [&](thread& self, java_class& type) {
        return std::make_shared<const callee>(self, type, look_up_method(self, type, kind, method_name, descriptor));
    });
}

VMKIT_DECL const class_ref& class_ref::bind(std::string_view method_name,
                                            std::unique_ptr<bound_function> function) const {
    detail::require_function(function);
    detail::with_class(
        held(), [&](thread& self, java_class& type) { bind_native(self, type, method_name, std::move(function)); });
    return *this;
}

VMKIT_DECL ref<> class_ref::implement(std::unique_ptr<bound_function> function) const {
    detail::require_function(function);
    return detail::with_class(held(), [&](thread& self, java_class& type) {
        return ref<>{self, implement_interface(self, type, std::move(function))};
    });
}

}  // namespace vmkit::embed
