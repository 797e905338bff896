#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/embed/class_ref.hpp>

namespace vmkit::embed {

/// A class, interface, array or primitive type, with the answers that a compiler needs. It keeps its class loaded.
/// An empty one is the type of null, and may only be tested, compared and named.
class type_ref {
public:
    type_ref() = default;
    type_ref(const class_ref& type);
    /// The thread is running.
    type_ref(thread& self, java_class& type) : class_{self, type}, record_{&type} {}
    static type_ref primitive(const jvm& vm, basic_type kind);

    explicit operator bool() const { return record_ != nullptr; }
    bool operator==(const type_ref& other) const { return record_ == other.record_; }
    const class_ref& as_class() const { return class_; }
    java_class& get(const thread&) const { return *record_; }
    runtime& vm() const { return class_.mirror().held().vm(); }

    /// As Java source spells it, in UTF-8; or "null".
    std::string name() const;
    /// These two are as a class file spells them.
    std::string_view internal_name() const { return record_->name(); }
    std::string descriptor() const;

    basic_type kind() const { return record_->type; }
    bool is_primitive() const { return record_->is_primitive(); }
    bool is_interface() const { return record_->is_interface(); }
    bool is_abstract() const { return record_->is_abstract(); }
    bool is_array() const { return record_->is_array(); }
    /// Whether every instance is of exactly this type.
    bool is_leaf() const;
    bool is_in_named_module() const;
    bool is_subtype_of(const type_ref& other) const { return record_->is_subtype_of(*other.record_); }

    /// The primitive type that this is or wraps; otherwise `reference`.
    basic_type unboxed_kind() const;
    /// The wrapper of a primitive type; otherwise this.
    type_ref boxed() const;
    /// These two are empty if there is none. An interface's superclass is Object.
    type_ref superclass() const { return related(record_->super); }
    type_ref component() const { return related(record_->component); }
    /// This type, its superclasses, and then all their interfaces, each once.
    std::vector<type_ref> supertypes() const;

private:
    type_ref related(java_class* other) const;

    class_ref class_;
    java_class* record_ = nullptr;
};

/// A loader with no classes of its own but those defined in it. They unload with it, once nothing refers to any.
ref<"java.lang.ClassLoader"> new_loader(const jvm& vm, const ref<"java.lang.ClassLoader">& parent);

/// Defines a class, and does not initialise it. Throws java_error, for a ClassFormatError or another LinkageError.
class_ref define_class(const ref<"java.lang.ClassLoader">& loader, std::span<const std::uint8_t> bytes);

}  // namespace vmkit::embed
