#pragma once

#include <memory_resource>
#include <mutex>

#include <vmkit/classfile/reader.hpp>
#include <vmkit/runtime/classes/definition/class_builder.hpp>
#include <vmkit/runtime/classes/definition/definition.hpp>
#include <vmkit/runtime/classes/definition/definition_notice.hpp>
#include <vmkit/runtime/classes/definition/supertypes.hpp>
#include <vmkit/runtime/classes/linking/access.hpp>
#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/classes/linking/linking_state.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/ports/speculation.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::classes {

[[noreturn]] inline void fail_constraint(thread& self, const loader& initiating, const java_class& type,
                                         const java_class& meant) {
    fail(self, linkage_error,
         "loader constraint violation: loader {} wants to load {} {}. A different {} with the same name was previously "
         "loaded by {}. ({})",
         initiating.name_and_id(), kind_of(type), type.external_name(), kind_of(meant),
         meant.defining_loader->name_and_id(), describe_origin(meant, true));
}

/// JVMS 5.3.5. All is checked before anything is taken from the loader's arena, so that a class that is refused, or
/// loses a race, costs no metaspace.
class class_definer {
public:
    class_definer(thread& self, loader& defining, const class_definition& definition)
        : self_{self},
          registry_{*self.vm.classes},
          defining_{defining},
          definition_{definition},
          protection_domain_{self, definition.protection_domain},
          class_data_{self, definition.class_data},
          is_trusted_{defining.is_boot() && self.vm.settings.verification != verification_mode::all} {}

    /// The class stays alive until the next collection.
    java_class& define(bool accepts_existing) {
        const class_owner::pin loader_pin{defining_.owner()};
        const loader_lock lock{self_, defining_};
        if (!definition_.hidden) offer_to_agents();
        std::pmr::monotonic_buffer_resource scratch{4 * kibibyte};
        const classfile::class_file file = read(definition_.bytes, scratch, is_trusted_);
        check_name(file);
        return definition_.hidden ? define_hidden(file) : define_named(file, accepts_existing);
    }

private:
    void offer_to_agents() {
        transformed_ = self_.vm.jdk->transform_class(self_, defining_, definition_.expected_name, protection_domain_,
                                                     definition_.bytes);
        if (transformed_.empty()) return;
        definition_.bytes = transformed_;
        is_trusted_ = false;
    }

    classfile::class_file read(classfile::byte_span bytes, std::pmr::memory_resource& memory, bool trusted) const {
        classfile::read_options options{.trusted = trusted,
                                        .lenient = self_.vm.settings.verification == verification_mode::none,
                                        .enable_preview = self_.vm.settings.enable_preview};
        if (!definition_.expected_name.empty()) options.name = definition_.expected_name;
        return classfile::read_class(bytes, memory, options);
    }

    std::string_view chosen_name(const classfile::class_file& file) const {
        return definition_.expected_name.empty() ? file.name() : definition_.expected_name;
    }

    void check_name(const classfile::class_file& file) const {
        const std::string_view name = chosen_name(file);
        if (!definition_.hidden && name != file.name()) {
            fail(self_, no_class_error, "{} (wrong name: {})", name, file.name());
        }
        if (!defining_.is_boot_or_platform() && (name.starts_with("java/") || file.name().starts_with("java/"))) {
            fail(self_, "java/lang/SecurityException", "Prohibited package name: {}",
                 classfile::external_class_name(package_name_of(name)));
        }
    }

    supertypes load_supertypes(const classfile::class_file& file, definition_notice* notice) const {
        const auto load = [&](std::string_view name) {
            if (notice != nullptr && defining_.find_class(name) == nullptr) notice->await_supertype(name);
            java_class& parent = require_class(self_, defining_, name);
            self_.vm.jdk->check_package_access(self_, defining_, parent, protection_domain_);
            return &parent;
        };
        supertypes parents;
        for (const std::uint16_t index : file.interfaces)
            parents.interfaces.push_back(load(file.pool.class_name(index)));
        if (file.super_class_index != 0) parents.super = load(file.super_name());
        make_room_for_metadata(self_, 2 * definition_.bytes.size() + page_size);
        return parents;
    }

    /// Whether the class may take its place among its supertypes, and its name in its loader.
    void check_place(const classfile::class_file& file, const supertypes& parents) const {
        const std::string_view name = chosen_name(file);
        candidate child{file,
                        name,
                        definition_.hidden,
                        defining_.package_for(package_name_of(name)),
                        parents,
                        metadata_arena{registry_.space()}};
        check_supertypes(self_, child);
        if (!is_trusted_) check_final_overrides(self_, child);
        if (definition_.hidden) return;
        if (const java_class* const meant = linking_of(self_).constraints.agreed_class(defining_, name)) {
            fail_constraint(self_, defining_, child.stand_in(), *meant);
        }
    }

    java_class& define_named(const classfile::class_file& file, bool accepts_existing) {
        java_class* type = nullptr;
        {
            definition_notice notice{self_, defining_, file.name()};
            const supertypes parents = load_supertypes(file, &notice);
            notice.claim();
            if (java_class* const existing = defining_.find_class(file.name())) {
                if (accepts_existing) return *existing;
                fail(self_, linkage_error, "loader {} attempted duplicate {} definition for {}. ({})",
                     defining_.name_and_id(), kind_of(*existing), existing->external_name(),
                     describe_origin(*existing, true));
            }
            check_place(file, parents);
            type = &build(defining_.owner(), file, parents);
            record_initiator(self_, defining_, *type);
            announce(*type);
        }
        if (!defining_.is_boot()) self_.vm.jdk->class_defined(self_, *type);
        return *type;
    }

    java_class& define_hidden(const classfile::class_file& file) {
        const supertypes parents = load_supertypes(file, nullptr);
        check_place(file, parents);
        class_owner& owner = definition_.weak ? registry_.create_weak_owner() : defining_.owner();
        const class_owner::pin owner_pin{owner};
        java_class& type = build(owner, file, parents);
        if (definition_.weak) owner.set_holder(*type.mirror_cell);
        type.linkage->nest_host = definition_.nest_host != nullptr ? definition_.nest_host : &type;
        owner.depend_on(*type.linkage->nest_host->owner);
        announce(type);
        return type;
    }

    /// A copy that lasts as long as the owner. HotSpot keeps texts outside its metaspace, so they do not count.
    classfile::class_file keep(class_owner& owner, const classfile::class_file& original) {
        metadata_arena& arena = owner.arena();
        if (&owner == &defining_.owner()) {
            const std::lock_guard lock{defining_.mutex()};
            text_table& texts = defining_.texts();
            if (texts.is_worth_using(original.text_size)) return texts.copy_sharing(arena, original);
        }
        const classfile::byte_span bytes = arena.copy_array(original.bytes);
        arena.exempt(original.text_size);
        return read(bytes, arena, true);
    }

    java_class& build(class_owner& owner, const classfile::class_file& original, const supertypes& parents) {
        metadata_arena& arena = owner.arena();
        const std::string_view name = chosen_name(original);
        const auto& file = arena.make<classfile::class_file>(keep(owner, original));

        java_class& type = build_class(self_.vm, owner, defining_.package_for(package_name_of(name)), file, parents);
        type.honors_vm_annotations = definition_.honors_vm_annotations || defining_.is_boot_or_platform();
        if (definition_.hidden) {
            type.name_text = arena.copy(hidden_name(name, type));
            type.is_hidden = true;
        }
        note_overrides(type);
        if (self_.vm.core.class_class != nullptr) {
            self_.vm.jdk->create_mirror(self_, type, protection_domain_, class_data_);
        }
        return type;
    }

    /// Comes before the class has a mirror or a name in any table, and so before it can have an instance.
    void note_overrides(const java_class& type) {
        if (type.super == nullptr || type.is_interface()) return;
        speculation* const code = self_.vm.code != nullptr ? self_.vm.code->speculating : nullptr;
        for (std::uint32_t slot = 0; slot < type.super->vtable_size; ++slot) {
            method& inherited = *type.super->vtable()[slot];
            if (type.vtable()[slot] == &inherited || inherited.is_overridden.load()) continue;
            if (code != nullptr) code->note_override(self_, inherited);
            inherited.is_overridden.store(true, std::memory_order_release);
        }
    }

    void announce(java_class& type) {
        type.owner->add_class(type);
        registry_.count_loaded_class();
        if (package& home = *type.home_package; !home.has_classes) {
            const std::lock_guard lock{defining_.mutex()};
            if (!home.has_classes && defining_.is_boot()) {
                home.first_source = defining_.owner().arena().copy(definition_.source);
            }
            home.has_classes = true;
        }
        loading_.announce([&](events::interval time) {
            return events::class_load{events::name_of(type), events::name_of(defining_),
                                      modified_utf8::to_utf8(definition_.source), definition_.bytes.size(), time};
        });
    }

    thread& self_;
    class_registry& registry_;
    loader& defining_;
    class_definition definition_;
    std::vector<std::uint8_t> transformed_;
    const rooted protection_domain_;
    const rooted class_data_;
    bool is_trusted_;
    const events::stopwatch<events::class_load> loading_{self_.vm};
};

VMKIT_DECL java_class& define_boot_class(thread& self, const class_definition& definition) {
    class_definer definer{self, self.vm.classes->boot_loader(), definition};
    return *with_java_errors(self, [&] { return &definer.define(true); });
}

VMKIT_DECL void record_initiator(thread& self, loader& initiating, java_class& type) {
    const java_class& meant = linking_of(self).constraints.record(initiating, type);
    if (&meant != &type) fail_constraint(self, initiating, type, meant);
}

VMKIT_DECL void make_room_for_metadata(thread& self, std::size_t size) {
    class_registry& registry = *self.vm.classes;
    // The threshold leaves room for `size` after a collection, unless the cap is near.
    for (const collection_cause cause : {collection_cause::metadata, collection_cause::last_resort}) {
        if (!registry.space().wants_collection(size)) return;
        if (registry.has_unloadable_classes()) self.heap.collect(self, cause);
        registry.space().adapt_threshold();
    }
}

}  // namespace vmkit::classes

namespace vmkit {

VMKIT_DECL object* define_class(thread& self, loader& defining, const class_definition& definition) {
    classes::class_definer definer{self, defining, definition};
    return classes::with_java_errors(self, [&] { return definer.define(false).mirror(); });
}

}  // namespace vmkit
