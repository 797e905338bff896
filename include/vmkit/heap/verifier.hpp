#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include <vmkit/heap/bitmap.hpp>
#include <vmkit/heap/forwarding.hpp>
#include <vmkit/heap/load_barriers.hpp>
#include <vmkit/heap/slots.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::heap {

/// Follows every reference from the roots, trusting none, to find a bad pointer or a missed barrier.
template <class Layout, class Collector>
class verifier {
public:
    verifier(heap_host& host, const Collector& collector, address_range reserved)
        : host_{host}, collector_{collector}, seen_{reserved} {}

    /// Describes the first fault. The world must stand still.
    std::optional<std::string> find_fault() {
        host_.visit_roots(root_scope::everything, {}, [this](root_cell& root) {
            if (const char* defect = follow(root)) {
                report(formatted("the root at {:#x} holds {:#x}, {}", address_of(&root), address_of(root), defect));
            }
        });
        const std::uint32_t referent_offset = host_.reference_layout().referent;
        while (!grey_.empty() && !fault_) {
            const object* const holder = grey_.back();
            grey_.pop_back();
            for_each_slot<Layout>(holder, referent_offset, [&](address slot) { check(holder, slot); });
        }
        return fault_;
    }

private:
    void check(const object* holder, address slot) {
        const object* const target = call_peek(collector_, load_slot<Layout>(slot));
        if (target == nullptr) return;
        const auto place = [&] { return formatted("offset {} of {}", slot - address_of(holder), describe(holder)); };
        if (const char* defect = follow(target)) {
            report(formatted("bad pointer: {} holds {:#x}, {}", place(), address_of(target), defect));
        } else if (!collector_.remembers(slot, address_of(target))) {
            report(formatted("missed barrier: {} holds {}, and is not remembered", place(), describe(target)));
        }
    }

    /// What is wrong with `target`; or null, and then it will be scanned.
    const char* follow(const object* target) {
        const address where = address_of(target);
        if (where % object_alignment != 0) return "which is not aligned";
        if (!collector_.contains(where)) return "which is not in the allocated heap";
        if (seen_.test(where)) return nullptr;
        if (forwarded_to(target) != nullptr) return "which has been moved";
        if (!is_shape(Layout::format.class_place().read(target))) return "which has no class";
        if (!collector_.contains(where + size_of<Layout>(target) - object_alignment)) return "which has a bad size";
        seen_.set(where);
        grey_.push_back(target);
        return nullptr;
    }

    bool is_shape(const object_shape* shape) {
        if (shapes_.contains(shape)) return true;
        const address where = address_of(shape);
        unsigned char residence = 0;
        const bool is_mapped = ::mincore(pointer_at<void>(align_down(where, page_size)), 1, &residence) == 0;
        if (!is_mapped || where - low_base >= low_window_size || where % alignof(object_shape) != 0) return false;
        if (shape->kind > shape_kind::phantom_reference) return false;
        if (!shape->is_array() && (shape->instance_size == 0 || shape->instance_size % object_alignment != 0))
            return false;
        shapes_.insert(shape);
        return true;
    }

    std::string describe(const object* instance) const {
        return formatted("the {} at {:#x}", host_.name_of(Layout::format.shape_of(instance)), address_of(instance));
    }
    void report(std::string message) {
        if (!fault_) fault_ = std::move(message);
    }

    heap_host& host_;
    const Collector& collector_;
    bitmap seen_;
    std::vector<const object*> grey_;
    std::unordered_set<const object_shape*> shapes_;
    std::optional<std::string> fault_;
};

}  // namespace vmkit::heap
