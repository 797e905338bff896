#pragma once

#include <initializer_list>
#include <memory>
#include <unordered_map>

#include <vmkit/compiler/ir/node.hpp>

namespace vmkit::compiler {
class compilation;
}

namespace vmkit::compiler::ir {

/// A natural loop. Graphs are reducible: the builder declines the others.
struct loop {
    block* header = nullptr;
    loop* parent = nullptr;
    unsigned depth = 1;
    /// Its blocks are those from the header up to this index.
    std::uint32_t end = 0;
};

struct block {
    explicit block(std::pmr::memory_resource* arena)
        : phis{arena}, nodes{arena}, predecessors{arena}, successors{arena} {}

    list<node*> phis;
    /// The last is the terminator.
    list<node*> nodes;
    /// A loop's header has first the one block that enters it, which ends in a jump, and then its latches.
    /// A block stands here once for each edge.
    list<block*> predecessors;
    list<block*> successors;
    /// Of a `switch_on`.
    std::span<std::int32_t> keys;
    /// How often it runs for each entry of the graph, as profiles suggest.
    double frequency = 1;
    /// Of a loop's header: how to resume the interpreter at the end of the block that enters it. It is null if a guard
    /// that was moved there has failed before.
    frame_state* entry_state = nullptr;

    // Set by `analyze_control_flow`.

    /// Its place in `graph::blocks`.
    std::uint32_t index = 0;
    block* dominator = nullptr;
    /// The innermost.
    loop* enclosing = nullptr;

    node& terminator() const { return *nodes.back(); }
};

/// A method, and what is inlined into it, in SSA form. There are no lists of uses: a pass calls `replace` as it goes,
/// and `commit` at its end.
class graph {
public:
    graph(compilation& job, std::pmr::memory_resource& arena)
        : blocks{&arena}, loops{&arena}, job_{job}, arena_{arena}, constants_{&arena} {}

    /// The first is the entry, and has no predecessor.
    list<block*> blocks;
    /// Outer ones first. Set by `analyze_control_flow`.
    list<loop*> loops;

    compilation& job() const { return job_; }
    std::pmr::memory_resource& arena() const { return arena_; }
    /// One more than the greatest `id`.
    std::uint32_t node_count() const { return node_count_; }

    template <class T, class... Arguments>
    T& make(Arguments&&... arguments) {
        return *new (arena_.allocate(sizeof(T), alignof(T))) T{std::forward<Arguments>(arguments)...};
    }

    template <class T>
    std::span<T> make_array(std::size_t size) {
        T* const first = static_cast<T*>(arena_.allocate(size * sizeof(T), alignof(T)));
        std::uninitialized_value_construct_n(first, size);
        return {first, size};
    }

    block& add_block(double frequency);

    /// A copy of `pattern` with an id of its own, in no block yet.
    node& make_node(const node& pattern, std::span<node* const> inputs);
    node& make_node(const node& pattern, std::initializer_list<node*> inputs = {}) {
        return make_node(pattern, std::span{inputs.begin(), inputs.size()});
    }

    /// There is one node for each constant. An int32 or a float32 takes the low half of `bits`.
    node& constant(type result, std::uint64_t bits);

    static void add_edge(block& from, block& to);
    /// Takes away the edge at `successor_index`, and its inputs of the phis at its end.
    static void remove_edge(block& from, std::size_t successor_index);

    /// From `commit` on, whatever used `old` uses `by`, and `old` is in no block.
    static void replace(node& old, node& by) { old.replacement = &by; }
    /// As `replace`, for a node that nothing uses.
    void erase(node& unused) { unused.replacement = &constant(type::none, 0); }
    /// What stands for a node that may have been replaced.
    static node& current(node& asked);
    void commit();

private:
    compilation& job_;
    std::pmr::memory_resource& arena_;
    std::uint32_t node_count_ = 0;
    std::pmr::unordered_multimap<std::uint64_t, node*> constants_;
};

/// Drops unreachable blocks, and puts the rest in reverse postorder with each loop's blocks together. Finds dominators
/// and loops. A pass that changes edges calls it before it returns.
void analyze_control_flow(graph& changed);

bool dominates(const block& above, const block& below);

}  // namespace vmkit::compiler::ir
