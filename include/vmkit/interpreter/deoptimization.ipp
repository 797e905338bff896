#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <vector>

#include <vmkit/code/body.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/interpreter/deoptimization.hpp>
#include <vmkit/interpreter/runtime_calls.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/frames/site_format.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::interpreter {

namespace deoptimization {

using source = sites::source_reader::result;

/// The objects that a site's code never allocated. Their members are read at once, and kept current until they are
/// made.
class removed_objects {
public:
    explicit removed_objects(thread& self) : self_{self}, outer_{self.handles->push_scope()} {}
    removed_objects(const removed_objects&) = delete;
    removed_objects& operator=(const removed_objects&) = delete;
    ~removed_objects() { self_.handles->pop_scope(outer_); }

    /// Throws std::bad_alloc.
    void read(sites::record start, const sites::source_reader& sources) {
        sites::reader in{start};
        in.link();
        objects_.resize(in.number());
        for (description& each : objects_) {
            const std::size_t kind = in.number();
            each.form = static_cast<sites::object_form>(kind % sites::object_forms);
            each.site = static_cast<allocation_site>(kind / sites::object_forms);
            if (each.form != sites::object_form::existing) each.type = &in.pointee<java_class>();
            if (each.form == sites::object_form::array) each.length = static_cast<std::int32_t>(in.number());
            each.lock_count = in.number();
            each.members.resize(in.number());
            for (member& part : each.members) {
                part.offset = in.number();
                part.type = static_cast<basic_type>(in.number());
                part.held = sources.read(in);
                if (part.type == basic_type::reference) part.cell = self_.handles->add(part.held.found.reference());
            }
        }
    }

    /// All are allocated before any is filled, since they may refer to each other.
    void make() {
        for (description& each : objects_) each.made = self_.handles->add(allocate(each));
        for (const description& each : objects_) {
            if (each.form == sites::object_form::box || each.form == sites::object_form::existing) continue;
            for (const member& part : each.members) store_value(self_, *each.made, part.offset, part.type, of(part));
        }
        for (const description& each : objects_) {
            for (std::size_t i = 0; i < each.lock_count; ++i) enter_monitor(self_, *each.made);
        }
        // Their constructors' fences went with them.
        std::atomic_thread_fence(std::memory_order_release);
    }

    object* operator[](std::size_t index) const { return *objects_[index].made; }

private:
    struct member {
        std::size_t offset = 0;
        basic_type type{};
        source held;
        root_cell* cell = nullptr;
    };

    struct description {
        java_class* type = nullptr;
        sites::object_form form{};
        allocation_site site = no_allocation_site;
        std::int32_t length = 0;
        std::size_t lock_count = 0;
        std::vector<member> members;
        root_cell* made = nullptr;
    };

    value of(const member& part) const {
        if (part.held.object != sites::source_reader::no_object) return (*this)[part.held.object];
        return part.cell != nullptr ? value{*part.cell} : part.held.found;
    }

    object* allocate(const description& wanted) {
        if (wanted.form == sites::object_form::existing) return *wanted.members.front().cell;
        if (wanted.form == sites::object_form::instance) return allocate_instance(self_, *wanted.type, wanted.site);
        if (wanted.form == sites::object_form::array)
            return allocate_array(self_, *wanted.type, wanted.length, wanted.site);
        const std::string_view primitive = wanted.type->declared_field("value")->descriptor();
        const std::string descriptor = formatted("({})L{};", primitive, wanted.type->name());
        const value boxed = wanted.members.empty() ? value{} : wanted.members.front().held.found;
        return call(self_, *wanted.type->declared_method("valueOf", descriptor), {boxed}).reference();
    }

    thread& self_;
    local_handles::mark outer_;
    std::vector<description> objects_;
};

/// The interpreter's frames for a site. They overlap the optimised frame, so everything is read before any is written.
class frames {
public:
    frames(frame& root, const sites::site& at, const sites::source_reader& sources) : root_{root} {
        sites::record values = at.values;
        for (sites::record next = at.scope; next != nullptr; next = scopes_.back().position.caller) {
            sites::reader in{values};
            values = in.link();
            scopes_.push_back({sites::scope::read(next, *root.position().running), in});
        }
        address place = address_of(&root);
        for (auto each = scopes_.rbegin(); each != scopes_.rend(); ++each) {
            each->place = pointer_at<frame>(place);
            for (std::size_t count = each->values.number(); count != 0; --count) {
                value* const slot = &each->place->slot(each->values.signed_number());
                registers_.push_back({each->position.running, slot, sources.read(each->values)});
            }
            place -= each->position.running->body->frame_size + sizeof(frame);
        }
    }

    void for_each_value(auto visit) const {
        for (const assignment& each : registers_) visit(*each.running, each.held.found);
    }

    /// Removed objects are null so far, so a collection can walk the frames.
    void write(thread& self) {
        frame* caller = nullptr;
        for (auto each = scopes_.rbegin(); each != scopes_.rend(); ++each) {
            frame& made = *each->place;
            const code::body& body = *each->position.running->body;
            if (caller != nullptr) made = {caller, 0};
            made.position() = {each->position.running, each->position.pc};
            std::fill_n(made.arguments(), body.argument_count, value{});
            std::fill_n(&made.slot(frame::position_slot - body.register_count), body.register_count, value{});
            caller = &made;
        }
        for (const assignment& each : registers_) *each.slot = each.held.found;
        set_top_frame(self, *scopes_.front().place);
    }

    void write(const removed_objects& made) {
        for (const assignment& each : registers_) {
            if (each.held.object != sites::source_reader::no_object) *each.slot = made[each.held.object];
        }
    }

    void abandon(thread& self) {
        for (const scope& each : scopes_) {
            const code::body& body = *each.position.running->body;
            const code::origin thrower = body.origin_of(each.position.pc);
            for (const code::handler& candidate : body.handlers()) {
                if (candidate.catch_type_index != 0 || !candidate.covers(thrower)) continue;
                object* const locked = unlocked_by(*each.place, body.start + candidate.offset);
                if (locked != nullptr && holds_monitor(self, locked)) exit_monitor(self, locked);
            }
        }
        discard_frame(self, root_);
    }

private:
    struct scope {
        sites::scope position;
        sites::reader values;
        frame* place = nullptr;
    };

    struct assignment {
        const method* running;
        value* slot;
        source held;
    };

    template <class Op>
    static const Op* take(code::code_pointer& pc) {
        if (code::instruction_at<code::header>(pc).opcode() != code::opcode_of<Op>) return nullptr;
        return &code::instruction_at<Op>(std::exchange(pc, pc + sizeof(Op)));
    }

    /// The object whose monitor a handler starts by exiting, as those of `synchronized` do.
    static object* unlocked_by(frame& running, code::code_pointer pc) {
        if (const auto* caught = take<code::op::catch_exception>(pc)) running.slot(caught->result.slot) = nullptr;
        while (const auto* copy = take<code::op::move<code::reference>>(pc)) {
            running.slot(copy->result.slot) = running.slot(copy->source.slot);
        }
        const auto* exit = take<code::op::monitor_exit>(pc);
        return exit != nullptr ? running.slot(exit->source.slot).reference() : nullptr;
    }

    frame& root_;
    /// The innermost first.
    boost::container::small_vector<scope, 16> scopes_;
    boost::container::small_vector<assignment, 64> registers_;
};

}  // namespace deoptimization

VMKIT_DECL const java_class* resolved_class(const java_class& from, std::uint16_t index) {
    const std::atomic<std::uint32_t>* const words = from.linkage->resolved.acquire();
    const std::uint32_t word = words != nullptr ? words[index].load(std::memory_order_acquire) : 0;
    return word % 2 == 0 ? pointer_at<java_class>(word) : nullptr;
}

VMKIT_DECL bool deoptimize(thread& self, frame& optimized, const value* registers, std::string_view reason) noexcept {
    events::announce(self.vm,
                     [&] { return events::deoptimization{events::name_of(*optimized.position().running), reason}; });
    const sites::site at = sites::site_of(optimized);
    const sites::source_reader sources{optimized, registers};
    deoptimization::frames rebuilt{optimized, at, sources};
    if (at.objects == nullptr) {
        rebuilt.write(self);
        return true;
    }
    deoptimization::removed_objects objects{self};
    bool are_frames_written = false;
    try {
        objects.read(at.objects, sources);
        rebuilt.write(self);
        are_frames_written = true;
        objects.make();
    } catch (...) {
        if (!are_frames_written) rebuilt.write(self);
        make_exception_pending(self);
        rebuilt.abandon(self);
        return false;
    }
    rebuilt.write(objects);
    return true;
}

VMKIT_DECL void for_each_value_at_call(frame& optimized, function_ref<void(const method&, value)> visit) {
    const sites::site at = sites::site_of(optimized);
    deoptimization::frames{optimized, at, sites::source_reader{optimized, nullptr}}.for_each_value(visit);
}

VMKIT_DECL bool may_catch(frame& optimized, const object* exception) {
    for (sites::record next = sites::site_of(optimized).scope; next != nullptr;) {
        const sites::scope each = sites::scope::read(next, *optimized.position().running);
        next = each.caller;
        const code::body& body = *each.running->body;
        if (body.handler_count == 0) continue;
        const code::origin thrower = body.origin_of(each.pc);
        for (const code::handler& candidate : body.handlers()) {
            if (!candidate.covers(thrower)) continue;
            if (candidate.catch_type_index == 0) return true;
            const java_class* caught = resolved_class(*each.running->holder, candidate.catch_type_index);
            if (caught == nullptr || is_instance(exception, *caught)) return true;
        }
    }
    return false;
}

VMKIT_DECL void discard_frame(thread& self, frame& discarded) {
    discarded.position().pc = nullptr;
    std::fill_n(discarded.arguments(), discarded.position().running->argument_count, value{});
    set_top_frame(self, discarded);
}

}  // namespace vmkit::interpreter
