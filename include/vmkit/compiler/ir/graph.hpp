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
    /// Every removed object that `entry_state` reaches.
    std::span<object_state> entry_removed{};

    // Set by `analyze_control_flow`.

    /// Its place in `graph::blocks`.
    std::uint32_t index = 0;
    block* dominator = nullptr;
    /// The innermost.
    loop* enclosing = nullptr;
    /// In a preorder walk of the dominator tree: its own number, and one more than that of the last that it dominates.
    std::uint32_t tree_begin = 0;
    std::uint32_t tree_end = 0;

    node& terminator() const { return *nodes.back(); }
    bool is_loop_header() const { return enclosing != nullptr && enclosing->header == this; }

    node& append(node& added) {
        added.owner = this;
        nodes.push_back(&added);
        return added;
    }

    node& insert_before_terminator(node& added) {
        added.owner = this;
        nodes.insert(nodes.end() - 1, &added);
        return added;
    }
};

inline bool contains(const loop& outer, const block& asked) {
    return asked.index >= outer.header->index && asked.index < outer.end;
}

/// Whether a value is computed before a loop, or is a constant.
inline bool is_outside(const loop& outer, const node& value) {
    return value.owner == nullptr || !contains(outer, *value.owner);
}

/// A method, and what is inlined into it, in SSA form. There are no lists of uses: a pass calls `replace` as it goes,
/// and `commit` at its end.
class graph {
public:
    /// With no `job`, as in a test of a pass.
    explicit graph(std::pmr::memory_resource& arena)
        : blocks{&arena}, loops{&arena}, arena_{arena}, constants_{&arena} {}
    graph(compilation& job, std::pmr::memory_resource& arena) : graph{arena} { job_ = &job; }

    /// The first is the entry, and has no predecessor.
    list<block*> blocks;
    /// Outer ones first. Set by `analyze_control_flow`.
    list<loop*> loops;

    bool has_job() const { return job_ != nullptr; }
    compilation& job() const { return *job_; }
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

    /// Gives a phi the input for a predecessor that was just added.
    void append_input(node& phi, node& input);

    static void add_edge(block& from, block& to);
    /// Takes away the edge at `successor_index`, and its inputs of the phis at its end.
    static void remove_edge(block& from, std::size_t successor_index);
    /// Puts a new block, which only jumps, on an edge.
    block& split_edge(block& from, std::size_t successor_index);
    /// The place of that edge among its target's predecessors.
    static std::size_t predecessor_index(const block& from, std::size_t successor_index);

    /// From `commit` on, whatever used `old` uses `by`, and `old` is in no block.
    static void replace(node& old, node& by) { old.replacement = &by; }
    /// As `replace`, for a node that nothing uses.
    void erase(node& unused) { unused.replacement = &constant(type::none, 0); }
    /// What stands for a node that may have been replaced.
    static node& current(node& asked) {
        node* found = &asked;
        while (found->replacement != nullptr) found = found->replacement;
        if (found != &asked) asked.replacement = found;
        return *found;
    }
    void commit();

    /// Starts a walk in which `for_each_new_state_value` meets each shared state once.
    std::uint32_t begin_state_walk() { return ++state_walks_; }

private:
    compilation* job_ = nullptr;
    std::pmr::memory_resource& arena_;
    std::uint32_t node_count_ = 0;
    std::uint32_t state_walks_ = 0;
    std::pmr::unordered_multimap<std::uint64_t, node*> constants_;
};

/// Drops unreachable blocks, and puts the rest in reverse postorder with each loop's blocks together. Finds dominators
/// and loops. Gives each loop its one entering block. A pass that changes edges calls it before it returns.
void analyze_control_flow(graph& changed);

/// A block dominates itself.
inline bool dominates(const block& above, const block& below) {
    return below.tree_begin >= above.tree_begin && below.tree_begin < above.tree_end;
}

/// As `for_each_state_value`, but skips the states that this walk has met. See `graph::begin_state_walk`.
void for_each_new_state_value(frame_state* state, std::span<object_state> removed, std::uint32_t walk, auto&& visit) {
    for (; state != nullptr && state->last_walk != walk; state = state->caller) {
        state->last_walk = walk;
        for (frame_state::entry& each : state->values) visit(each.held);
    }
    for (object_state& object : removed) {
        for (object_state::member& each : object.members) visit(each.held);
    }
}

}  // namespace vmkit::compiler::ir
