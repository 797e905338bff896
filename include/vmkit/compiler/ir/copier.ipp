#pragma once

#include <algorithm>

#include <vmkit/compiler/ir/copier.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {

namespace copying {

/// For a state's entries or an object's members. Gives the same span if nothing in it has an image.
template <class Holder>
std::span<Holder> with_images(graph& within, const copier& images, std::span<Holder> holders) {
    const auto stays = [&](const Holder& each) { return &images.image_of(*each.held) == each.held; };
    if (std::all_of(holders.begin(), holders.end(), stays)) return holders;
    const std::span<Holder> copies = within.make_array<Holder>(holders.size());
    std::copy(holders.begin(), holders.end(), copies.begin());
    for (Holder& each : copies) each.held = &images.image_of(*each.held);
    return copies;
}

}  // namespace copying

VMKIT_DECL node& copier::image_of(node& original) const {
    const auto found = nodes_.find(&original);
    return found != nodes_.end() ? *found->second : original;
}

VMKIT_DECL node& copier::copy(node& original) {
    node& made = graph_.make_node(original, original.inputs);
    for (node*& input : made.inputs) input = &image_of(*input);
    made.state = copy(original.state);
    made.removed = copy(original.removed);
    substitute(original, made);
    return made;
}

/// Recurses as deep as calls are inlined.
VMKIT_DECL frame_state* copier::copy(frame_state* original) {
    if (original == nullptr) return nullptr;
    if (const auto known = states_.find(original); known != states_.end()) return known->second;
    frame_state image = *original;
    image.caller = copy(original->caller);
    image.values = copying::with_images(graph_, *this, original->values);
    const bool is_same = image.caller == original->caller && image.values.data() == original->values.data();
    return states_[original] = is_same ? original : &graph_.make<frame_state>(image);
}

VMKIT_DECL std::span<object_state> copier::copy(std::span<object_state> original) {
    if (original.empty()) return {};
    const std::span<object_state> copies = graph_.make_array<object_state>(original.size());
    std::copy(original.begin(), original.end(), copies.begin());
    for (object_state& each : copies) each.members = copying::with_images(graph_, *this, each.members);
    return copies;
}

VMKIT_DECL void copier::copy(std::span<block* const> originals, double frequency_factor) {
    for (const block* const each : originals) blocks_[each] = &graph_.add_block(each->frequency * frequency_factor);
    for (const block* const each : originals) {
        block& image = image_of(*each);
        image.keys = each->keys;
        for (node* const phi : each->phis) {
            if (nodes_.contains(phi)) continue;
            image.phis.push_back(&copy(*phi));
            image.phis.back()->owner = &image;
        }
        for (node* const member : each->nodes) {
            if (!nodes_.contains(member)) image.append(copy(*member));
        }
        for (const block* const next : each->successors) {
            image.successors.push_back(next != originals.front() && blocks_.contains(next) ? &image_of(*next)
                                                                                           : nullptr);
        }
        if (each == originals.front()) continue;
        for (const block* const source : each->predecessors) image.predecessors.push_back(&image_of(*source));
    }
}

}  // namespace vmkit::compiler::ir
