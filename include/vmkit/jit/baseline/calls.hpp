#pragma once

#include <vmkit/jit/baseline/branches.hpp>

namespace vmkit::jit::one_pass {

/// The eighth layer: calls. Whether and how one is inlined is left to the last layer.
class calls : public branches {
public:
    using branches::branches;
    using call_site = code::call_site;

    flow call_direct(const call_site& site) { return call_known(site, *pointer_at<method>(site.target)); }

    flow call_by_vtable(const call_site& site) {
        const operand receiver = read(site.receiver());
        count_receiver(receiver);
        if (const java_class* exact = facts_of(receiver).exact_class)
            return call_known(site, *exact->vtable()[site.target]);
        mov(eax, class_word(gpr(receiver)));
        const Xbyak::Address selected = dword[rax + sizeof(java_class) + sizeof(low_ptr<method>) * site.target];
        // Unless the callee is inlined, a guess would save nothing over the vtable.
        if (const auto* const guess = seen<method>(site); guess != nullptr && would_inline(site, *guess)) {
            guard(selected, guess);
            return call_known(site, *guess);
        }
        mov(eax, selected);
        return call_selected(site);
    }

    flow call_by_selector(const call_site& site) {
        const operand receiver = read(site.receiver());
        count_receiver(receiver);
        const java_class* const exact = facts_of(receiver).exact_class;
        const java_class* const guess = exact != nullptr ? exact : seen<java_class>(site);
        if (const std::uint32_t target = guess != nullptr ? guess->cache.find(site.target).answer : 0) {
            if (exact == nullptr) guard(class_word(gpr(receiver)), guess);
            learn(receiver, {true, guess});
            return call_known(site, *pointer_at<method>(target));
        }
        mov(ecx, class_word(gpr(receiver)));
        look_up(site.target);
        return call_selected(site);
    }

    flow call_handle(const call_site& site) {
        load_reference(rdx, gpr(read(site.receiver())) + handles().form);
        load_reference(rcx, rdx + handles().form_entry);
        mov(eax, dword[rcx + handles().member_method]);
        return call_selected(site);
    }

    flow call_member(const call_site& site) {
        mov(eax, dword[gpr(read(site.member_name())) + handles().member_method]);
        return call_selected(site);
    }

    flow call_virtual_member(const call_site& site) {
        const Reg64 name = gpr(read(site.member_name()));
        Label by_selector;
        Label found;
        mov(ecx, class_word(gpr(read(site.receiver()))));
        mov(edx, dword[name + handles().member_selector]);
        test(edx, edx);
        jnz(by_selector);
        mov(eax, dword[name + handles().member_method]);
        mov(edx, dword[member(rax, &method::vtable_index)]);
        cmp(edx, method::not_virtual);
        je(found);
        mov(eax, dword[rcx + rdx * sizeof(low_ptr<method>) + sizeof(java_class)]);
        jmp(found);
        L(by_selector);
        look_up({});
        L(found);
        return call_selected(site);
    }

    template <class T>
    flow call_builtin(code::out<T> result, address function) {
        mov(rdx, function);
        call_from_frames(stub(&compiler::stub_table::call_builtin));
        return take_result(result.slot, std::same_as<T, reference>);
    }

protected:
    virtual bool would_inline(const call_site& site, const method& callee) = 0;
    virtual flow inline_call(const call_site& site, const method& callee) = 0;

    /// From here on the caller's frame is as it is while a callee runs.
    void enter_call(const call_site& site) {
        scope_->pc = pointer_at<std::byte>(address_of(&site.result()));
        prune(state_, scope_->index + 1, site.result());
    }

    /// From rax.
    flow take_result(code::reg result, bool is_reference, facts known = {}) {
        if (result == code::no_register) return flow::next;
        release_registers();
        const Reg64 taken = new_gpr();
        mov(taken, rax);
        return assign_result(result, in_register(taken, known), false, is_reference);
    }

    /// The most arguments that any call passes, which lie at the bottom of the frame.
    std::size_t longest_call_ = 0;

private:
    const method_handle_fields& handles() const { return around_.vm.handle_fields; }

    template <class T>
    static const T* seen(const call_site& site) {
        const std::uint32_t cached = std::atomic_ref{site.seen}.load(std::memory_order_relaxed);
        return cached == call_site::polymorphic ? nullptr : pointer_at<const T>(cached);
    }

    void guard(const Xbyak::Address& actual, const void* expected) {
        cmp(actual, static_cast<std::uint32_t>(address_of(expected)));
        jne(exit_to_interpreter(exit_kind::wrong_guess), T_NEAR);
    }

    flow call_known(const call_site& site, const method& callee) {
        if (would_inline(site, callee)) return inline_call(site, callee);
        mov(eax, low_ptr{&callee}.bits());
        return call_selected(site);
    }

    /// The method is in eax.
    [[gnu::noinline]] flow call_selected(const call_site& site) {
        const auto arguments = site.arguments();
        longest_call_ = std::max(longest_call_, arguments.size());
        for (std::size_t i = 0; i < arguments.size(); ++i) store_word(rsp + sizeof(value) * i, read(arguments[i]));
        enter_call(site);
        call_from_frames(ptr[member(rax, &method::entry)]);
        return take_result(site.result(), site.returns_reference);
    }

    /// Whatever is called sees frames just like the interpreter's, for the inlined calls too.
    void call_from_frames(const Xbyak::Address& callee) {
        surrender_registers();
        build_frames(*scope_);
        store_pc(*scope_);
        if (scope_->base != 0) lea(rbp, ptr[slot(scope_->base)]);
        call(callee);
        if (scope_->base != 0) lea(rbp, ptr[slot(-scope_->base)]);
    }

    RegExp position_of(const scope& owner) const { return slot(owner.base + frame::position_slot); }

    void store_pc(const scope& owner) {
        mov(dword[member(position_of(owner), &frame::frame_position::pc)], low_ptr{owner.pc}.bits());
    }

    void build_frames(const scope& inner) {
        if (inner.depth <= state_.frames_built) return;
        const scope& outer = *inner.caller;
        build_frames(outer);
        store_pc(outer);
        if (outer.base != 0) lea(r11, ptr[slot(outer.base)]);
        mov(qword[member(slot(inner.base), &frame::caller)], outer.base != 0 ? r11 : rbp);
        mov(qword[member(slot(inner.base), &frame::return_address)], 0);
        mov(dword[member(position_of(inner), &frame::frame_position::running)], low_ptr{&inner.running}.bits());
        state_.frames_built = inner.depth;
    }
};

}  // namespace vmkit::jit::one_pass
