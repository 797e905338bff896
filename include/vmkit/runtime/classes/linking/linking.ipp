#pragma once

#include <algorithm>

#include <vmkit/classfile/verifier.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/access.hpp>
#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/classes/linking/linking_state.hpp>
#include <vmkit/runtime/classes/linking/method_search.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/events/listeners.hpp>

// JVMS 5.4.1 and 5.4.2. Fields and vtables are laid out when a class is defined, so only the checks are left.
namespace vmkit {

namespace classes {

/// Answers the verifier from the classes that the current one's loader gives.
class loaded_hierarchy final : public classfile::class_hierarchy {
public:
    loaded_hierarchy(thread& self, java_class& current) : self_{self}, current_{current} {}

    bool is_interface(std::string_view name) override { return load(name).is_interface(); }

    bool is_subclass(std::string_view name, std::string_view ancestor) override {
        const java_class& above = load(ancestor);
        return load(name).is_subtype_of(above) && !above.is_interface();
    }

    bool is_superclass_of_current(std::string_view name) override {
        for (const java_class* above = current_.super; above != nullptr; above = above->super) {
            if (above->name() == name) return true;
        }
        return false;
    }

    bool is_protected_in_other_package(std::string_view superclass, std::string_view name,
                                       std::string_view descriptor) override {
        const java_class& named = load(superclass);
        const member* found = nullptr;
        if (descriptor.starts_with('(')) {
            found = find_method(named, name, descriptor);
        } else {
            found = find_field(named, name, descriptor);
        }
        return found != nullptr && found->is_protected() && !is_same_package(current_, *found->holder);
    }

private:
    java_class& load(std::string_view name) {
        return name == current_.name() ? current_ : require_class_for(self_, current_, name);
    }

    thread& self_;
    java_class& current_;
};

inline bool needs_verification(const runtime& vm, const java_class& type) {
    if (vm.settings.verification == verification_mode::none || is_magic_accessor(type)) return false;
    return vm.settings.verification == verification_mode::all || !type.defining_loader->is_boot();
}

inline void run_verifier(thread& self, java_class& type) {
    if (!classfile::has_stack_maps(*type.file)) return self.vm.jdk->verify_by_inference(self, type);
    try {
        loaded_hierarchy hierarchy{self, type};
        classfile::verify_class(*type.file, hierarchy, type.is_hidden ? type.name() : "");
    } catch (const classfile::error& fault) {
        if (!classfile::may_fall_back_to_inference(*type.file)) throw;
        try {
            self.vm.jdk->verify_by_inference(self, type);
        } catch (const java_exception&) {
            if (!exception_is(self, verify_error)) throw;
            take_exception(self);
            throw_new(self, verify_error, fault.what());  // The first message says more.
        }
    }
}

inline void verify(thread& self, java_class& type) {
    const events::stopwatch<events::class_verification> verifying{self.vm};
    const auto announce = [&](bool succeeded) {
        verifying.announce(
            [&](events::interval time) { return events::class_verification{events::name_of(type), succeeded, time}; });
    };
    try {
        run_verifier(self, type);
    } catch (...) {
        announce(false);
        throw;
    }
    announce(true);
}

/// The class in their descriptor on which the loaders of two methods disagree, or nothing.
inline std::string_view constrain_override(thread& self, const method& one, const method& other) {
    return linking_of(self).constraints.impose(one.descriptor(), *one.holder->defining_loader,
                                               *other.holder->defining_loader);
}

/// `own` is a method of `type`, and overrides one that the superclass has.
inline void constrain_overridden_method(thread& self, const java_class& type, const method& own,
                                        const method& inherited) {
    const std::string_view disputed = constrain_override(self, own, inherited);
    if (disputed.empty()) return;
    const java_class& above = *inherited.holder;
    fail(self, linkage_error,
         "loader constraint violation for class {}: when selecting overriding method {} the class loader {} of the "
         "selected method's type {}, and the class loader {} for its super type {} have different Class objects "
         "for the type {} used in the signature ({}; {})",
         type.external_name(), quote_method(own), type.defining_loader->name_and_id(), type.external_name(),
         above.defining_loader->name_and_id(), above.external_name(), classfile::external_class_name(disputed),
         describe_origin(type, true), describe_origin(above, true));
}

inline void constrain_implemented_methods(thread& self, const java_class& type, const java_class& implemented) {
    for (const method& declared : implemented.methods) {
        if (!is_overridable_kind(declared) || !loader_constraints::can_constrain(declared.descriptor())) continue;
        const method_key key = method_key::of(declared);
        const method* selected = find_overrider(type, key);
        if (selected == nullptr) selected = choose_among_interfaces(type, key).unless_in_conflict();
        // A call that only throws passes nothing between the loaders.
        if (selected == nullptr || selected->is_abstract() || !selected->is_public()) continue;
        if (selected->holder == &type && type.super->is_subtype_of(implemented)) {
            constrain_overridden_method(self, type, *selected, declared);
            continue;
        }
        const std::string_view disputed = constrain_override(self, *selected, declared);
        if (disputed.empty()) continue;
        const java_class& holder = *selected->holder;
        fail(self, linkage_error,
             "loader constraint violation in interface itable initialization for class {}: when selecting method {} "
             "the class loader {} for super interface {}, and the class loader {} of the selected method's {}, {} have "
             "different Class objects for the type {} used in the signature ({}; {})",
             type.external_name(), quote_method(declared), implemented.defining_loader->name_and_id(),
             implemented.external_name(), holder.defining_loader->name_and_id(), kind_of(holder),
             holder.external_name(), classfile::external_class_name(disputed), describe_origin(implemented, true),
             describe_origin(holder, true));
    }
}

/// Whether a supertype other than Object has another loader.
inline bool spans_loaders(const java_class& type) {
    const auto is_foreign = [&](const java_class* other) { return other->defining_loader != type.defining_loader; };
    for (const java_class* above = type.super; above->super != nullptr; above = above->super) {
        if (is_foreign(above)) return true;
    }
    return std::any_of(type.linkage->all_interfaces.begin(), type.linkage->all_interfaces.end(), is_foreign);
}

inline void constrain_inherited_methods(thread& self, const java_class& type) {
    if (type.defining_loader->is_boot() || type.is_interface() || type.super == nullptr || !spans_loaders(type)) return;
    for (std::uint32_t slot = 0; slot < type.super->vtable_size; ++slot) {
        constrain_overridden_method(self, type, *type.vtable()[slot], *type.super->vtable()[slot]);
    }
    for (const java_class* each : type.linkage->all_interfaces) constrain_implemented_methods(self, type, *each);
}

}  // namespace classes

VMKIT_DECL void link_class(thread& self, java_class& type) {
    if (type.state.load(std::memory_order_acquire) != class_state::loaded) return;
    const class_owner::pin owner_pin{*type.owner};
    classes::check_native_stack(self);
    if (type.super != nullptr) link_class(self, *type.super);
    for (java_class* each : type.interfaces) link_class(self, *each);

    // The checks change nothing in the class, so racing threads each make them rather than wait with a loader locked.
    classes::with_java_errors(self, [&] {
        if (classes::needs_verification(self.vm, type)) classes::verify(self, type);
        classes::constrain_inherited_methods(self, type);
    });
    class_state expected = class_state::loaded;
    if (!type.state.compare_exchange_strong(expected, class_state::linked)) return;
    events::announce(self.vm, [&] { return events::class_preparation{events::name_of(type)}; });
    if (self.vm.class_linked != nullptr) self.vm.class_linked(self, type);
}

}  // namespace vmkit
