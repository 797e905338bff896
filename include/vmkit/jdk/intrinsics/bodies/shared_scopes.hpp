#pragma once

#include <algorithm>
#include <thread>
#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/interpreter/deoptimization.hpp>
#include <vmkit/runtime/frames/site_format.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/ports/speculation.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

/// Closing a ResourceScope that threads share. An access checks the scope with a plain load, in a method of
/// ScopedMemoryAccess that is marked @Scoped, and leaves it to the VM to find a thread that is past that check.
namespace vmkit::jdk::shared_scopes {

/// Looks at stopped threads.
struct search {
    const java_class& access_class;
    const object* scope;

    bool is_scoped(const method& running) const {
        const classfile::class_file& file = *access_class.file;
        return running.holder == &access_class &&
               file.has_annotation(file.methods[running.index], "Ljdk/internal/misc/ScopedMemoryAccess$Scoped;");
    }

    /// Optimised code that is not at a call has values in registers, which another thread cannot read.
    bool is_inconclusive(frame* top) const {
        if (top == nullptr || !top->is_optimized() || sites::site_of(*top).what == sites::action::call) return false;
        for (sites::record next = sites::site_of(*top).scope; next != nullptr;) {
            const sites::scope each = sites::scope::read(next, *top->position().running);
            if (is_scoped(*each.running)) return true;
            next = each.caller;
        }
        return false;
    }

    bool finds_access(frame* top) const {
        bool is_found = false;
        const auto look_at = [&](const method& running, value held) {
            is_found |= held.reference() == scope && is_scoped(running);
        };
        for (frame* each = top; each != nullptr; each = each->caller) {
            if (each->is_entry()) continue;
            if (!each->is_optimized()) {
                const method& running = *each->position().running;
                for (unsigned i = 0; i < running.argument_count; ++i) look_at(running, each->arguments()[i]);
            } else if (sites::site_of(*each).what == sites::action::call) {
                interpreter::for_each_value_at_call(*each, look_at);
            }
        }
        return is_found;
    }
};

/// The scope already refuses new accesses. It may close unless a thread is between its check and its access.
inline bool close(thread& self, object* access, object* closing) {
    const java_class& access_class = class_of(access);
    const rooted scope{self, closing};
    bool is_in_use = false;
    // Those that must be looked at again once they have moved on. At first it is empty, and all are looked at.
    std::vector<const thread*> unsettled;
    do {
        const std::vector<const thread*> asked = std::exchange(unsettled, {});
        stop_the_world(self, [&] {
            // Optimised code may have made its check before a loop.
            if (speculation* const code = self.vm.code->speculating) code->evict_top_frames();
            const search stopped{access_class, scope};
            self.vm.threads->for_each([&](thread& each) {
                if (!asked.empty() && std::ranges::count(asked, &each) == 0) return;
                if (stopped.is_inconclusive(each.top_frame)) unsettled.push_back(&each);
                is_in_use |= stopped.finds_access(each.top_frame);
            });
        });
        if (!unsettled.empty()) std::this_thread::yield();
    } while (!is_in_use && !unsettled.empty());
    return !is_in_use;
}

}  // namespace vmkit::jdk::shared_scopes
