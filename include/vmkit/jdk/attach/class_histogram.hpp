#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>
#include <vector>

#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/reachable_objects.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::jdk::attach {

struct class_tally {
    std::string name{};
    std::size_t instances = 0;
    std::size_t bytes = 0;

    std::string line(const std::string& label) const {
        return formatted("{:>5} {:13} {:14}{}{}\n", label, instances, bytes, name.empty() ? "" : "  ", name);
    }
};

inline std::vector<class_tally> tally_reachable_objects(thread& self) {
    std::vector<class_tally> tallies;
    stop_the_world(self, [&] {
        std::unordered_map<const java_class*, std::size_t> places;
        for_each_reachable_object(self, [&](object* reached) {
            const java_class& type = class_of(reached);
            const auto [place, is_new] = places.try_emplace(&type, tallies.size());
            if (is_new) tallies.push_back({modified_utf8::to_utf8(type.external_name())});
            ++tallies[place->second].instances;
            tallies[place->second].bytes += self.heap.layout().size_of(reached, type);
        });
    });
    return tallies;
}

/// What `jmap -histo` prints: the reachable objects by class, with the class that takes most memory first.
inline std::string class_histogram(thread& self) {
    std::vector<class_tally> tallies = tally_reachable_objects(self);
    std::sort(tallies.begin(), tallies.end(),
              [](const auto& one, const auto& other) { return one.bytes > other.bytes; });
    std::string text = formatted(" num     #instances         #bytes  class name\n{}\n", std::string(46, '-'));
    class_tally total;
    for (std::size_t rank = 0; const class_tally& tally : tallies) {
        text += tally.line(formatted("{}:", ++rank));
        total.instances += tally.instances;
        total.bytes += tally.bytes;
    }
    return text + total.line("Total");
}

}  // namespace vmkit::jdk::attach
