#pragma once

#include <vmkit/embed/plugins/state.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::embed::plugins {

VMKIT_DECL context_loader_scope::context_loader_scope(thread& self, std::uint32_t offset, object* class_loader)
    : self_{self}, offset_{offset}, earlier_{self, self.heap.load_reference(self, self.java_thread, offset)} {
    store_reference(self, self.java_thread, offset, class_loader);
}

VMKIT_DECL context_loader_scope::~context_loader_scope() {
    store_reference(self_, self_.java_thread, offset_, earlier_);
}

VMKIT_DECL call::call(state& called)
    : called_{called},
      inside_{called.vm_},
      pass_{inside_, called.gate_},
      context_{inside_, called.context_loader_offset_, class_loader()} {}

VMKIT_DECL object* call::class_loader() const {
    if (!version()) throw stale_error{"The plug-in \"" + called_.name() + "\" has been unloaded"};
    return version().class_loader().get(inside_);
}

}  // namespace vmkit::embed::plugins
