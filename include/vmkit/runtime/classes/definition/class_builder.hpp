#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/runtime/classes/class_owner.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>
#include <vmkit/runtime/classes/loader.hpp>

// The steps that turn a class file into a java_class. None of them collects.
namespace vmkit::classes {

struct supertypes {
    java_class* super = nullptr;
    std::vector<java_class*> interfaces;
};

/// A class's methods and its vtable, which come first because the vtable decides the size of the class.
struct method_tables {
    std::span<method> methods;
    member_index index;
    std::vector<method*> vtable;
};

/// Sets all but the methods' holder.
method_tables build_methods(const runtime& vm, metadata_arena& arena, const classfile::class_file& file,
                            const java_class* super, const package& home);

/// Sets what a method takes from its name, descriptor and flags.
void set_up_method(const runtime& vm, method& made, std::string_view name, std::string_view descriptor,
                   std::uint16_t flags);

/// A class with its place in the hierarchy and its vtable, but no name, members or mirror yet.
java_class& allocate_class(const runtime& vm, class_owner& owner, package& home, const supertypes& parents,
                           std::span<method* const> vtable);

/// `file` lies in the owner's arena. The static fields have no offsets until java.lang.Class is loaded.
java_class& build_class(runtime& vm, class_owner& owner, package& home, const classfile::class_file& file,
                        const supertypes& parents);

/// Makes the field records, and the shape of the instances.
void lay_out_fields(runtime& vm, java_class& type);
/// Places the static fields in the mirror, which starts as an instance of `class_class`.
void lay_out_statics(const runtime& vm, java_class& type, const java_class& class_class);

/// Every superinterface of a class that has a superclass, each after those that it extends.
std::vector<java_class*> list_interfaces(const supertypes& parents);

}  // namespace vmkit::classes
