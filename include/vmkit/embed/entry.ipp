#pragma once

#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/entry.hpp>
#include <vmkit/jdk/lifecycle.hpp>

namespace vmkit::embed {

VMKIT_DECL thread& entry::attached_thread(runtime& vm) {
    if (jdk::lifecycle_of(vm).stage.load() == jdk::life_stage::ended) [[unlikely]] {
        throw closed_error{};
    }
    thread* const self = thread::current();
    return self != nullptr ? *self : state_of(vm).host_threads.attach();
}

}  // namespace vmkit::embed
