#pragma once

#include <atomic>
#include <cstdint>
#include <string>

#include <vmkit/compose/bundle.hpp>
#include <vmkit/layout/compact.hpp>
#include <vmkit/layout/with_word.hpp>
#include <vmkit/locking/concept.hpp>

namespace papers {

/// A lock that is fair: each thread draws a ticket, and the tickets are served in their order. The two counters are
/// the halves of the header's spare word. Both return to zero whenever nobody is left, so a lock that is not contended
/// only ever changes between two constants.
template <class Layout>
class ticket_word {
public:
    /// The interpreter runs these two, and the compilers record and inline them.
    template <vmkit::word_machine Machine, class Word = typename Machine::word>
    static bool try_acquire(Machine& m, Word /*self*/, Word target) {
        return try_change(m, target, idle, one_ticket);
    }

    template <vmkit::word_machine Machine, class Word = typename Machine::word>
    static bool try_release(Machine& m, Word /*self*/, Word target) {
        return try_change(m, target, one_ticket, idle);
    }

    /// A ticket cannot be given back, so it never calls `allow_cancellation`: a cancelled call waits for its turn.
    static void acquire(vmkit::lock_request& request) {
        const std::uint16_t ticket = draw(request);
        const auto is_early = [&] { return serving(counters_of(request.target()).load()) != ticket; };
        while (is_early()) request.sleep_if(is_early, ticket);
    }

    static void release(vmkit::mutator& /*self*/, vmkit::object* target, vmkit::lock_sleepers& sleepers) {
        const std::atomic_ref counters = counters_of(target);
        std::uint32_t seen = counters.load();
        const auto successor = static_cast<std::uint16_t>(serving(seen) + 1);
        const auto served = [&] { return next_ticket(seen) == successor ? idle : (seen & ~serving_mask) | successor; };
        while (!counters.compare_exchange_weak(seen, served())) continue;

        sleepers.wake_one(target, successor);
        sleepers.wake_one(target, no_ticket);
    }

    /// The whole lock is in the header, which moves with its object.
    static void objects_moved(vmkit::held_objects) {}

private:
    static constexpr std::uint32_t idle = 0;
    static constexpr std::uint32_t one_ticket = 1U << 16;
    static constexpr std::uint32_t serving_mask = one_ticket - 1;
    /// The token of a thread that found every ticket out.
    static constexpr std::uint32_t no_ticket = one_ticket;

    static std::uint16_t serving(std::uint32_t counters) { return static_cast<std::uint16_t>(counters); }
    static std::uint16_t next_ticket(std::uint32_t counters) { return static_cast<std::uint16_t>(counters >> 16); }
    static bool is_sold_out(std::uint32_t counters) { return next_ticket(counters + one_ticket) == serving(counters); }

    static std::atomic_ref<std::uint32_t> counters_of(const vmkit::object* target) {
        return std::atomic_ref{target->at<std::uint32_t>(Layout::spare_word_offset)};
    }

    template <class Word>
    static bool try_change(auto& m, Word target, std::uint32_t from, std::uint32_t to) {
        const Word counters = target + Layout::spare_word_offset;
        const Word expected = m.constant(from);
        return m.check(m.compare_and_swap32(counters, expected, m.constant(to)) == expected);
    }

    static std::uint16_t draw(vmkit::lock_request& request) {
        for (;;) {
            std::uint32_t seen = counters_of(request.target()).load();
            if (is_sold_out(seen)) {
                request.sleep_if([&] { return is_sold_out(counters_of(request.target()).load()); }, no_ticket);
            } else if (counters_of(request.target()).compare_exchange_weak(seen, seen + one_ticket)) {
                return next_ticket(seen);
            }
        }
    }
};

struct first_come_first_served {
    using axis = vmkit::locking::axis;
    static std::string name() { return "papers::ticket_locks"; }
    static constexpr bool needs_spare_word = true;

    template <class Layout>
    using locks = ticket_word<Layout>;
};

using ticket_locks = vmkit::bundle<vmkit::layout::with_word<vmkit::layout::compact>, first_come_first_served>;

}  // namespace papers
