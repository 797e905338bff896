#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <vmkit/runtime/classes/method.hpp>
#include <vmkit/runtime/classes/type_cache.hpp>
#include <vmkit/runtime/objects/object_layout.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit {

namespace classfile {
struct class_file;
}

/// What only loading, linking and resolution need of a class.
struct class_linkage;

enum class class_state : std::uint8_t { loaded, linked, initializing, initialized, failed };

/// A class, interface, array class or primitive type. Its vtable follows it in memory.
struct java_class : object_shape {
    static constexpr unsigned display_size = 8;

    /// `display[d]` is the superclass at depth d, counting Object as 0 and this class too; null beyond.
    std::array<low_ptr<java_class>, display_size> display;
    low_ptr<java_class> self;
    /// Where a subtype of this class holds its address: in `display` if this is a class shallow enough, and then the
    /// answer is final. For the rest (interfaces, arrays, deep classes) it is at `self`, and `cache` has the answer.
    std::uint32_t check_offset = 0;
    type_cache cache;
    /// Of an array class.
    low_ptr<java_class> component;
    std::atomic<class_state> state{class_state::loaded};
    bool has_finalizer = false;
    /// What `bastore` keeps of a value: 1 in boolean[], all bits in byte[].
    std::uint8_t byte_store_mask = 0xFF;
    /// `reference` unless this is a primitive type or void.
    basic_type type = basic_type::reference;

    /// With slashes; a descriptor for an array, the keyword for a primitive. A hidden class's ends in "+0x" and digits.
    metadata_text name_text;
    /// The access flags in the class file's header.
    std::uint16_t flags = 0;
    bool is_hidden = false;
    /// Of the boot or platform loader, or defined with the JDK's leave: annotations such as @Hidden count.
    bool honors_vm_annotations = false;
    /// Null for Object and primitives; Object for interfaces and arrays.
    low_ptr<java_class> super;
    low_ptr<loader> defining_loader;
    low_ptr<class_owner> owner;
    /// Of an array class, its element's.
    low_ptr<package> home_package;
    /// Among the owner's roots. Empty only while the VM loads the classes that java.lang.Class itself needs.
    low_ptr<root_cell> mirror_cell;
    /// Null for arrays and primitives.
    low_ptr<const classfile::class_file> file;
    low_ptr<class_linkage> linkage;
    low_ptr<java_class> array_class;
    std::uint32_t vtable_size = 0;
    /// The static fields, for the size of the mirror.
    mirror_extent statics{};
    /// What the class itself declares, in the class file's order.
    std::span<low_ptr<java_class>> interfaces;
    std::span<field> fields;
    std::span<method> methods;

    std::string_view name() const { return name_text.view(); }
    /// As Class.getName spells it.
    std::string external_name() const;
    object* mirror() const { return *mirror_cell; }

    bool is_interface() const { return (flags & classfile::acc_interface) != 0; }
    bool is_abstract() const { return (flags & classfile::acc_abstract) != 0; }
    bool is_final() const { return (flags & classfile::acc_final) != 0; }
    bool is_public() const { return (flags & classfile::acc_public) != 0; }
    bool is_primitive() const { return type != basic_type::reference; }
    bool is_initialized() const { return state.load(std::memory_order_acquire) == class_state::initialized; }
    bool can_be_unloaded() const { return owner_reached != nullptr; }
    bool is_in_display() const { return check_offset != static_cast<std::uint32_t>(offset_of(&java_class::self)); }

    /// Holds the methods that classes declare; a call to an interface's method always goes by selector.
    low_ptr<method>* vtable() const { return pointer_at<low_ptr<method>>(address_of(this + 1)); }

    /// Whether a value of this type may be assigned to `other` (JVMS 6.5, checkcast). Never loads or collects.
    bool is_subtype_of(const java_class& other) const {
        if (pointer_at<low_ptr<java_class>>(address_of(this) + other.check_offset)->bits() == other.self.bits())
            return true;
        return !other.is_in_display() && search_supertypes(other);
    }

    /// Null if this class itself declares none.
    method* declared_method(std::string_view method_name, std::string_view descriptor) const;
    field* declared_field(std::string_view field_name, std::string_view descriptor) const;
    field* declared_field(std::string_view field_name) const;

private:
    bool search_supertypes(const java_class& other) const;
};

inline java_class& class_of(const object* instance) { return *pointer_at<java_class>(address_of(&shape_of(instance))); }

}  // namespace vmkit
