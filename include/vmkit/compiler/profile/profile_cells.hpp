#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include <vmkit/code/flow_graph.hpp>
#include <vmkit/runtime/fwd.hpp>

namespace vmkit::compiler {

/// Machine code adds to it with no lock, so racing threads may lose counts.
using counter = std::atomic<std::uint32_t>;

struct branch_cell {
    std::uint32_t offset = 0;
    counter taken{0};
    counter not_taken{0};
};

/// For an instruction that a switch leads to.
struct arrival_cell {
    std::uint32_t offset = 0;
    counter arrivals{0};
};

/// What the stub `count_receiver` fills.
struct receiver_cell {
    struct row {
        /// A class's address, or 0.
        std::atomic<std::uint32_t> type{0};
        counter count{0};
    };

    /// The first two classes seen.
    std::array<row, 2> rows{};
    /// All calls with any other class.
    counter others{0};
    /// A majority vote among those: its count rises with each call of its class and falls with each of another, and
    /// at zero the next class takes over. So a class that comes late and dominates is found all the same.
    row contender{};
};

/// The counters behind a `method_profile`, for the code that fills them. They lie in the metadata of the method's
/// class, in the low window, and the copies of a method that are inlined elsewhere share them.
class profile_cells {
public:
    /// Makes them on first need. Throws `metaspace_exhausted`.
    static profile_cells& of(const method& profiled, const code::flow_graph& graph);
    /// Null if the method has none.
    static profile_cells* find(const method& profiled);

    // Each takes the offset of an instruction, and gives null if it is not of that kind.

    branch_cell* branch_at(std::uint32_t offset) const;
    arrival_cell* arrival_at(std::uint32_t offset) const;
    /// Also null for a call that no code counts.
    receiver_cell* receivers_at(std::uint32_t offset) const;
    /// Throws `metaspace_exhausted`.
    receiver_cell* add_receivers_at(const method& profiled, std::uint32_t offset);

    /// Only while classes are being unloaded.
    void forget_dying_classes();

private:
    /// Most calls that have not run never will, so a cell is made only when code is.
    struct call_entry {
        std::uint32_t offset = 0;
        std::atomic<std::uint32_t> cell{0};
    };

    // The three tables follow this object, each sorted by offset.
    std::span<branch_cell> branches() const { return {pointer_at<branch_cell>(address_of(this + 1)), branch_count_}; }
    std::span<arrival_cell> arrivals() const { return {after<arrival_cell>(branches()), arrival_count_}; }
    std::span<call_entry> calls() const { return {after<call_entry>(arrivals()), call_count_}; }

    template <class Next, class Cell>
    static Next* after(std::span<Cell> table) {
        return pointer_at<Next>(address_of(table.data()) + table.size_bytes());
    }

    std::uint32_t branch_count_ = 0;
    std::uint32_t arrival_count_ = 0;
    std::uint32_t call_count_ = 0;
};

}  // namespace vmkit::compiler
