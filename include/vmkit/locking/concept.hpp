#pragma once

#include <concepts>
#include <string>

#include <vmkit/runtime/objects/direct_words.hpp>
#include <vmkit/runtime/ports/lock_protocol.hpp>

namespace vmkit::locking {

struct axis {};

/// One lock for each object. It need know neither its owner nor how often that has entered: the kit keeps both, and
/// builds re-entry, `wait` and `notify` on these functions. `self` is the address of the thread's `mutator`.
///
/// - A new object's lock is free. One thread at a time holds it, and sees what earlier holders did.
/// - `try_acquire` and `try_release` are fast paths over a `word_machine`. Either may give up for any reason, having
///   changed nothing. `try_acquire` gives up if the lock is held, even by the caller.
/// - `acquire` returns with the lock held, and uses its request no more once it is. The caller does not hold the lock.
/// - `release` follows a `try_release` that gave up. It never throws. No thread stays asleep on a free lock.
/// - Of the header they change only `status::lock_mask`, never to `status::forwarded`, and the spare word if the policy
///   needs one. Other threads change the rest of the status word meanwhile.
/// - A lock stays held when its object moves. `objects_moved` follows each collection, while the world stands still.
template <class Locks>
concept object_locks = std::default_initializable<Locks> &&
                       requires(Locks& locks, direct_words& m, address word, lock_request& request, mutator& self,
                                object* target, lock_sleepers& sleepers, held_objects for_each_held) {
                           { locks.try_acquire(m, word, word) } -> std::same_as<bool>;
                           { locks.try_release(m, word, word) } -> std::same_as<bool>;
                           locks.acquire(request);
                           locks.release(self, target, sleepers);
                           locks.objects_moved(for_each_held);
                       };

namespace detail {

struct any_layout {
    static constexpr object_layout format{12, 0, 12, 16, 4};
    static constexpr std::uint32_t spare_word_offset = 8;
};

}  // namespace detail

/// Decides how `monitorenter` and `monitorexit` exclude other threads, by its `object_locks` for the VM's layout.
/// `testing::check_locking` tests the laws.
template <class Locking>
concept policy = std::same_as<typename Locking::axis, axis> && requires {
    { Locking::name() } -> std::same_as<std::string>;
    { Locking::needs_spare_word } -> std::convertible_to<bool>;
} && object_locks<typename Locking::template locks<detail::any_layout>>;

}  // namespace vmkit::locking
