#pragma once

#include <utility>

#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/continuations/registry.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/events/logs.hpp>
#include <vmkit/runtime/frames/frame_maps.hpp>
#include <vmkit/runtime/locks/parking_lot.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/objects/identity_hash_table.hpp>
#include <vmkit/runtime/objects/world.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit {

VMKIT_DECL runtime::runtime(options chosen)
    : settings{std::move(chosen)},
      listeners{std::make_unique<listener_table>()},
      classes{std::make_unique<class_registry>(*this)},
      threads{std::make_unique<thread_registry>(*this)},
      parked{std::make_unique<parking_lot>()},
      hashes{std::make_unique<identity_hash_table>()},
      globals{std::make_unique<global_handles>()},
      maps{std::make_unique<frame_maps>()},
      continuations{std::make_unique<continuation_registry>(*this)},
      host{std::make_unique<world>(*this)} {
    events::add_logs(*this);
}

VMKIT_DECL runtime::~runtime() = default;

}  // namespace vmkit
