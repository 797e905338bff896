#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <vmkit/observe/concept.hpp>
#include <vmkit/observe/execution/sequence_tally.hpp>
#include <vmkit/observe/output_file.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/plain_text.hpp>

namespace vmkit::observe {

/// Ranks the instructions that ran, and the pairs and triples of them that could be fused: those that are neighbours in
/// the code and ran one after the other. It prints the ranks when the VM ends. Any thread may ask for them before.
class instruction_counts {
public:
    static std::string name() { return "observe::instruction_counts"; }

    /// Where the report goes, instead of stderr.
    static constexpr std::string_view file_property = "vmkit.instruction_counts.file";
    /// How many ranks of each length it has. 0 leaves it out.
    static constexpr std::string_view ranks_property = "vmkit.instruction_counts.ranks";
    static constexpr std::size_t longest = 3;

    struct rank {
        std::vector<std::string> instructions;
        std::uint64_t count = 0;
    };

    /// The sequences of `length` instructions, the most frequent first.
    std::vector<rank> ranked(std::size_t length) const {
        std::vector<rank> ranks;
        const std::scoped_lock alone{mutex_};
        for (const auto& [opcodes, count] : totals(length)) {
            ranks.push_back({.instructions = {}, .count = count});
            for (const std::size_t opcode : opcodes) ranks.back().instructions.push_back(names_[opcode]);
        }
        std::sort(ranks.begin(), ranks.end(), [](const rank& a, const rank& b) {
            return a.count != b.count ? a.count > b.count : a.instructions < b.instructions;
        });
        return ranks;
    }

    /// A table for each length. A share is of all the instructions that ran.
    std::string report(std::size_t most_ranks) const {
        std::uint64_t total = 0;
        for (const rank& each : ranked(1)) total += each.count;
        std::string text = formatted("{} instructions ran\n", total);
        std::size_t length = 0;
        for (const std::string_view title : {"Instructions", "Pairs", "Triples"}) {
            std::vector<rank> ranks = ranked(++length);
            ranks.resize(std::min(ranks.size(), most_ranks));
            text += formatted("\n{}\n", title);
            for (const rank& each : ranks) text += line_for(each, total);
        }
        return text;
    }

    void on_vm_start(const vm_start& event) {
        hooks_ = event.settings.hooks;
        reported_ranks_ = number_property_of(event.settings, ranks_property).value_or(reported_ranks_);
        if (const auto path = property_of(event.settings, file_property)) {
            file_.emplace(event.settings, file_property, *path);
        }
    }

    void on_instruction(const instruction& event) {
        if (lease_.lender != identity_) [[unlikely]] {
            lend_tally();
        }
        if (lease_.tally->add(event)) [[unlikely]] {
            const std::scoped_lock alone{mutex_};
            names_[event.opcode] = event.name;
        }
    }

    /// The next thread goes on with its tally, so memory grows only with the threads that run at once.
    void on_thread_end(const thread_end&) {
        if (lease_.lender != identity_) return;
        lease_.tally->end_sequence();
        const std::scoped_lock alone{mutex_};
        unused_.push_back(std::exchange(lease_, {}).tally);
    }

    void on_vm_end(const vm_end&) {
        const std::string text = reported_ranks_ != 0 ? report(reported_ranks_) : "";
        if (!file_) return print_to(stderr, hooks_, text);
        file_->write(text);
        file_.reset();
    }

private:
    struct lease {
        std::uint64_t lender;
        sequence_tally* tally;
    };

    void lend_tally() {
        const std::scoped_lock alone{mutex_};
        if (unused_.empty()) unused_.push_back(&tallies_.emplace_back());
        lease_ = {identity_, unused_.back()};
        unused_.pop_back();
    }

    std::map<std::vector<std::size_t>, std::uint64_t> totals(std::size_t length) const {
        std::map<std::vector<std::size_t>, std::uint64_t> sums;
        if (length == 0 || length > longest) return sums;
        for (const sequence_tally& tally : tallies_) {
            tally.for_each([&](std::size_t first, std::size_t second, std::size_t third, std::uint64_t count) {
                const std::array all{first, second, third};
                const auto wanted = std::span{all}.last(length);
                // An instruction that is being counted for the first time has no name yet.
                if (wanted.front() == sequence_tally::nothing || names_[third].empty()) return;
                sums[{wanted.begin(), wanted.end()}] += count;
            });
        }
        return sums;
    }

    static std::string line_for(const rank& listed, std::uint64_t total) {
        const double share = 100.0 * static_cast<double>(listed.count) / static_cast<double>(total);
        std::string line = formatted("{:15} {:6.2f}% ", listed.count, share);
        for (const std::string& each : listed.instructions) line += formatted(" {}", each);
        return line + '\n';
    }

    static inline thread_local lease lease_{};
    static inline std::atomic<std::uint64_t> instances_{0};

    /// Unlike an address, it is never used again.
    const std::uint64_t identity_ = ++instances_;
    mutable std::mutex mutex_;
    std::deque<sequence_tally> tallies_;
    std::vector<sequence_tally*> unused_;
    std::array<std::string, sequence_tally::nothing> names_;

    host_hooks hooks_;
    std::size_t reported_ranks_ = 30;
    std::optional<output_file> file_;
};
static_assert(observer<instruction_counts>);

}  // namespace vmkit::observe
