#pragma once

#include <utility>

#include <vmkit/embed/plugins/belongings.hpp>
#include <vmkit/embed/plugins/leaks/search.hpp>
#include <vmkit/embed/plugins/retired_version.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::embed {

VMKIT_DECL retired_version::retired_version(thread& self, object* class_loader, std::string why_stale)
    : watch_{self, construct(self, "java/lang/ref/PhantomReference",
                             "(Ljava/lang/Object;Ljava/lang/ref/ReferenceQueue;)V", {class_loader, nullptr})},
      why_stale_{std::move(why_stale)} {}

VMKIT_DECL object* retired_version::class_loader(thread& self) const {
    return jdk::get_field(self, watch_.get(self), "referent").reference();
}

/// Returns whether the loader has gone.
VMKIT_DECL bool retired_version::collect(thread& self) const {
    // The host may have come by new handles since, through something that the version leaked.
    stop_the_world(self, [&] {
        if (object* const alive = class_loader(self)) plugins::belongings{self, alive}.revoke_handles(why_stale_);
    });
    // A class whose frame the last young collection saw survives one full collection.
    for (int round = 0; round != 2 && class_loader(self) != nullptr; ++round) {
        self.heap.collect(self, collection_cause::explicit_request);
    }
    return class_loader(self) == nullptr;
}

VMKIT_DECL bool retired_version::is_reclaimed() const {
    return !watch_ || enter(watch_.held().vm(), [this](thread& self) { return collect(self); });
}

VMKIT_DECL std::string retired_version::leak() const {
    if (is_reclaimed()) return {};
    return enter(watch_.held().vm(), [this](thread& self) {
        std::string chain;
        stop_the_world(self, [&] {
            if (object* const alive = class_loader(self)) chain = plugins::describe_chain_to(self, alive);
        });
        return modified_utf8::to_utf8(chain);
    });
}

}  // namespace vmkit::embed
