#pragma once

#include <memory_resource>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/code/body.hpp>

namespace vmkit::code {

struct method_source {
    const classfile::class_file& file;
    const classfile::member& method;
    /// Of its class, which a static synchronized method locks.
    low_ptr<reference> mirror;
    /// The class Object[].
    low_ptr<java_class> object_array;
    /// Its compiler is known to balance its monitors, and to narrow booleans, bytes, chars and shorts that it returns.
    bool is_trusted;

    unsigned argument_count() const {
        return classfile::parameter_count(file.descriptor(method)) + (method.is(classfile::acc_static) ? 0 : 1);
    }
};

/// Turns verified stack bytecode into register code. It resolves nothing, and so loads nothing.
/// Throws classfile::error for a method past the limits on registers or on copies of subroutines.
body& translate(const method_source& source, std::pmr::memory_resource& arena);

/// The code of a method that a `builtin` function implements.
body& wrap_builtin(const method_source& source, address function, std::pmr::memory_resource& arena);

}  // namespace vmkit::code
