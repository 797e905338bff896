#pragma once

#include <vmkit/embed/ref.hpp>

namespace vmkit::embed::detail {

VMKIT_DECL bool is_same_object(const root& one, const root& other) {
    if (!one || !other) return !one && !other;
    const entry inside{one.vm()};
    return one.get() == other.get();
}

VMKIT_DECL bool has_named_type(const root& held, std::string_view descriptor) {
    if (!held) return false;
    const entry inside{held.vm()};
    return is_subtype_by_name(class_of(held.get()), descriptor);
}

VMKIT_DECL root with_named_type(root held, std::string_view descriptor) {
    if (held && descriptor != object_descriptor) {
        const entry inside{held.vm()};
        require_named_type(held.get(), descriptor);
    }
    return held;
}

}  // namespace vmkit::embed::detail
