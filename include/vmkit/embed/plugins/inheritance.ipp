#pragma once

#include <vmkit/embed/plugins/belongings.hpp>
#include <vmkit/embed/plugins/inheritance.hpp>
#include <vmkit/jdk/classes/security_manager.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit::embed::plugins {

VMKIT_DECL void disinherit_threads(thread& self, object* old_loader, object* replacement) {
    const belongings old{self, old_loader};
    self.vm.threads->for_each([&](const thread& each) {
        if (each.java_thread == nullptr || old.has_frame_on(each)) return;
        if (jdk::get_field(self, each.java_thread, "contextClassLoader").reference() != old_loader) return;
        jdk::set_field(self, each.java_thread, "contextClassLoader", replacement);
        // With a security manager, the thread would gain permissions by this.
        if (!jdk::has_security_manager(self)) {
            jdk::set_field(self, each.java_thread, "inheritedAccessControlContext", nullptr);
        }
    });
}

}  // namespace vmkit::embed::plugins
