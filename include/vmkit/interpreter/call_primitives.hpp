#pragma once

#include <vmkit/code/ops/calls.hpp>
#include <vmkit/interpreter/object_primitives.hpp>
#include <vmkit/interpreter/runtime_calls.hpp>
#include <vmkit/interpreter/warm_up.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::interpreter {

/// Calls and loops, which count and fill inline caches if there is a compiler to use that. If there is none but the VM
/// `Fuses`, they count only until the method is warm. A call that was not inlined in its handler would force the
/// interpreter's registers into memory.
template <class Heap, class Locks, bool Profiles, bool Fuses>
class call_primitives {
public:
    using call_site = code::call_site;

    explicit call_primitives(activation now) : now_{now} {}

    [[gnu::always_inline]] flow call_direct(const call_site& site) {
        return call(site, at_low_address<method>(site.target));
    }

    [[gnu::always_inline]] flow call_by_vtable(const call_site& site) {
        method& target = *receiver_class(site).vtable()[site.target];
        remember(site, &target, [&target] { return target.holder.get(); });
        return call(site, target);
    }

    [[gnu::always_inline]] flow call_by_selector(const call_site& site) {
        const java_class& type = receiver_class(site);
        remember(site, &type, [&type] { return &type; });
        return call_selected(site, type, site.target);
    }

    [[gnu::always_inline]] flow call_handle(const call_site& site) {
        const method_handle_fields& fields = now_.self.vm.handle_fields;
        const reference form = load_field(now_.read(site.receiver()), fields.form);
        return call(site, method_of(load_field(form, fields.form_entry)));
    }

    [[gnu::always_inline]] flow call_member(const call_site& site) {
        return call(site, method_of(now_.read(site.member_name())));
    }

    [[gnu::always_inline]] flow call_virtual_member(const call_site& site) {
        const reference member = now_.read(site.member_name());
        const auto selector = member->template at<std::uint32_t>(now_.self.vm.handle_fields.member_selector);
        if (selector != 0) return call_selected(site, receiver_class(site), selector);
        method& named = method_of(member);
        if (named.vtable_index == method::not_virtual) return call(site, named);
        return call(site, *receiver_class(site).vtable()[named.vtable_index]);
    }

    template <class T>
    flow call_builtin(code::out<T> result, address function) {
        now_.fp->position().pc = now_.pc;
        const runtime_result outcome = run_builtin(now_.self, *now_.fp, reinterpret_cast<builtin>(function));
        if (outcome.leaves) return now_.leave(exit_reason::thrown);
        return now_.write(result, outcome.result.as<T>());
    }

    flow return_from(code::in<code::any> source) {
        const value result = now_.fp->slot(source.slot);
        if (now_.fp->return_address != 0) return now_.leave(exit_reason::returned, result.bits());
        pop_frame();
        // A VarHandle call may drop the result that its target returns.
        if (const code::reg slot = code::instruction_at<code::reg>(now_.pc); slot != code::no_register) [[likely]] {
            now_.fp->slot(slot) = result;
        }
        return now_.jump({sizeof(code::reg)});
    }

    flow return_from() {
        if (now_.fp->return_address != 0) return now_.leave(exit_reason::returned, 0);
        pop_frame();
        return now_.jump({sizeof(code::reg)});
    }

    flow start_iteration() {
        const bool must_poll = address_of(now_.fp) < now_.self.stack_limit.load(std::memory_order_relaxed);
        if (must_poll || count_down(*now_.fp->position().running, 1)) [[unlikely]] {
            return now_.leave(exit_reason::back_edge);
        }
        return flow::next;
    }

private:
    const java_class& receiver_class(const call_site& site) const {
        return static_cast<const java_class&>(Heap::object_format.shape_of(now_.read(site.receiver())));
    }

    reference load_field(reference holder, std::uint32_t offset) {
        using objects = object_primitives<Heap, Locks>;
        return objects{now_}.load(code::stored_as<reference>{}, objects::field(holder, offset));
    }

    method& method_of(reference member_name) const {
        return *member_name->at<low_ptr<method>>(now_.self.vm.handle_fields.member_method);
    }

    /// Compiled code embeds what a site has seen, so it sees only what lives as long as the caller does.
    void remember(const call_site& site, const void* found, auto its_class) {
        if constexpr (Profiles) {
            const std::atomic_ref seen{site.seen};
            const std::uint32_t before = seen.load(std::memory_order_relaxed);
            const auto now = static_cast<std::uint32_t>(address_of(found));
            if (before == now || before == call_site::polymorphic) [[likely]] {
                return;
            }
            const java_class& type = *its_class();
            const bool lasts = !type.can_be_unloaded() || type.owner == now_.fp->position().running->holder->owner;
            seen.store(before == 0 && lasts ? now : call_site::polymorphic, std::memory_order_relaxed);
        }
    }

    static bool count_down(method& running, int32 weight) {
        if constexpr (Profiles || Fuses) {
            const int32 before = running.countdown.load(std::memory_order_relaxed);
            if (!Profiles && before > warm_up_countdown) [[likely]] {
                return false;
            }
            running.countdown.store(before - weight, std::memory_order_relaxed);
            return before - weight < 0;
        }
        return false;
    }

    [[gnu::always_inline]] flow call_selected(const call_site& site, const java_class& type, std::uint32_t selector) {
        const type_cache::entry known = type.cache.find(selector);
        if (!now_.check(known.key != 0, exit_reason::selector_miss, address_of(&type), selector)) return flow::leave;
        return call(site, at_low_address<method>(known.answer));
    }

    [[gnu::always_inline]] void push_frame(const call_site& site, method& target) {
        auto* callee = reinterpret_cast<frame*>(&now_.fp->slot(site.callee_frame));
        const code::in<code::any>* from = site.padded_arguments().data();
        value* to = callee->arguments();
        const auto pass = [&] { *to++ = now_.fp->slot(from++->slot); };
        for (unsigned i = 0; i < call_site::least_arguments; ++i) pass();
        for (unsigned pairs = site.extra_pairs; pairs != 0; --pairs) {
            pass();
            pass();
            asm volatile("");  // The loop is too short to be worth unrolling.
        }
        now_.fp->position().pc = pointer_at<std::byte>(address_of(from));
        *callee = {now_.fp, 0};
        callee->position() = {&target, nullptr};
        now_.fp = callee;
    }

    void pop_frame() {
        now_.fp = now_.fp->caller;
        now_.pc = &*now_.fp->position().pc;
    }

    [[gnu::always_inline]] flow call(const call_site& site, method& target) {
        push_frame(site, target);
        now_.pc = nullptr;
        if (Profiles && target.is_compiled.load(std::memory_order_relaxed)) {
            return now_.leave(exit_reason::calls_machine_code);
        }
        // Signed, since the size of an untranslated method's frame is more than a low stack's address.
        const auto lowest =
            static_cast<std::intptr_t>(address_of(now_.fp) - target.frame_size.load(std::memory_order_acquire));
        if (lowest < static_cast<std::intptr_t>(now_.self.stack_limit.load(std::memory_order_relaxed)) ||
            count_down(target, call_weight)) [[unlikely]] {
            return now_.leave(exit_reason::method_entry);
        }
        now_.pc = &*target.start;
        return flow::moved;
    }

    activation now_;
};

}  // namespace vmkit::interpreter
