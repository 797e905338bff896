#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/linking/concept.hpp>
#include <vmkit/linking/early_resolver.hpp>

namespace example {

/// A linking policy: a class loads those nested in it as soon as it is linked, since it will hardly run without them.
/// All else waits for its first use.
struct nested_classes_early {
    using axis = vmkit::linking::axis;
    static std::string name() { return "example::nested_classes_early"; }

    static void class_linked(vmkit::thread& self, vmkit::java_class& linked) {
        if (!vmkit::linking::is_application_class(linked)) return;
        const std::string prefix = std::string{linked.name()} + '$';
        const vmkit::classfile::constant_pool& pool = linked.file->pool;
        vmkit::linking::early_resolver early{self, linked};
        for (std::size_t index = 1; index < pool.size(); ++index) {
            const bool is_class = pool.tag(index) == vmkit::classfile::constant_tag::class_;
            if (is_class && pool.class_name(index).starts_with(prefix)) early.resolve(index);
        }
    }
};

static_assert(vmkit::linking::policy<nested_classes_early>);

}  // namespace example
