#pragma once

#include <optional>

#include <vmkit/embed/class_ref.hpp>
#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/jvm.hpp>
#include <vmkit/embed/lookup/classes.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>

namespace vmkit::embed {

VMKIT_DECL void jvm::open_interface() { runtime_.embedded = new vm_state{*this, runtime_}; }

VMKIT_DECL void jvm::close_interface() {
    state_of(runtime_).awaiters.close();
    state_of(runtime_).host_threads.close();
}

VMKIT_DECL int jvm::run_main(std::string_view class_name, const std::vector<std::string>& arguments) {
    const std::optional<int> status = jdk::run_main(runtime_, class_name, arguments);
    if (!status) throw closed_error{};
    return *status;
}

VMKIT_DECL class_ref jvm::find_class(std::string_view name) const {
    return enter(runtime_,
                 [&](thread& self) { return class_ref{self, look_up_class(self, system_loader(self), name)}; });
}

VMKIT_DECL class_ref jvm::find_class(std::string_view name, const ref<"java.lang.ClassLoader">& class_loader) const {
    return enter(runtime_, [&](thread& self) {
        const rooted kept{self, class_loader.get(self)};
        return class_ref{self, look_up_class(self, jdk::enrol_loader(self, kept), name)};
    });
}

VMKIT_DECL jvm& jvm_of(const thread& self) { return state_of(self.vm).owner; }

}  // namespace vmkit::embed
