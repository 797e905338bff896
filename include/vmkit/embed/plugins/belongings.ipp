#pragma once

#include <set>
#include <unordered_set>
#include <vector>

#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/plugins/belongings.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/objects/reachable_objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::embed::plugins {

/// A stale handle may last as long as the process, and so must its text. Each is kept once. The world is stopped.
inline const char* lasting(const std::string& text) {
    static auto* const texts = new std::set<std::string>;
    return texts->insert(text).first->c_str();
}

inline bool is_throwable(const runtime& vm, const object* candidate) {
    return class_of(candidate).is_subtype_of(*vm.core.throwable_class);
}

VMKIT_DECL belongings::belongings(thread& self, object* class_loader)
    : self_{self}, loader_{jdk::loader_of(self, class_loader)} {}

VMKIT_DECL bool belongings::has_directly(const object* candidate) const {
    const bool is_mirror = shape_of(candidate).kind == shape_kind::mirror;
    return (is_mirror ? jdk::class_of_mirror(self_, candidate) : class_of(candidate)).defining_loader == &loader_;
}

/// A trace is arrays that hold classes, and the suppressed throwables are in an ArrayList.
VMKIT_DECL bool belongings::is_mentioned_by(const object* throwable) const {
    std::unordered_set<const object*> seen{throwable};
    std::vector<const object*> unvisited{throwable};
    bool is_mentioned = false;
    while (!unvisited.empty() && !is_mentioned) {
        const object* const next = unvisited.back();
        unvisited.pop_back();
        for_each_strong_reference(self_, next, [&](const object* part) {
            if (part == nullptr) return;
            is_mentioned |= has_directly(part);
            const bool has_parts = shape_of(part).kind == shape_kind::reference_array || is_throwable(self_.vm, part) ||
                                   class_of(part).name() == "java/util/ArrayList";
            if (has_parts && seen.insert(part).second) unvisited.push_back(part);
        });
    }
    return is_mentioned;
}

VMKIT_DECL bool belongings::has(const object* candidate) const {
    return has_directly(candidate) || (is_throwable(self_.vm, candidate) && is_mentioned_by(candidate));
}

VMKIT_DECL bool belongings::has_frame_on(const thread& asked) const {
    for (stack_walk walk{asked}; walk; ++walk) {
        if (walk.running().holder->defining_loader == &loader_) return true;
    }
    return false;
}

VMKIT_DECL bool belongings::is_used_by(const thread& asked) const {
    if (asked.host_calls == 0) return false;
    if (has_frame_on(asked)) return true;
    for (const rooted* each = asked.newest_root; each != nullptr; each = each->older) {
        if (each->get() != nullptr && each->get() != asked.java_thread && has(each->get())) return true;
    }
    return false;
}

VMKIT_DECL void belongings::revoke_handles(const std::string& why) const {
    const auto is_doomed = [this](const object* held) { return held == loader_.java_object() || has(held); };
    state_of(self_.vm).roots.revoke_if(is_doomed, lasting(why));
}

}  // namespace vmkit::embed::plugins
