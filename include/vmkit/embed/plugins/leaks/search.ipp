#pragma once

#include <algorithm>
#include <bitset>
#include <deque>
#include <unordered_map>
#include <vector>

#include <vmkit/embed/core/assignment.hpp>
#include <vmkit/embed/plugins/leaks/roots.hpp>
#include <vmkit/embed/plugins/leaks/search.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/objects/reachable_objects.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::embed::plugins {

/// Breadth first, so each object is reached by a shortest chain.
class chain_search {
public:
    chain_search(thread& self, const named_roots& roots) : self_{self}, roots_{roots} {}

    /// From a root to `target`. Empty if there is none.
    std::vector<const object*> run(const object* target) {
        for (const root_group& group : roots_.groups) {
            for (const object* const each : group.objects) reach(each, nullptr);
        }
        for (std::size_t next = 0; next != steps_.size(); ++next) {
            const step& from = steps_[next];
            if (from.reached == target) return chain_to(from);
            expand(from);
        }
        return {};
    }

private:
    static constexpr std::size_t region_size = 256 * kibibyte;

    struct step {
        const object* reached;
        const step* previous;
    };

    void reach(const object* reached, const step* previous) {
        if (reached == nullptr) return;
        auto is_seen = seen_[address_of(reached) / region_size][address_of(reached) % region_size / object_alignment];
        if (!is_seen) steps_.push_back({reached, previous});
        is_seen = true;
    }

    void expand(const step& from) {
        reach(class_of(from.reached).mirror(), &from);
        for_each_strong_reference(self_, from.reached, [&](const object* held) { reach(held, &from); });
        const auto metadata = roots_.metadata.find(from.reached);
        if (metadata == roots_.metadata.end()) return;
        for (const object* const held : metadata->second) reach(held, &from);
    }

    static std::vector<const object*> chain_to(const step& last) {
        std::vector<const object*> chain;
        for (const step* each = &last; each != nullptr; each = each->previous) chain.push_back(each->reached);
        std::ranges::reverse(chain);
        return chain;
    }

    thread& self_;
    const named_roots& roots_;
    std::deque<step> steps_;
    std::unordered_map<address, std::bitset<region_size / object_alignment>> seen_;
};

inline bool is_mirror(const object* candidate) { return shape_of(candidate).kind == shape_kind::mirror; }

/// Null if none of the static, or else instance, fields that `type` declares has `held`.
inline const field* field_holding(thread& self, const java_class& type, bool is_static, const object* holder,
                                  const object* held) {
    const auto found = std::ranges::find_if(type.fields, [&](const field& each) {
        return each.type == basic_type::reference && each.is_static() == is_static &&
               load_reference(self, holder, each.offset) == held;
    });
    return found == type.fields.end() ? nullptr : &*found;
}

inline const field* static_field_holding(thread& self, const object* holder, const object* held) {
    return is_mirror(holder) ? field_holding(self, jdk::class_of_mirror(self, holder), true, holder, held) : nullptr;
}

inline std::string describe_link(thread& self, const object* holder, const object* held) {
    if (held == class_of(holder).mirror()) return "its class";
    if (is_mirror(holder) && held == jdk::loader_object_of(self, jdk::class_of_mirror(self, holder)))
        return "its loader";
    if (const field* const found = static_field_holding(self, holder, held))
        return formatted("static field {}", found->name());
    for (const java_class* type = &class_of(holder); type != nullptr; type = type->super) {
        if (const field* const found = field_holding(self, *type, false, holder, held))
            return formatted("field {}", found->name());
    }
    if (shape_of(holder).kind != shape_kind::reference_array) return "what the VM keeps for it";
    const object_layout& layout = self.heap.layout();
    std::size_t index = 0;
    while (load_reference(self, holder, layout.elements_offset + index * layout.reference_size) != held) ++index;
    return formatted("element {}", index);
}

inline std::string describe_object(thread& self, const object* described) {
    const std::string name =
        is_mirror(described) ? "class " + name_of(jdk::class_of_mirror(self, described)) : name_of(class_of(described));
    return modified_utf8::from_utf8(name);
}

inline const root_group& group_of(const named_roots& roots, const object* first) {
    return *std::ranges::find_if(roots.groups, [&](const root_group& each) {
        return std::ranges::find(each.objects, first) != each.objects.end();
    });
}

VMKIT_DECL std::string describe_chain_to(thread& self, object* class_loader) {
    named_roots roots = name_roots(self);
    std::vector<const object*> chain = chain_search{self, roots}.run(class_loader);
    if (chain.empty()) {  // Only now, since its short chains would hide the leak that made a compiler see the class.
        roots.groups = {classes_in_running_code(self.vm)};
        chain = chain_search{self, roots}.run(class_loader);
    }
    if (chain.empty()) return {};

    std::string text = group_of(roots, chain.front()).name;
    const field* const first = text.empty() ? static_field_holding(self, chain[0], chain[1]) : nullptr;
    if (first != nullptr) text = formatted("the static field {}.{}", first->holder->external_name(), first->name());
    if (text.empty()) text = "a class that stays loaded";
    for (std::size_t index = first != nullptr ? 1 : 0; index + 1 != chain.size(); ++index) {
        const object* const holder = chain[index];
        text +=
            formatted("\n  -> {}, {}", describe_object(self, holder), describe_link(self, holder, chain[index + 1]));
    }
    return formatted("{}\n  -> the loader {}", text, jdk::loader_of(self, class_loader).name_and_id());
}

}  // namespace vmkit::embed::plugins
