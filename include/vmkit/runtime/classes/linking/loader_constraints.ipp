#pragma once

#include <vmkit/runtime/classes/linking/loader_constraints.hpp>
#include <vmkit/runtime/classes/loader.hpp>

namespace vmkit::classes {

/// Only the boot and platform loaders define classes in `java.*`, and they share no package, so all loaders agree.
inline bool is_beyond_dispute(std::string_view class_name) { return class_name.starts_with("java/"); }

/// Removes from a descriptor all up to the next class name that needs a constraint. Returns that name, or nothing.
inline std::string_view take_disputable_name(std::string_view& descriptor) {
    for (std::size_t start = descriptor.find('L'); start != descriptor.npos; start = descriptor.find('L')) {
        const std::size_t end = descriptor.find(';', start);
        const std::string_view name = descriptor.substr(start + 1, end - start - 1);
        descriptor.remove_prefix(end + 1);
        if (!is_beyond_dispute(name)) return name;
    }
    return {};
}

VMKIT_DECL bool loader_constraints::can_constrain(std::string_view descriptor) {
    return !take_disputable_name(descriptor).empty();
}

VMKIT_DECL std::string_view loader_constraints::impose(std::string_view descriptor, loader& one, loader& other) {
    loader& first = one.is_reflection_loader() ? *one.parent() : one;
    loader& second = other.is_reflection_loader() ? *other.parent() : other;
    if (&first == &second) return {};
    for (;;) {
        const std::string_view name = take_disputable_name(descriptor);
        if (name.empty() || !impose_on_name(name, first, second)) return name;
    }
}

VMKIT_DECL bool loader_constraints::impose_on_name(std::string_view name, loader& one, loader& other) {
    const std::lock_guard lock{mutex_};
    const java_class* const known = one.find_class(name);
    if (known != nullptr && known == other.find_class(name)) return true;

    const auto agreement_of = [&](loader& party) {
        if (java_class* const loaded = party.find_class(name)) {
            return std::make_shared<agreement>(agreement{nullptr, loaded});
        }
        std::shared_ptr<agreement>& member = agreements_[{&party, std::string{name}}];
        if (!member) member = std::make_shared<agreement>();
        return root_of(member);
    };
    std::shared_ptr<agreement> larger = agreement_of(one);
    std::shared_ptr<agreement> smaller = agreement_of(other);
    if (larger == smaller) return true;
    if (larger->type != nullptr && smaller->type != nullptr && larger->type != smaller->type) return false;
    if (larger->size < smaller->size) std::swap(larger, smaller);
    if (larger->type == nullptr) larger->type = smaller->type;
    larger->size += smaller->size;
    smaller->merged_into = larger;
    return true;
}

VMKIT_DECL java_class& loader_constraints::record(loader& initiating, java_class& type) {
    if (is_beyond_dispute(type.name())) return initiating.record_class(type);
    const std::lock_guard lock{mutex_};
    const auto member = agreements_.find({&initiating, std::string{type.name()}});
    if (member == agreements_.end()) return initiating.record_class(type);

    agreement& agreed = *root_of(member->second);
    if (agreed.type != nullptr && agreed.type != &type) return *agreed.type;
    agreed.type = &initiating.record_class(type);
    agreements_.erase(member);
    return type;
}

VMKIT_DECL java_class* loader_constraints::agreed_class(loader& initiating, std::string_view name) {
    if (is_beyond_dispute(name)) return nullptr;
    const std::lock_guard lock{mutex_};
    const auto member = agreements_.find({&initiating, std::string{name}});
    return member == agreements_.end() ? nullptr : root_of(member->second)->type;
}

VMKIT_DECL void loader_constraints::forget_dying() {
    std::erase_if(agreements_, [](const auto& entry) { return entry.first.first->owner().is_dying(); });
    for (const auto& entry : agreements_) {
        agreement& agreed = *root_of(entry.second);
        if (agreed.type != nullptr && agreed.type->owner->is_dying()) agreed.type = nullptr;
    }
}

VMKIT_DECL auto loader_constraints::root_of(const std::shared_ptr<agreement>& member)
    -> const std::shared_ptr<agreement>& {
    const std::shared_ptr<agreement>* root = &member;
    while ((*root)->merged_into) root = &(*root)->merged_into;
    return *root;
}

}  // namespace vmkit::classes
