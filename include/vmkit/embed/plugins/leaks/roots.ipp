#pragma once

#include <utility>

#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/plugins/leaks/roots.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/continuations/registry.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/ports/speculation.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::embed::plugins {

/// With this as the young generation, no root is struck off a list that the next young collection needs.
inline constexpr address_range all_young{0, ~address{0}};

/// Frames leave them on the owners of their classes.
inline void clear_reached_marks(const runtime& vm) {
    vm.classes->visit_roots(root_scope::everything, all_young, [](root_cell&) {});
}

class root_namer {
public:
    explicit root_namer(thread& self) : self_{self}, vm_{self.vm} {}

    named_roots run() {
        vm_.threads->for_each([this](thread& each) { add_thread(each); });
        add_continuations();
        const adder add_handle = group("a C++ handle");
        vm_.embedded->visit_roots([&](object* held) { add_handle(load_weak_root(self_, held)); });
        vm_.globals->strong.visit(group("a JNI global reference"));
        add_lasting_classes();
        add_metadata();
        vm_.jdk->visit_roots(group("an error that the VM keeps in reserve"));
        return std::move(found_);
    }

private:
    /// Adds to the newest group.
    struct adder {
        named_roots& to;
        void operator()(object* held) const { to.groups.back().objects.push_back(held); }
    };

    const adder& group(std::string name) {
        found_.groups.push_back({std::move(name)});
        return add_;
    }

    void add_frame(const std::string& owner, const method& running) {
        const java_class& holder = *running.holder;
        if (!holder.can_be_unloaded()) return;
        group(formatted("{}, which is in {}.{}", owner, holder.external_name(), running.name()))(holder.mirror());
    }

    void add_thread(thread& its) {
        const object* const name =
            its.java_thread ? jdk::get_field(self_, its.java_thread, "name").reference() : nullptr;
        const std::string title = formatted("the running thread \"{}\"", name ? jdk::text_of(self_, name) : "");
        for (stack_walk walk{its}; walk; ++walk) add_frame(title, walk.running());
        if (its.java_thread != nullptr) {
            group(title)(its.java_thread);
            group("a thread-local of " + title);
            for (const std::string_view map : {"threadLocals", "inheritableThreadLocals"}) {
                add_(jdk::get_field(self_, its.java_thread, map).reference());
            }
        }
        its.handles->visit(group("a JNI local reference of " + title));
        its.held_locks.visit_roots(group("a monitor that is held by " + title));
        visit_frame_roots(its, group("a variable of " + title));
        add_(its.exception);
        for (const rooted* each = its.newest_root; each != nullptr; each = each->older) add_(each->get());
    }

    void add_continuations() {
        const std::string title = "a suspended continuation";
        vm_.continuations->for_each_position([&](frame::frame_position at) { add_frame(title, *at.running); });
        vm_.continuations->visit_roots(root_scope::everything, all_young, group(title));
    }

    void add_lasting_classes() {
        const loader* const system = state_of(vm_).system_loader.load();
        group("");
        vm_.classes->for_each_class([&](const java_class& type) {
            const bool stays = !type.can_be_unloaded() || (type.defining_loader == system && !type.is_hidden);
            if (stays && type.mirror_cell != nullptr) add_(type.mirror());
        });
    }

    /// Asks as a collector does. The registry looks each holder up just before it visits that holder's roots.
    void add_metadata() {
        clear_reached_marks(vm_);
        vm_.classes->visit_roots(root_scope::unloading, all_young, group("a constant of a class that stays loaded"));
        vm_.classes->visit_reached_metadata([](object*) -> object* { return nullptr; }, [](root_cell&) {});  // Pinned.

        std::vector<object*>* held = nullptr;
        const auto note_holder = [&](object* holder) {
            held = &found_.metadata[holder];
            return holder;
        };
        vm_.classes->visit_reached_metadata(note_holder, [&](root_cell& cell) {
            if (held != nullptr) held->push_back(cell);
        });
    }

    thread& self_;
    runtime& vm_;
    named_roots found_;
    const adder add_{found_};
};

VMKIT_DECL named_roots name_roots(thread& self) { return root_namer{self}.run(); }

VMKIT_DECL root_group classes_in_running_code(const runtime& vm) {
    root_group found{"the machine code of a method that is still running"};
    if (vm.code->speculating == nullptr) return found;
    clear_reached_marks(vm);
    vm.code->speculating->visit_roots(root_scope::unloading, all_young, [](root_cell&) {});
    vm.classes->for_each_class([&](const java_class& type) {
        if (type.can_be_unloaded() && type.owner_reached->load()) found.objects.push_back(type.mirror());
    });
    return found;
}

}  // namespace vmkit::embed::plugins
