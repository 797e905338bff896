#pragma once

#include <bit>
#include <utility>

#include <vmkit/runtime/continuations/continuation.hpp>
#include <vmkit/runtime/continuations/registry.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>

namespace vmkit {

VMKIT_DECL continuation*& continuation_registry::list_of(const continuation& member) {
    return member.is_settled_ ? settled_ : unsettled_;
}

VMKIT_DECL void continuation_registry::link(continuation& member) {
    continuation*& first = list_of(member);
    member.previous_ = nullptr;
    member.next_ = first;
    if (first != nullptr) first->previous_ = &member;
    first = &member;
}

VMKIT_DECL void continuation_registry::unlink(continuation& member) {
    (member.previous_ != nullptr ? member.previous_->next_ : list_of(member)) = member.next_;
    if (member.next_ != nullptr) member.next_->previous_ = member.previous_;
}

VMKIT_DECL void continuation_registry::set_settled(continuation& member, bool is_settled) {
    unlink(member);
    member.is_settled_ = is_settled;
    link(member);
}

VMKIT_DECL void continuation_registry::add(continuation& added) {
    const std::lock_guard lock{mutex_};
    locks.prepare();
    link(added);
    ++count_;
}

VMKIT_DECL void continuation_registry::remove(continuation& removed) {
    const std::lock_guard lock{mutex_};
    unlink(removed);
    --count_;
}

VMKIT_DECL void continuation_registry::unsettle(continuation& changing) {
    const std::lock_guard lock{mutex_};
    set_settled(changing, false);
}

VMKIT_DECL std::size_t continuation_registry::unsettled_count() {
    const std::lock_guard lock{mutex_};
    std::size_t count = 0;
    for (const continuation* each = unsettled_; each != nullptr; each = each->next_) ++count;
    return count;
}

VMKIT_DECL void continuation_registry::note_positions(continuation& member) {
    member.frames_.for_each([this](frame& each) { positions_.insert(std::bit_cast<std::uint64_t>(each.position())); });
}

VMKIT_DECL bool continuation_registry::visit_member(continuation& member, root_visitor visit) {
    bool holds_young = false;
    const auto visit_and_look = [&](root_cell& cell) {
        visit(cell);
        holds_young |= young_.contains(address_of(cell));
    };
    if (member.java_thread_ != nullptr) visit_and_look(member.java_thread_);
    member.frames_.for_each([&](frame& each) { visit_frame_roots(vm_, each, visit_and_look); });
    return holds_young;
}

VMKIT_DECL void continuation_registry::visit_roots(root_scope scope, address_range young, root_visitor visit) {
    const std::lock_guard lock{mutex_};
    const bool is_minor = scope == root_scope::young;
    if (is_minor && (young.begin != young_.begin || young.end != young_.end)) {
        young_ = young;
        while (settled_ != nullptr) set_settled(*settled_, false);
    }
    if (scope == root_scope::unloading) positions_.clear();

    // Each list is visited as it is now, since members change lists on the way.
    continuation* const were_settled = settled_;
    for (continuation* next = unsettled_; next != nullptr;) {
        continuation& each = *std::exchange(next, next->next_);
        // A pass over `everything` need not be a collection's, so it ages nothing.
        const bool may_hold_young = visit_member(each, visit) || scope == root_scope::everything;
        if (may_hold_young || each.state() == continuation::stage::running) continue;
        note_positions(each);
        set_settled(each, true);
    }
    if (is_minor) return;
    for (continuation* next = were_settled; next != nullptr;) {
        continuation& each = *std::exchange(next, next->next_);
        if (visit_member(each, visit)) {
            set_settled(each, false);
        } else if (scope == root_scope::unloading) {
            note_positions(each);
        }
    }
}

VMKIT_DECL void continuation_registry::for_each_position(function_ref<void(frame::frame_position)> visit) {
    const std::lock_guard lock{mutex_};
    for (continuation* each = unsettled_; each != nullptr; each = each->next_) note_positions(*each);
    for (const std::uint64_t position : positions_) visit(std::bit_cast<frame::frame_position>(position));
}

}  // namespace vmkit
