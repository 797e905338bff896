#pragma once

#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/entry.hpp>
#include <vmkit/runtime/cancellation/closing.hpp>

namespace vmkit::embed {

VMKIT_DECL thread& entry::attached_thread(runtime& vm) {
    thread* const self = thread::current();
    if (vm.embedded->host_access.load() != embedder::access::open) [[unlikely]] {
        // The `finally` blocks of a call that is being cancelled may lead to further calls.
        if (is_closed(vm) || self == nullptr || self->host_calls == 0) throw closed_error{};
    }
    return self != nullptr ? *self : state_of(vm).host_threads.attach();
}

}  // namespace vmkit::embed
