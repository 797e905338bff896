#pragma once

#include <string_view>

#include <vmkit/classfile/class_file.hpp>

namespace vmkit::classfile {

/// What the verifier asks about other classes, on behalf of the class that it verifies: the current class.
/// Names are internal names, never of arrays. A question loads the classes it names through the current class's loader,
/// without linking them; whatever that throws passes through the verifier.
class class_hierarchy {
public:
    virtual bool is_interface(std::string_view name) = 0;

    /// Whether `ancestor` is `name` or one of its superclasses. Interfaces do not count.
    virtual bool is_subclass(std::string_view name, std::string_view ancestor) = 0;

    /// Whether a superclass of the current class, at any distance, has this name. Loads nothing.
    virtual bool is_superclass_of_current(std::string_view name) = 0;

    /// Whether looking up the member from `superclass`, for which `is_superclass_of_current` holds, finds a protected
    /// one, declared in another run-time package than the current class's. A method's descriptor starts with '('.
    virtual bool is_protected_in_other_package(std::string_view superclass, std::string_view name,
                                               std::string_view descriptor) = 0;

protected:
    ~class_hierarchy() = default;
};

/// Whether `verify_class` applies. Older classes have no stack maps and need verification by type inference.
inline bool has_stack_maps(const class_file& file) { return file.major_version >= version::java_6; }

/// Whether a class that `verify_class` refuses, with either kind of error, gets a second chance by type inference
/// (JVMS 4.10). Real version 50 classes need it.
inline bool may_fall_back_to_inference(const class_file& file) { return file.major_version == version::java_6; }

/// Type-checks every method (JVMS 4.10.1) of a class that was read without `trusted`, or is known to be well formed.
/// A method that takes more than 2^28 steps, or whose stack map holds more than 2^24 types, is refused.
/// Throws `error`: `class_format` for a malformed stack map or a handler or variable range that splits an
/// instruction, otherwise `verify`, whose message shows the place, the reason, the frames and the code.
/// `hidden_name` is the name that the VM gave a hidden class. Its class constants mean that one, while the name in its
/// file stays, in descriptors, that of whichever class its loader gives.
void verify_class(const class_file& file, class_hierarchy& hierarchy, std::string_view hidden_name = {});

}  // namespace vmkit::classfile
