#pragma once

#include <algorithm>
#include <atomic>

#include <vmkit/compiler/baseline/inliner.hpp>
#include <vmkit/compiler/x64/baseline/cache_probes.hpp>
#include <vmkit/compiler/x64/baseline/objects.hpp>
#include <vmkit/compiler/x64/baseline/profile_counters.hpp>
#include <vmkit/compiler/x64/object_headers.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::compiler::x64::one_pass {

/// The primitives for calls.
class calls {
public:
    calls(assembler& out, const scope_cursor& position, const environment& around, register_cache& registers,
          exit_table& exits, cache_probes& probes, profile_counters& counters, call_inliner& inlining)
        : code_{out},
          scope_{position},
          around_{around},
          registers_{registers},
          exits_{exits},
          probes_{probes},
          counters_{counters},
          inlining_{inlining} {}

    using call_site = code::call_site;

    flow call_direct(const call_site& site) { return call_known(site, *pointer_at<method>(site.target)); }

    flow call_by_vtable(const call_site& site) {
        const operand receiver = registers_.read(site.receiver());
        counters_.count_receiver(receiver, around_.heap.layout);
        if (const java_class* exact = registers_.facts_of(receiver).exact_class)
            return call_known(site, *exact->vtable()[site.target]);
        load_class(code_, around_.heap.layout, rax, registers_.gpr(receiver));
        const RegExp selected = rax + sizeof(java_class) + sizeof(low_ptr<method>) * site.target;
        // Unless the callee is inlined, an inline cache would save nothing over the vtable.
        if (const auto* const cached = seen<method>(site); cached != nullptr && inlining_.would_inline(site, *cached)) {
            code_.cmp(dword[code_.low(selected)], low_ptr{cached}.bits());
            leave_unless_equal();
            return call_known(site, *cached);
        }
        code_.mov(eax, dword[code_.low(selected)]);
        return call_selected(site);
    }

    flow call_by_selector(const call_site& site) {
        const operand receiver = registers_.read(site.receiver());
        counters_.count_receiver(receiver, around_.heap.layout);
        const java_class* const exact = registers_.facts_of(receiver).exact_class;
        const java_class* const cached = exact != nullptr ? exact : seen<java_class>(site);
        if (const std::uint32_t target = cached != nullptr ? cached->cache.find(site.target).answer : 0) {
            if (exact == nullptr) {
                compare_class(code_, around_.heap.layout, registers_.gpr(receiver), cached, rax);
                leave_unless_equal();
            }
            registers_.learn(receiver, {true, cached});
            return call_known(site, *pointer_at<method>(target));
        }
        load_class(code_, around_.heap.layout, rcx, registers_.gpr(receiver));
        probes_.look_up(site.target);
        return call_selected(site);
    }

    flow call_handle(const call_site& site) {
        load_reference(code_, around_, rdx, registers_.gpr(registers_.read(site.receiver())) + handles().form);
        load_reference(code_, around_, rcx, rdx + handles().form_entry);
        code_.mov(eax, dword[rcx + handles().member_method]);
        return call_selected(site);
    }

    flow call_member(const call_site& site) {
        code_.mov(eax, dword[registers_.gpr(registers_.read(site.member_name())) + handles().member_method]);
        return call_selected(site);
    }

    flow call_virtual_member(const call_site& site) {
        const Reg64 name = registers_.gpr(registers_.read(site.member_name()));
        Label by_selector;
        Label found;
        load_class(code_, around_.heap.layout, rcx, registers_.gpr(registers_.read(site.receiver())));
        code_.mov(edx, dword[name + handles().member_selector]);
        code_.test(edx, edx);
        code_.jnz(by_selector);
        code_.mov(eax, dword[name + handles().member_method]);
        code_.mov(edx, dword[code_.metadata(rax, &method::vtable_index)]);
        code_.cmp(edx, method::not_virtual);
        code_.je(found);
        code_.mov(eax, dword[code_.low(rcx + rdx * sizeof(low_ptr<method>) + sizeof(java_class))]);
        code_.jmp(found);
        code_.L(by_selector);
        probes_.look_up({});
        code_.L(found);
        return call_selected(site);
    }

    template <class T>
    flow call_builtin(code::out<T> result, address function) {
        code_.mov(rdx, function);
        call_from_frames([&] { return exits_.stub(&stub_table::call_builtin); });
        return take_result(result.slot, std::same_as<T, reference>);
    }

    /// From here on the caller's frame is as it is while a callee runs.
    void enter_call(const call_site& site) {
        scope_->pc = pointer_at<std::byte>(address_of(&site.result()));
        registers_.prune(registers_.state, scope_->index + 1, site.result());
    }

    /// From rax.
    flow take_result(code::reg result, bool is_reference, facts known = {}) {
        if (result == code::no_register) return flow::next;
        registers_.release_registers();
        const Reg64 taken = registers_.new_gpr();
        code_.mov(taken, rax);
        return registers_.assign_result(result, in_register(taken, known), false, is_reference);
    }

    /// The most arguments that any call passes, which lie at the bottom of the frame.
    std::size_t longest_call() const { return longest_call_; }

private:
    const method_handle_fields& handles() const { return around_.vm.handle_fields; }

    template <class T>
    static const T* seen(const call_site& site) {
        const std::uint32_t cached = std::atomic_ref{site.seen}.load(std::memory_order_relaxed);
        return cached == call_site::polymorphic ? nullptr : pointer_at<const T>(cached);
    }

    void leave_unless_equal() { code_.jne(exits_.exit_to_interpreter(exit_kind::inline_cache_miss), near); }

    flow call_known(const call_site& site, const method& callee) {
        if (inlining_.would_inline(site, callee)) return inlining_.inline_call(site, callee);
        code_.mov(eax, low_ptr{&callee}.bits());
        return call_selected(site);
    }

    /// The method is in eax.
    [[gnu::noinline]] flow call_selected(const call_site& site) {
        const auto arguments = site.arguments();
        longest_call_ = std::max(longest_call_, arguments.size());
        for (std::size_t i = 0; i < arguments.size(); ++i)
            registers_.store_word(rsp + sizeof(value) * i, registers_.read(arguments[i]));
        enter_call(site);
        call_from_frames([&] { return ptr[code_.metadata(rax, &method::entry)]; });
        return take_result(site.result(), site.returns_reference);
    }

    /// Whatever is called sees frames just like the interpreter's, for the inlined calls too.
    void call_from_frames(function_ref<Xbyak::Address()> callee) {
        registers_.surrender_registers();
        build_frames(*scope_);
        store_pc(*scope_);
        if (scope_->base != 0) code_.lea(rbp, ptr[code_.slot(scope_->base)]);
        code_.call(callee());
        if (scope_->base != 0) code_.lea(rbp, ptr[code_.slot(-scope_->base)]);
    }

    RegExp position_of(const scope& owner) const { return code_.slot(owner.base + frame::position_slot); }

    void store_pc(const scope& owner) {
        code_.mov(dword[code_.member(position_of(owner), &frame::frame_position::pc)], low_ptr{owner.pc}.bits());
    }

    void build_frames(const scope& inner) {
        if (inner.depth <= registers_.state.frames_built) return;
        const scope& outer = *inner.caller;
        build_frames(outer);
        store_pc(outer);
        if (outer.base != 0) code_.lea(r11, ptr[code_.slot(outer.base)]);
        code_.mov(qword[code_.member(code_.slot(inner.base), &frame::caller)], outer.base != 0 ? r11 : rbp);
        code_.mov(qword[code_.member(code_.slot(inner.base), &frame::return_address)], 0);
        code_.mov(dword[code_.member(position_of(inner), &frame::frame_position::running)],
                  low_ptr{&inner.running}.bits());
        registers_.state.frames_built = inner.depth;
    }

    assembler& code_;
    const scope_cursor& scope_;
    const environment& around_;
    register_cache& registers_;
    exit_table& exits_;
    cache_probes& probes_;
    profile_counters& counters_;
    call_inliner& inlining_;
    std::size_t longest_call_ = 0;
};

}  // namespace vmkit::compiler::x64::one_pass
