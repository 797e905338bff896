#pragma once

#include <vmkit/runtime/locks/lock_stack.hpp>
#include <vmkit/runtime/objects/direct_words.hpp>
#include <vmkit/runtime/ports/lock_protocol.hpp>

namespace vmkit {

/// What the fast paths of `monitorenter` and `monitorexit` work on.
template <class Word>
struct lock_operands {
    Word target;
    /// The addresses of the thread, and of `newest` and `last` in its `lock_stack`.
    Word self;
    Word newest;
    Word last;
};

/// A locking policy's `Locks`, joined with the threads' lock stacks. Every tier runs or inlines these four fast paths:
/// it tries `try_enter` and then `try_reenter`, or `try_exit` and then `try_exit_reentry`, and then calls the runtime.
template <class Locks>
class managed_locks final : public lock_protocol {
public:
    template <word_machine Machine>
    [[gnu::always_inline]] bool try_enter(Machine& m, const lock_operands<typename Machine::word>& at) {
        if (!has_room(m, at) || !locks_.try_acquire(m, at.self, at.target)) return false;
        push(m, at, at.target);
        return true;
    }

    template <word_machine Machine>
    [[gnu::always_inline]] bool try_exit(Machine& m, const lock_operands<typename Machine::word>& at) {
        if (!m.check(newest_entry(m, at) == at.target) || !locks_.try_release(m, at.self, at.target)) return false;
        pop(m, at);
        return true;
    }

    /// It makes no call for the object that was entered last.
    template <word_machine Machine>
    [[gnu::always_inline]] static bool try_reenter(Machine& m, const lock_operands<typename Machine::word>& at) {
        if (!has_room(m, at)) return false;
        const auto newest = newest_entry(m, at) & ~lock_stack::tags;
        const auto held =
            m.replace_if(newest != at.target, newest, [&] { return m.call(&search, m.load64(at.newest), at.target); });
        if (!m.check(held == at.target)) return false;
        push(m, at, at.target + lock_stack::reentry);
        return true;
    }

    template <word_machine Machine>
    [[gnu::always_inline]] static bool try_exit_reentry(Machine& m, const lock_operands<typename Machine::word>& at) {
        if (!m.check(newest_entry(m, at) - lock_stack::reentry == at.target)) return false;
        pop(m, at);
        return true;
    }

    bool try_acquire(mutator& self, object* target) noexcept override {
        direct_words m{self};
        return locks_.try_acquire(m, address_of(&self), address_of(target));
    }

    void acquire(lock_request& request) override { locks_.acquire(request); }

    void release(mutator& self, object* target, lock_sleepers& sleepers) noexcept override {
        direct_words m{self};
        if (!locks_.try_release(m, address_of(&self), address_of(target))) locks_.release(self, target, sleepers);
    }

    void objects_moved(held_objects for_each_held) override { locks_.objects_moved(for_each_held); }

private:
    /// `target` if it is among the entries from `newest` down to the boundary, or else zero.
    static address search(mutator& /*self*/, address newest, address target) noexcept {
        for (const auto* entry = pointer_at<const address>(newest); *entry != 0; --entry) {
            if ((*entry & ~lock_stack::tags) == target) return target;
        }
        return 0;
    }

    [[gnu::always_inline]] static bool has_room(auto& m, const auto& at) {
        const auto newest = m.load64(at.newest);
        return m.check(newest != m.load64(at.last));
    }

    [[gnu::always_inline]] static auto newest_entry(auto& m, const auto& at) { return m.load64(m.load64(at.newest)); }

    [[gnu::always_inline]] static void push(auto& m, const auto& at, auto entry) {
        const auto place = m.load64(at.newest) + sizeof(address);
        m.store64(place, entry);
        m.store64(at.newest, place);
    }

    [[gnu::always_inline]] static void pop(auto& m, const auto& at) {
        m.store64(at.newest, m.load64(at.newest) - sizeof(address));
    }

    Locks locks_;
};

}  // namespace vmkit
